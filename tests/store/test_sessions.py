"""Storing a session: once, whole, and as it was entered."""

import json
import time

import pytest

from companion.evening.commands.links import ReplaceLink
from companion.evening.events import Closed, Voided
from companion.record.exporting import write_record
from companion.rules.refusal import Refusal
from companion.store import queries
from companion.store.links import SCORE, WATCH, WrongLink
from tests.store.scoring import (
    EVERY_OUTCOME,
    EXAMPLES,
    erase,
    log_of,
    row_counts,
    send,
    small,
    start,
)


def test_a_resent_key_stores_nothing_more(sessions, open_sessions, access):
    saved, new = send(sessions, access, "form", small())
    assert new
    for process in (sessions, open_sessions()):
        assert send(process, access, "form", small()) == (saved, False)


def test_a_resend_is_recognised_before_it_could_be_refused(sessions, access):
    send(sessions, access, "form", small())
    send(sessions, access, "close", lambda _: [Closed()])
    assert send(sessions, access, "form", small())[1] is False


def test_a_key_belongs_to_one_session(sessions, access):
    send(sessions, access, "form", small())
    assert send(sessions, start(sessions), "form", small())[1]


def test_a_refusal_stores_none_of_its_events_and_leaves_the_key_unused(sessions, access):
    before = row_counts(sessions)
    with pytest.raises(Refusal):
        send(sessions, access, "form", lambda evening: [*small()(evening), Voided(id="nosuch")])
    assert row_counts(sessions) == before
    assert not sessions.open(access.token)[1].order
    assert send(sessions, access, "form", small())[1]


def test_an_import_that_fails_at_its_last_step_leaves_nothing(sessions, monkeypatch):
    add_link = queries.add_link

    def fail_at_the_last(db, book_id, role):
        add_link(db, book_id, role)
        if role == SCORE:
            raise KeyboardInterrupt

    monkeypatch.setattr(queries, "add_link", fail_at_the_last)
    with pytest.raises(KeyboardInterrupt):
        sessions.create(log_of(EVERY_OUTCOME.read_bytes()))
    assert row_counts(sessions) == [0, 0, 0, 0]


def test_every_example_survives_import_export_and_import(sessions, open_sessions):
    reader = open_sessions()
    examples = [path for path in EXAMPLES.glob("*.json") if ".expected" not in path.name]
    assert examples
    for path in examples:
        token = sessions.create(log_of(path.read_bytes()))
        evening = reader.open(token)[1]
        assert evening == sessions.open(token)[1], path.name
        record = write_record(evening)
        again = reader.open(sessions.create(log_of(record.encode())))[1]
        assert json.loads(write_record(again)) == json.loads(record), path.name
        assert again.final == evening.final, path.name


def test_times_are_the_same_in_any_time_zone(open_sessions, monkeypatch):
    set_zone = getattr(time, "tzset", lambda: None)
    try:
        with monkeypatch.context() as patch:
            patch.setenv("TZ", "XXX-9")
            patch.setenv("PGTZ", "XXX+3")
            set_zone()
            sessions = open_sessions()
            access = start(sessions)
            saved, _ = send(sessions, access, "form", small())
            assert open_sessions().open(access.token)[1].log == saved.log
    finally:
        set_zone()


def test_a_replaced_link_neither_opens_nor_writes(sessions, access):
    fresh = sessions.replace_link(access, "new", ReplaceLink(SCORE), "phone")
    with pytest.raises(WrongLink):
        sessions.open(access.token)
    with pytest.raises(WrongLink):
        send(sessions, access, "form", small())
    assert not sessions.open(fresh)[1].order


def test_remembering_a_phone_keeps_whose_it_is(sessions, access):
    sessions.identify(access.token, "phone", "p2")
    sessions.remember(access.token, "phone")
    assert sessions.open(access.token, "phone")[0].player == "p2"
    sessions.identify(access.token, "phone", None)
    assert sessions.open(access.token, "phone")[0].player is None


def test_deleting_leaves_nothing(sessions, access):
    sessions.remember(sessions.links(access.log_id)[WATCH], "phone")
    erase(sessions, access)
    sessions.remember(access.token, "phone")
    with pytest.raises(WrongLink):
        sessions.identify(access.token, "phone", "p1")
    assert row_counts(sessions) == [0, 0, 0, 0]


def test_a_stamp_changes_with_a_save_and_goes_with_its_link(sessions, access):
    other = start(sessions).token
    keys = [access.token, other, "nothing"]
    before = sessions.stamps(keys)
    assert before[access.token] == f"1.score.{access.log_id}"
    send(sessions, access, "form", small())
    assert sessions.stamps(keys) == before | {access.token: f"2.score.{access.log_id}"}
    sessions.replace_link(access, "new", ReplaceLink(SCORE), "phone")
    assert list(sessions.stamps(keys)) == [other]
