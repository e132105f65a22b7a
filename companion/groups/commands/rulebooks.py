"""The rulebooks that a group keeps, apart from those that its sessions hold."""

from dataclasses import dataclass

from companion.groups.commands.base import GroupCommand
from companion.groups.events import GroupEvent, RulebookDropped, RulebookKept, SessionId
from companion.groups.state import Group
from companion.rules.games import game_key
from companion.rules.house import HouseRules
from companion.rules.limits import MOST_KEPT_RULEBOOKS
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class KeepRulebook(GroupCommand):
    rules: HouseRules

    def decide(self, group: Group) -> list[GroupEvent]:
        game = game_key(self.rules)
        if game in group.kept_books and group.rulebooks[game] == self.rules.rulebook:
            return []
        if game not in group.kept_books and len(group.kept_books) >= MOST_KEPT_RULEBOOKS:
            raise Refusal("too_many_rulebooks", most=MOST_KEPT_RULEBOOKS)
        return [RulebookKept(game=game, rulebook=self.rules.rulebook)]


@dataclass(frozen=True)
class DropRulebook(GroupCommand):
    game: str

    def decide(self, group: Group) -> list[GroupEvent]:
        if group.has_played(self.game):
            raise Refusal("rulebook_played")
        return [RulebookDropped(game=self.game)] if self.game in group.kept_books else []


@dataclass(frozen=True)
class KeepRulebookOf(GroupCommand):
    session: SessionId

    def decide(self, group: Group) -> list[GroupEvent]:
        return left_behind(group, self.session) if self.session in group.evenings else []


def left_behind(group: Group, session: SessionId) -> list[GroupEvent]:
    """The events that keep a session's rulebook in the group when the session goes."""
    evening = group.evenings[session]
    game, rulebook = game_key(evening.rules), evening.rules.rulebook
    if not rulebook or game in group.kept_books:
        return []
    return [RulebookKept(game=game, rulebook=rulebook, since=evening.started_at)]
