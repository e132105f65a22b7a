"""What every command for a group has in common, and those for the group as a whole."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import UTC, datetime

from companion.evening.commands.base import Repeated
from companion.evening.events import Logged
from companion.evening.topics import Seen
from companion.groups.events import GroupEvent, GroupLinkReplaced, GroupNamed, ReadLinkMade
from companion.groups.state import Group
from companion.rules.entries import Player


class GroupCommand(ABC):
    @abstractmethod
    def decide(self, group: Group) -> list[GroupEvent]: ...

    def repeats(self, group: Group) -> bool:
        """For a command that can rightly be given twice: whether it has just been."""
        return False

    def carry_out(
        self, group: Group, seen: Seen, by: Player | None = None
    ) -> tuple[Group, list[Logged[GroupEvent]]]:
        events, now = [*group.unstored, *self.decide(group)], datetime.now(UTC)
        if not seen.again and self.repeats(group):
            raise Repeated(())
        if not events:
            return group, []
        history = [Logged(event, seq, now) for seq, event in enumerate(events, len(group.log) + 1)]
        return Group.replay([*group.log, *history], group.evenings, group.tokens), history


@dataclass(frozen=True)
class StoreImplied(GroupCommand):
    """Store only what every command does: the events that are `unstored`."""

    def decide(self, group: Group) -> list[GroupEvent]:
        return []


@dataclass(frozen=True)
class RenameGroup(GroupCommand):
    name: str

    def decide(self, group: Group) -> list[GroupEvent]:
        return [GroupNamed(name=self.name)]


@dataclass(frozen=True)
class ReplaceGroupLink(GroupCommand):
    def decide(self, group: Group) -> list[GroupEvent]:
        return [GroupLinkReplaced()]


@dataclass(frozen=True)
class MakeReadLink(GroupCommand):
    def decide(self, group: Group) -> list[GroupEvent]:
        return [ReadLinkMade()]
