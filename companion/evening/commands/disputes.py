"""Challenging a round, and settling the challenge."""

from dataclasses import dataclass

from companion.evening import events as e
from companion.evening.admission import as_if_stored
from companion.evening.commands.base import Command, OnEntry
from companion.evening.event_json import as_json
from companion.evening.events import Event
from companion.evening.state import Evening
from companion.rules.entries import Player, Round
from companion.rules.refusal import Refusal


def _as_told(evening: Evening, entry_id: str) -> object:
    """All that two versions of a round can disagree on."""
    line, round_ = evening.lines[entry_id], evening.round(entry_id)
    result = line.progress and line.progress.over and line.progress.tally
    return round_.unplayed_yet(), round_.foul, result, line.settlement


def _gist(raised: e.Challenged) -> object:
    return raised.id, raised.player, raised.note, as_json(raised).get("version")


@dataclass(frozen=True)
class ChallengeRound(OnEntry):
    challenge_id: str
    player: Player
    note: str
    version: Round

    def decide(self, evening: Evening) -> list[Event]:
        after = as_if_stored(evening, [e.Corrected(id=self.entry_id, entry=self.version)])
        differs = _as_told(after, self.entry_id) != _as_told(evening, self.entry_id)
        raised = e.Challenged(
            challenge=self.challenge_id,
            id=self.entry_id,
            player=self.player,
            note=self.note,
            version=self.version if differs else None,
        )
        if any(_gist(each) == _gist(raised) for each in evening.open_challenges()):
            raise Refusal("challenged_already")
        return [raised]


@dataclass(frozen=True)
class DismissChallenge(Command):
    challenge_id: str

    def decide(self, evening: Evening) -> list[Event]:
        return [e.ChallengeSettled(challenge=self.challenge_id, upheld=False)]


@dataclass(frozen=True)
class UpholdChallenge(OnEntry):
    challenge_id: str

    def decide(self, evening: Evening) -> list[Event]:
        version = evening.challenges[self.challenge_id].raised.version
        if not version:
            raise Refusal("no_version")
        settled = e.ChallengeSettled(challenge=self.challenge_id, upheld=True)
        return [settled, e.Corrected(id=self.entry_id, entry=version)]
