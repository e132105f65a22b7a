"""Whatever is cached, a session is what its rows replay to."""

import json
import sqlite3
import subprocess
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from companion.evening import events as e
from companion.evening import fold
from companion.rules.entries import Adjustment, Round
from companion.rules.refusal import Refusal
from companion.store import cache, outlines
from companion.store.backup import back_up
from companion.store.groups import Groups
from tests.store.scoring import EVERY_OUTCOME, log_of, replayed, send, small, start


def any_change(random, evening):
    due = evening.due_round()
    hearts = {"hearts": {random.choice(due.seats): 8}, "leaf_ober": "p1", "acorn_ober": "p2"}
    regular = replace(due, tally=hearts)
    changes = [
        *small(random.random() < 0.5)(evening),
        e.Entered(id=e.new_id(), entry=regular),
        e.Entered(id=e.new_id(), entry=Adjustment({"p1": 2, "p3": -2}, "Miscounted")),
        e.Drafted(draft=e.Draft(replace(due, contract="big", bidder="p2"))),
        e.Named(player="p1", name=f"Anna {evening.version}"),
        e.DealerChanged(dealer=random.choice(due.seats)),
    ]
    if evening.order:
        slot = evening.slots[random.choice(evening.order)]
        changes += [
            e.Restored(id=slot.id) if slot.voided else e.Voided(id=slot.id),
            e.Voided(id=evening.order[-1], undo=True),
            e.Entered(id=e.new_id(), entry=regular, before=slot.id),
        ]
        if isinstance(slot.entry, Round):
            big = replace(slot.entry, contract="big", bidder="p3", tally={"made": True})
            changes.append(e.Corrected(id=slot.id, entry=big))
    return [random.choice(changes)]


def test_caches_that_lag_by_any_amount_agree_with_a_replay(open_sessions, access):
    random, stores, kinds = Random(1), [open_sessions() for _ in range(3)], set()
    for step in range(100):
        with suppress(Refusal):
            saved, _ = send(
                random.choice(stores),
                access,
                f"form{step}",
                lambda evening: any_change(random, evening),
            )
            assert saved == replayed(stores[0], access)
            kinds.add(saved.log[-1].event.kind)
        assert random.choice(stores).open(access.token)[1] == replayed(stores[0], access)
    assert kinds >= {"entered", "corrected", "voided", "restored"}


def test_a_cache_that_lags_reads_only_what_is_new(sessions, open_sessions, access, monkeypatch):
    send(sessions, access, "one", small())
    saved, _ = send(open_sessions(), access, "two", small())
    monkeypatch.delattr(fold, "replay")
    assert sessions.open(access.token)[1] == saved


def test_the_cache_is_bounded_and_may_drop_anything(open_sessions, monkeypatch):
    monkeypatch.setattr(cache, "CACHED_EVENTS", 10)
    sessions = open_sessions()
    links = [start(sessions) for _ in range(3)]
    for step in range(12):  # Until one session alone is larger than the cache.
        for access in links:
            assert send(sessions, access, f"form{step}", small())[0] == replayed(sessions, access)
    assert (len(sessions.cache._cache), len(sessions.cache._giants)) == (0, 2)


def test_a_giant_and_ordinary_tables_never_push_each_other_out(open_sessions, monkeypatch):
    monkeypatch.setattr(cache, "CACHED_EVENTS", 40)
    sessions = open_sessions()
    giant = start(sessions)
    for step in range(45):
        send(sessions, giant, f"form{step}", small())
    tables = [start(sessions) for _ in range(5)]
    monkeypatch.delattr(fold, "replay")
    for access in (giant, *tables, giant):
        assert send(sessions, access, f"next{access is giant}", small())[0].round_count


def test_what_an_import_carries_counts_against_the_bound(open_sessions, monkeypatch):
    monkeypatch.setattr(cache, "CACHED_EVENTS", 100)
    sessions = open_sessions()
    record = json.loads(EVERY_OUTCOME.read_bytes()) | {"meta": {"notes": "x" * 6_000}}
    for _ in range(3):
        sessions.create(log_of(json.dumps(record).encode()))
    assert (len(sessions.cache._cache), len(sessions.cache._giants)) == (0, 2)


def restore_in_place(backup, database):
    if isinstance(database, Path):
        with closing(sqlite3.connect(backup)) as old, closing(sqlite3.connect(database)) as live:
            old.backup(live)
    else:
        subprocess.run(["pg_restore", "--clean", "--dbname", database, backup], check=True)


@pytest.mark.parametrize(
    "keys_since",
    [[], ["x", "y"], ["x", "y", "z"], ["x", "two"], ["x", "two", "z"]],
    ids=["behind", "level", "ahead", "level by a resend", "ahead past a resend"],
)
def test_a_backup_restored_under_a_running_app_is_noticed(
    sessions, open_sessions, access, database, tmp_path, keys_since
):
    back_up(sessions.engine, tmp_path / "backup")
    for key in ("one", "two"):
        send(sessions, access, key, small(made=True))
    restore_in_place(tmp_path / "backup", database)
    other = open_sessions()
    for key in keys_since:
        send(other, access, key, small(made=False))
    assert sessions.open(access.token)[1] == replayed(other, access)


def test_outlines_that_lag_or_are_dropped_agree_with_a_replay(open_sessions, monkeypatch):
    monkeypatch.setattr(outlines, "CACHED_OUTLINES", 2)
    random, stores = Random(2), [open_sessions() for _ in range(2)]
    first = start(stores[0])
    token = Groups(stores[0]).found("Club", first)
    group_id = stores[0].open(first.token)[0].group_id
    links = [first, start(stores[0], group_id), start(stores[0], group_id)]

    def shown(evening):
        facts = evening.names, evening.as_if_closed, evening.present, evening.scored_on
        return *facts, evening.closed, evening.round_count

    for step in range(40):
        with suppress(Refusal):
            send(
                random.choice(stores),
                random.choice(links),
                f"form{step}",
                lambda evening: any_change(random, evening),
            )
        group = Groups(random.choice(stores)).open(token, "")[1]
        for access in links:
            assert shown(group.evenings[access.log_id]) == shown(replayed(stores[0], access))
    assert [len(each.outlines._cache) for each in stores] == [2, 2]


def test_a_group_larger_than_the_cache_is_replayed_only_once(open_sessions, monkeypatch):
    monkeypatch.setattr(cache, "CACHED_EVENTS", 10)
    sessions = open_sessions()
    groups = Groups(sessions)
    token = groups.found("Club", start(sessions))
    for _ in range(3):
        in_play = start(sessions, groups.open(token, "")[0].log_id)
    group = groups.open(token, "")[1]
    monkeypatch.delattr(fold, "replay")
    assert groups.open(token, "")[1] == group
    assert sessions.open(in_play.token)
