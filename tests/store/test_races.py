"""Many phones, threads and processes at once."""

from datetime import date
from functools import partial
from itertools import pairwise

from companion.evening.commands.links import PlayAgain, ReplaceLink
from companion.evening.commands.settling import Close
from companion.evening.topics import Seen
from companion.groups.commands.base import RenameGroup
from companion.rules.refusal import Refusal
from companion.settings import Settings
from companion.store import queries
from companion.store.groups import Groups
from companion.store.links import SCORE, WrongLink
from tests.store.scoring import (
    erase,
    replayed,
    row_counts,
    save_rounds,
    send,
    small,
    sql,
    start,
    together,
)

TRIES = 8


def failures(outcomes, *expected):
    return [e for e in outcomes if isinstance(e, Exception) and not isinstance(e, expected)]


def test_eight_writers_in_four_processes_lose_and_double_nothing(
    sessions, access, database, in_four_processes
):
    # Every writer has rounds of its own, and between them resends rounds that all have.
    writers = [[key for n in range(12) for key in (f"w{w}n{n}", f"all{n}")] for w in range(8)]
    jobs = [(database, access.token, writers[n : n + 2]) for n in range(0, 8, 2)]
    results = in_four_processes(save_rounds, jobs)

    sent = sorted({key for keys in writers for key in keys})
    evening = sessions.open(access.token)[1]
    assert evening == replayed(sessions, access)
    assert sorted(evening.order) == sent
    assert sorted(key for new, _ in results for key in new) == sent
    assert all(seen == evening.order[: len(seen)] for _, seen in results)
    rounds = [round_ for _, round_, _ in evening.rounds()]
    for one, next_ in pairwise(rounds):  # So each writer saw the round before its own.
        assert next_.forehand == one.seats[(one.seats.index(one.forehand) + 1) % 4]


def test_processes_that_start_together_get_one_secret_key(tmp_path, in_four_processes):
    for attempt in range(TRIES):
        settings = Settings(tmp_path / str(attempt))
        keys = in_four_processes(Settings.load_secret_key, [(settings,)] * 4)
        assert set(keys) == {settings.load_secret_key()}


def test_one_phone_in_many_tabs_stays_identified(sessions, access):
    for attempt in range(TRIES):
        phone = f"phone{attempt}"
        identify = partial(sessions.identify, access.token, phone, "p2")
        remember = partial(sessions.remember, access.token, phone)
        assert not failures(together(identify, remember, identify, remember))
        assert sessions.open(access.token, phone)[0].player == "p2"


def test_replacing_a_link_twice_at_once_leaves_one(sessions, access):
    phones = [partial(sessions.replace_link, access, n, ReplaceLink(SCORE), n) for n in "abcd"]
    outcomes = together(*phones)
    assert (failures(outcomes, WrongLink), len(failures(outcomes))) == ([], 3)
    assert len(sql(sessions, "SELECT token FROM link WHERE role = 'score' AND NOT revoked")) == 1


def test_deleting_a_session_in_use_leaves_nothing(sessions, open_sessions):
    other = open_sessions()
    for _ in range(TRIES):
        access = start(sessions)

        def visit(access=access):
            for n in range(10):
                other.identify(access.token, f"phone{n}", "p1")

        outcomes = together(
            partial(erase, sessions, access),
            partial(send, other, access, "form", small()),
            partial(other.open, access.token),
            visit,
        )
        assert not failures(outcomes, WrongLink)
        assert row_counts(sessions) == [0, 0, 0, 0]


def test_a_reader_sees_one_moment(sessions, open_sessions, access, monkeypatch):
    reader, events_between = open_sessions(), queries.events_between

    def after_a_deletion(*args):
        erase(sessions, access)
        return events_between(*args)

    monkeypatch.setattr(queries, "events_between", after_a_deletion)
    assert reader.open(access.token)[1].names


def test_a_session_joins_only_one_group(sessions, access):
    groups = Groups(sessions)
    clubs = [groups.open(groups.found(name, start(sessions)), "")[0] for name in "AB"]
    outcomes = together(
        *[partial(groups.admit, club, access) for club in clubs],
        *[partial(groups.found, name, access) for name in "CD"],
    )
    assert not failures(outcomes, Refusal)
    assert len(failures(outcomes)) == 3


def test_deleting_a_group_in_use_keeps_its_sessions(sessions, open_sessions):
    groups = Groups(open_sessions())
    for _ in range(TRIES):
        staying, leaving, joining = (start(sessions) for _ in range(3))
        group, _ = groups.open(groups.found("Friday", staying), "")
        groups.admit(group, leaving)
        outcomes = together(
            partial(groups.run, group, "form", RenameGroup("Saturday"), Seen()),
            partial(erase, sessions, leaving),
            partial(groups.admit, group, joining),
            partial(groups.of_session, sessions.open(staying.token)[0]),
            partial(send, sessions, staying, "form", small()),
            partial(erase, sessions, group),
        )
        assert not failures(outcomes, WrongLink)
        assert [sessions.open(a.token)[0].group_id for a in (staying, joining)] == [None, None]
        assert len(sessions.open(staying.token)[1].order) == 1


def test_a_group_stores_a_form_once(sessions, access):
    groups = Groups(sessions)
    group, _ = groups.open(groups.found("Friday", access), "")
    events = row_counts(sessions)[1]
    rename = partial(groups.run, group, "form", RenameGroup("Saturday"), Seen())
    assert not failures(together(rename, rename, rename))
    assert row_counts(sessions)[1] == events + 1


def test_playing_again_at_once_makes_one_session_whatever_happens_to_the_group(sessions):
    groups = Groups(sessions)
    for attempt in range(1, TRIES + 1):
        access = start(sessions)
        sessions.run(access, "close", Close(), Seen())
        group, _ = groups.open(groups.found("Friday", access), "")
        outcomes = together(
            *[partial(sessions.play_again, access, PlayAgain(date(2026, 3, 6), {}))] * 3,
            partial(groups.run, group, "form", RenameGroup("Saturday"), Seen()),
            partial(erase, sessions, group),
        )
        assert not failures(outcomes, WrongLink)
        assert row_counts(sessions)[0] == 2 * attempt
        following = sessions.next_link(*sessions.open(access.token), "")
        assert sessions.open(following)[0].group_id is None
