"""A session held in memory. Its players' ids are a, b, c and so on."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from companion.evening import events as e
from companion.evening.admission import admit, admit_log
from companion.evening.changes import Change
from companion.evening.topics import Seen
from companion.record.exporting import write_record
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.rules.house import HouseRules
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Schedule
from companion.wording.refusals import plain

NAMES = ["Anna", "Béla", "Cyril", "Dóra", "Emil", "Flóra", "Gábor", "Hana"]
_SECONDS = count()


def logged(event, seq):
    """Each event comes a second after the one before, at whichever table."""
    at = datetime(2024, 5, 3, tzinfo=UTC) + timedelta(seconds=next(_SECONDS))
    return e.Logged(event, seq, at)


class InMemory:
    def __init__(self, game="slovak", size=4, rules=None, names=NAMES, **start):
        players = dict(zip("abcdefgh"[:size], names, strict=False))
        usual = {
            "game": game,
            "players": players,
            "rules": HouseRules(game).with_values(rules or {}).spelt_out(),
            "people": tuple(players),
            "dealer": "abcd"[:size][-1],
            "schedule": None if game == "slovak" else Schedule(),
        }
        self.log = [logged(e.Started(**usual | start), 1)]
        self.evening = admit_log(self.log)

    def do(self, *events):
        more = [logged(event, seq) for seq, event in enumerate(events, len(self.log) + 1)]
        self.evening = admit(self.evening, more)
        self.log += more

    def run(self, command, seen=None):
        """Returns the change that it made."""
        before = self.evening
        self.evening, history = command.carry_out(before, seen or Seen())
        self.log += history
        return Change(before, self.evening)

    def refuses(self, command, seen=None):
        """The code of its refusal."""
        with pytest.raises(Refusal) as caught:
            self.run(command, seen)
        return caught.value.code

    def refusal(self, *events):
        with pytest.raises(Refusal) as caught:
            self.do(*events)
        return plain(caught.value)

    def enter(self, entry, before=None):
        entry_id = f"r{len(self.log)}"
        self.do(e.Entered(id=entry_id, entry=entry, before=before))
        return entry_id

    def play(self, **keys):
        """Save the round that is due. Returns its id."""
        return self.enter(self.due(**keys))

    def due(self, **keys):
        return replace(self.evening.in_play.round, **keys)

    def tap(self, **keys):
        self.do(e.Drafted(draft=e.Draft(self.due(**keys))))

    @property
    def balances(self):
        return list(self.evening.final.balances.values())

    def reimported(self):
        return events_from(read_record(write_record(self.evening).encode()))


def big(bidder, made=True):
    return {"contract": "big", "bidder": bidder, "tally": {"made": made}}


NOBODY_CLEAN = {"tally": {"hearts": {"a": 3, "c": 5}, "leaf_ober": "b", "acorn_ober": "d"}}
D_IS_CLEAN = {"tally": {"hearts": {"a": 8}, "leaf_ober": "b", "acorn_ober": "c"}}
