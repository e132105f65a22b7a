"""The record reader: encodings, shapes, limits and damaged files."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.evening.fold import replay
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.record.report import json_report, text_report
from companion.rules import limits
from companion.rules.refusal import Refusal
from companion.wording.refusals import plain
from tests.record.damage import damaged
from tests.support.records import (
    GOOD,
    PLAYERS,
    A,
    B,
    bid,
    each,
    hungarian,
    last_change,
    played,
    plays,
    quick,
    refusal,
    score,
    slovak,
    tallied,
)

BIG = bid("big", B, True)
TEXT = json.dumps(slovak(BIG), ensure_ascii=False, indent=2)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_encodings_and_line_ends(encoding, newline):
    record = read_record(TEXT.replace("\n", newline).encode(encoding))
    assert record.final.balances == each(-20, 60, -20, -20)


def test_case_and_stray_spaces_do_not_matter():
    typed = [[" anna", "ha "], ["BE\u0301LA", "hk"], ["Cyril ", " H7"], ["DÓRA", "h8"]]
    round_ = {"contract": " Red_King", "forehand": "ANNA", "plays": typed}
    assert score(hungarian(round_, rules={"red_king": "Flat "}))["totals"] == each(8, 0, 0, 0)
    calls = list(zip(PLAYERS, ["Pass", " BIG", "pass", "pass "], strict=True))
    assert last_change(slovak(BIG | {"bids": calls})) == [-20, 60, -20, -20]


def test_meta_changes_no_score():
    meta = {"anything": [1, {"at": None}], "companion": "not ours"}
    assert score(slovak(BIG | {"meta": meta}, meta=meta)) == score(slovak(BIG))


def test_a_record_may_have_no_rounds():
    zeros = each(0, 0, 0, 0)
    expected = {"rounds": [], "totals": zeros, "pot": 0, "balances": zeros, "payments": []}
    assert score(slovak(closed=True)) == expected


REFUSALS = {
    "not valid JSON: see line 1": b"",
    "not UTF-8": TEXT.encode("cp1250"),
    "one object": b"[]",
    "too many digits": b'{"format": ' + b"9" * 5000 + b"}",
    "nested more than": b"[" * 100_000,
    "The key “game” is given twice": b'{"game": "slovak", "game": "hungarian"}',
    "round 1: The key “made” is given twice": TEXT.replace('"made"', '"made": 0, "made"').encode(),
    "this one says 2": slovak(format=2),
    "“format” must be a whole number": slovak(format=True),
    "“game” must be one of": slovak() | {"game": "czech"},
    "“rounds” is missing": {"format": 1, "game": "slovak", "players": PLAYERS},
    "“rounds” must be a list": slovak(rounds={}),
    "“closed” must be true or false": slovak(closed="yes"),
    "“meta” must be an object": slovak(meta=[]),
    "Unknown key “title”": slovak(title="Friday"),
    "no house rule “big_steak”": slovak(rules={"big_steak": 1}),
    "from 3 to 16 names": hungarian(players=PLAYERS[:2]),
    "A name is blank": slovak(players=[A, B, " "]),
    "round 1: A name is blank": slovak(BIG | {"forehand": ""}),
    "with no quotes or decimal point": slovak(format="1"),
    "Two players are called anna": slovak(players=[A, B, "anna"]),
    "round 1: With more than four players": slovak(BIG, players=[*PLAYERS, "Emil"]),
    "round 2: A round must be an object": slovak(BIG, "big"),
    "round 1: Unknown key “forhand”": slovak({"contract": "big", "forhand": A}),
    "round 1: Unknown key “foul.who”": slovak(BIG | {"foul": {"by": A, "who": B}}),
    "round 1: Unknown key “lead.paid”": hungarian(played("obers", lead={"paid": 1})),
    "round 1: Unknown key “tricks.1.card”": slovak(played("big", tricks=[{"card": "H7"}])),
    "round 1: Unknown key “maid” in the tally": slovak(BIG | {"tally": {"maid": True}}),
    "round 1: “plays.1.2” is missing": slovak(played("regular", plays=[[A]])),
    "round 1: “reason” is missing": slovak({"adjust": {}}),
    "round 1: “adjust” is missing": slovak({"reason": "miscounted"}),
    "“adjust.Anna” must be a whole number": slovak({"adjust": {A: 0.5}, "reason": "half"}),
    "spelt in two ways": hungarian(tallied("obers", obers={A: 2, "anna": 2})),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusal(cause):
    assert cause in refusal(REFUSALS[cause])


def nested(depth):
    return json.loads('{"a":' * depth + "1" + "}" * depth)


def passing(count):
    text = "a:H7 " + " ".join(f"{'bcda'[turn % 4]}:pass" for turn in range(count - 1))
    return hungarian(played("lorum", plays=plays(text), foul={"by": A}))


AT_MOST = {
    "MOST_PLAYERS": lambda n: slovak(players=[f"P{number}" for number in range(n)]),
    "MOST_ROUNDS": lambda n: slovak(*[BIG] * n),
    "MOST_PLAYS": passing,
    "LARGEST_NUMBER": lambda n: slovak(rules={"big_stake": n}),
    "LONGEST_NAME": lambda n: slovak(players=[A, B, "é" * n]),
    "LONGEST_NOTE": lambda n: slovak({"adjust": {}, "reason": "é" * n}),
    "DEEPEST_JSON": lambda n: slovak(meta=nested(n - 1)),
}


@pytest.mark.parametrize("name", AT_MOST)
def test_a_limit_is_reached_but_not_passed(name):
    limit = getattr(limits, name)
    assert score(AT_MOST[name](limit))["pot"] == 0
    assert str(limit) in refusal(AT_MOST[name](limit + 1))


def test_the_size_of_a_file_is_limited():
    padded = TEXT.encode().ljust(limits.MOST_RECORD_BYTES)
    assert read_record(padded).players == PLAYERS
    assert "at most 16 MB" in refusal(padded + b" ")


def test_claims_are_counted_before_any_is_searched():
    claim = played("big", bidder=A, claim=True)
    assert "at most 1000 claims" in refusal(slovak(*[claim] * (limits.MOST_CLAIMS + 1)))

    def too_many(count):
        raise Refusal(f"not {count}")

    with pytest.raises(Refusal, match="not 2"):
        read_record(json.dumps(slovak(claim, BIG, claim)).encode(), too_many)


@quick(400)
@given(st.sampled_from(GOOD), st.integers(0, 2**32))
def test_a_damaged_record_is_refused_or_else_scores_and_imports(path, seed):
    data = json.dumps(damaged(json.loads(path.read_bytes()), seed)).encode()
    try:
        record = read_record(data)
    except Refusal as refused:
        assert plain(refused)
        return
    report = json_report(record)
    assert sum(report["balances"].values()) + report["pot"] == 0
    assert text_report(record).encode()
    imported = replay(events_from(record).log).final
    assert list(imported.balances.values()) == list(report["balances"].values())


@quick(100)
@given(st.integers(0, len(TEXT)), st.binary(max_size=6))
def test_stray_bytes_are_refused_or_harmless(at, noise):
    data = TEXT.encode()
    try:
        record = read_record(data[:at] + noise + data[at:])
    except Refusal as refused:
        assert plain(refused)
    else:
        assert sorted(record.final.balances.values()) == [-20, -20, -20, 60]


def test_a_flood_of_values_is_refused_before_it_is_read():
    flood = slovak(meta={"notes": [0] * limits.MOST_JSON_VALUES})
    assert refusal(flood) == "A record can hold at most 2500000 values."


def test_an_overlong_list_is_refused_by_its_key():
    assert refusal(slovak(players=[0] * 100_000)) == "“players” has too many items."
    assert score(slovak(meta={"notes": [0] * 100_000}))["pot"] == 0
