"""Setting and removing a season."""

from dataclasses import dataclass

from companion.groups.commands.base import GroupCommand
from companion.groups.events import GroupEvent, SeasonRemoved, SeasonSet
from companion.groups.state import Group
from companion.rules.limits import MOST_SEASONS
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class SetSeason(GroupCommand):
    season: SeasonSet

    def decide(self, group: Group) -> list[GroupEvent]:
        if self.season.last < self.season.first:
            raise Refusal("season_backwards")
        if len({*group.seasons, self.season.id}) > MOST_SEASONS:
            raise Refusal("too_many_seasons", most=MOST_SEASONS)
        return [self.season]


@dataclass(frozen=True)
class RemoveSeason(GroupCommand):
    id: str

    def decide(self, group: Group) -> list[GroupEvent]:
        return [SeasonRemoved(id=self.id)] if self.id in group.seasons else []
