"""Records into sessions and out again."""

import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.evening import events as e
from companion.evening.fold import replay
from companion.evening.reports.bills import billing_of
from companion.evening.reports.story import story_of
from companion.record.exporting import write_record
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.record.report import json_report
from companion.rules.accounts.money import Rate
from companion.rules.cards import RANKS
from companion.rules.entries import Adjustment, Foul, RuleChange, Trick
from companion.rules.referee.infractions import Infraction
from tests.evening.memory import NOBODY_CLEAN, InMemory, big
from tests.record.damage import damaged
from tests.support.records import GOOD, B, bid, quick, read, score, slovak


def exported(document):
    return json.loads(write_record(replay(events_from(read(document)).log)))


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.stem)
def test_an_example_scores_the_same_after_import_and_export(path):
    document = exported(json.loads(path.read_bytes()))
    assert score(document) == json_report(read_record(path.read_bytes()))
    assert exported(document) == document


def test_meta_that_is_not_ours_is_kept():
    meta = {"title": "Friday", "place": {"pub": "U Zlatého bažanta"}}
    document = exported(slovak(bid("big", B, True) | {"meta": {"note": "close"}}, meta=meta))
    assert document["rounds"][0]["meta"] == {"note": "close"}
    assert {key: document["meta"][key] for key in meta} == meta


def test_new_rules_before_an_adjustment_keep_the_history():
    table = InMemory()
    table.enter(RuleChange({"big_stake": 1}))
    table.enter(Adjustment({"a": 1, "b": -1}, "two\nlines"))
    table.play(**big("a"))
    assert not table.reimported().remarks
    assert json.loads(write_record(table.evening))["rounds"][1]["rules"] == {"big_stake": 1}


def test_a_void_during_the_next_round_keeps_the_history_and_the_seats():
    table = InMemory(size=5)
    table.play(**big("a"))
    table.tap(tricks=(Trick("e"),))
    table.do(e.Voided(id="r1"))
    copy = replay(table.reimported().log)
    assert (copy.seating, copy.in_play) == (table.evening.seating, table.evening.in_play)


def test_the_inferred_hand_of_a_claim_is_written_out():
    table = InMemory()
    three = {p: tuple(suit + rank for rank in RANKS) for p, suit in zip("abc", "HLA", strict=True)}
    table.play(contract="big", bidder="a", plays=(), unplayed=three, claim=True)
    assert json.loads(write_record(table.evening))["rounds"][0]["unplayed"]["Dóra"][0] == "B7"
    assert not table.reimported().remarks


def eventful(game):
    table = InMemory(game, size=5, rate=Rate("EUR", Decimal("0.05"), 2), title="Friday", stack=100)
    tally = NOBODY_CLEAN if game == "slovak" else {"tally": {"hearts": {"a": 8}}}
    first = table.due(**tally)
    table.enter(first)
    table.do(
        e.Corrected(id="r1", entry=first),
        e.Challenged(challenge="c1", id="r1", player="b", note="No", version=first),
        e.ChallengeSettled(challenge="c1", upheld=False),
        e.ClaimJudged(id="r1", hands={"a": ("H7",)}, leader="a", trick=()),
        e.Ruled(choice="foul", infraction=Infraction(1, "b", "follow_suit", "played", "H7")),
    )
    fouled = table.play(plays=((table.due().forehand, "L7"),), foul=Foul("b"))
    table.enter(RuleChange({"big_stake": 5} if game == "slovak" else {"take_all": 5}))
    table.do(
        e.Voided(id=fouled, undo=True),
        e.Skipped(contract="obers", seat=1),
        e.DealerChanged(dealer="a"),
        e.Named(player="f", name="Flóra"),
        e.Reseated(people=tuple("fbcda")),
        e.Bought(player="a", chips=5),
        e.RulesCorrected(rules={}),
        e.PayNoteSet(player="a", note="in cash"),
        e.Paid(payment="p1", payer="a", payee="b", amount=Decimal("0.10")),
    )
    table.tap(tricks=(Trick("f"),))
    return table.evening


EVENTFUL = {game: write_record(eventful(game)) for game in ("slovak", "hungarian")}


def test_pay_notes_can_be_left_out():
    assert "in cash" in EVENTFUL["slovak"]
    text = write_record(eventful("slovak"), accounts={})
    assert "in cash" not in text
    assert not events_from(read_record(text.encode())).remarks


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"leaf_ober": "Béla", "acorn_ober": "Dóra"', '"leaf_ober": "Dóra", "acorn_ober": "Béla"'),
        ('"closed": false', '"closed": true'),
        ('"at": "2024', '"at": "9024'),
        ('"by": null', '"by": "z"'),
        ('"foul": {"by": "b"}', '"foul": {"by": "z"}'),
        ('"L7"', '"L1"'),
        ('"leader": "a"', '"leader": "z"'),
        ('"follow_suit"', '"be_nice"'),
        ('"proof": "H7"', '"proof": "joker"'),
    ],
)
def test_the_rounds_prevail_over_a_history_that_was_edited(old, new):
    record = read_record(EVENTFUL["slovak"].replace(old, new).encode())
    imported = events_from(record)
    assert imported.remarks
    assert list(replay(imported.log).final.balances.values()) == [*record.final.balances.values()]


@quick(400)
@given(st.sampled_from(list(EVENTFUL)), st.integers(0, 2**32))
def test_a_damaged_history_is_left_out_or_harmless(game, seed):
    document = json.loads(EVENTFUL[game])
    document["meta"]["companion"] = damaged(document["meta"]["companion"], seed)
    record = read_record(json.dumps(document).replace("\\ud800", "?").encode())
    evening = replay(events_from(record).log)
    assert list(evening.final.balances.values()) == list(record.final.balances.values())
    assert score(json.loads(write_record(evening))) == json_report(record)
    assert sum(billing_of(evening).balances.values()) == 0
    assert story_of(evening).swing.entry_id in evening.numbers
