"""Each rule of a table's own rulebook, and of three players in a points game."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.record.reading import read_record
from companion.rules.accounts import ledger
from companion.rules.refusal import Refusal
from companion.wording.refusals import plain
from tests.support.records import quick
from tests.support.rulebooks import at_every_depth, invented

HEARTS = {"key": "hearts", "cards": ["H*"], "points": 1}
KING = {"key": "king", "cards": ["HK"], "points": 8}
EVERY = {"key": "won", "trick": "every", "points": 1}


def tricks(*counts, **more):
    return {"play": "tricks", "counts": list(counts), **more}


def scored(contract, *rounds, players="ABCD", rules=None, **book):
    own = contract if "key" in contract else {"key": "own", "name": "Own", **contract}
    record = {
        "format": 1,
        "game": "custom",
        "players": list(players),
        "rules": rules,
        "rulebook": {"contracts": [own, {"key": "obers"}], **book},
        "rounds": [
            each if "adjust" in each else {"contract": own["key"], "forehand": "A", **each}
            for each in rounds
        ],
    }
    return read_record(json.dumps(record).encode())


def points(*args, **options):
    return list(scored(*args, **options).items[-1].line.change.values())


def refusal(*args, **options):
    with pytest.raises(Refusal) as refused:
        scored(*args, **options)
    return plain(refused.value)


def plays(text):
    return [each.split(":") for each in text.split()]


def broken(contract, text, shown=None, **options):
    round_ = {"plays": plays(text), "unplayed": shown, "foul": {"by": "A"}}
    found = scored(contract, round_, **options).items[0].line.progress.infractions
    return [(each.play, each.rule) for each in found]


def test_a_card_in_two_counts_scores_in_both_and_a_doubled_one_twice():
    contract = tricks(HEARTS, KING | {"may_double": True})
    tally = {"hearts": {"A": 5, "B": 3}, "king": "B"}
    assert points(contract, {"tally": tally}) == [5, 11, 0, 0]
    assert points(contract, {"tally": tally, "doubled": ["king"]}) == [5, 19, 0, 0]
    assert "can't be doubled" in refusal(contract, {"tally": tally, "doubled": ["hearts"]})


def test_taking_all_replaces_the_score_and_is_never_doubled():
    contract = tricks(HEARTS | {"may_double": True}, KING, all={"taker": -8, "others": 2})
    round_ = {"tally": {"hearts": {"C": 8}, "king": "C"}, "doubled": ["hearts"]}
    assert points(contract, round_) == [2, 2, -8, 2]


@pytest.mark.parametrize(
    ("counts", "tally", "cause"),
    [
        ([HEARTS], {"hearts": {"A": 7}}, "adds up to 7, but the deck has 8"),
        ([HEARTS, KING], {"hearts": {"A": 8}, "king": "B"}, "can't all be true"),
        ([HEARTS, EVERY], {"hearts": {"A": 8}, "won": {"A": 1, "B": 7}}, "more cards than fit"),
        (
            [EVERY, {"key": "third", "trick": 3, "points": 1}],
            {"won": {"A": 8}, "third": "B"},
            "B has too few tricks",
        ),
        (
            [{"key": k, "trick": n, "points": 1} for k, n in (("x", 8), ("y", "last"))],
            {"x": "A", "y": "B"},
            "Trick 8 is given to two players",
        ),
        (
            [{"key": "most", "cards": ["H*", "L*", "A*", "B*"], "points": 1}],
            {"most": {"A": 29, "B": 3}},
            "need more than 8 tricks",
        ),
    ],
)
def test_a_tallys_counts_must_fit_together(counts, tally, cause):
    assert cause in refusal(tricks(*counts), {"tally": tally})


def test_tricks_may_stop_once_everything_is_taken_or_go_on():
    taken = [{"winner": "B"}, {"winner": "C", "cards": ["HK"]}]
    for more in (0, 3, 6):
        assert points(tricks(KING), {"tricks": taken + [{"winner": "A"}] * more}) == [0, 0, 8, 0]
    assert "Too few tricks" in refusal(tricks(KING), {"tricks": taken[:1]})
    mid_trick = plays("A:HK B:H7 C:H8 D:H9 A:L7")
    assert points(tricks(KING), {"plays": mid_trick[:4]}) == [8, 0, 0, 0]
    assert "Too few plays" in refusal(tricks(KING), {"plays": mid_trick})


def test_each_duty_is_named_by_the_first_step_that_is_proven_broken():
    ban = {"cards": ["H*"], "until": "broken"}
    contract = tricks(KING, must_beat=True, first_trick=["*A"], no_lead=ban, must_discard=["HK"])
    assert broken(contract, "A:H7", {"A": ["L7"]}) == [(1, "no_lead")]
    assert broken(contract, "A:LA", {"A": ["H7"]}) == [(1, "first_trick")]
    assert broken(contract, "A:L8 B:L7", {"B": ["L9"]}) == [(2, "must_beat")]
    assert broken(contract, "A:L8 B:B7", {"B": ["HK"]}) == [(2, "must_discard")]
    assert broken(contract, "A:L8 B:B7", {"B": ["HK", "L7"]}) == [(2, "follow_suit")]


@pytest.mark.parametrize(
    ("until", "third", "is_broken"),
    [
        (2, "L9", False),
        (3, "L9", True),
        ("broken", "L9", True),
        ("broken", "H9", False),
        ("always", "H9", True),
    ],
)
def test_a_ban_on_leading_ends_when_it_says(until, third, is_broken):
    contract = tricks(HEARTS, no_lead={"cards": ["H*"], "until": until})
    found = broken(contract, f"A:LA B:L7 C:{third} D:L8 A:H7", {"A": ["B7"]})
    assert found == [(5, "no_lead")] * is_broken


def test_a_domino_with_a_fixed_start_may_open_with_a_pass_and_grow_both_ways():
    contract = {"play": "domino", "start": "X", "layout": "both_ways", "several": True}
    assert broken(contract, "A:pass B:HX B:H9 B:HU C:pass D:LX", {"C": ["H8"]}) == [
        (5, "must_play")
    ]
    assert "out of turn" in refusal(contract, {"plays": plays("A:HX A:pass")})
    assert "doesn't fit" in refusal(contract, {"plays": plays("A:HX A:HU A:HO A:HK A:HA A:H7")})


def test_going_out_passes_and_the_kassza():
    contract = {"play": "domino", "card": 2, "pass": 3, "out": 1, "takes_pot": True}
    round_ = {"tally": {"left": {"A": 1, "B": 2, "C": 3}, "passes": {"A": 1}}}
    assert points(contract, round_) == [5, 4, 6, 1]
    assert scored(contract, round_, rules={"settlement": "kassza"}).final.balances["D"] == 15


def test_whoever_starts_an_exam_alone_scores_and_may_say_what_they_picked():
    exam, sold = {"play": "exam", "pass": -2}, {"lead": {"buyer": "C", "price": 1}}
    assert points(exam, {"tally": {"passed": True, "chosen": "obers"}}) == [-2, 0, 0, 0]
    assert points(exam, {"tally": {"passed": False}, **sold}) == [-1, 0, 9, 0]
    assert "must be one of: obers" in refusal(exam, {"tally": {"passed": True, "chosen": "own"}})


def test_free_points_are_as_entered_and_meet_their_total():
    tally = {"tally": {"points": {"A": 11, "B": -3}}}
    assert points({"play": "free", "total": 8}, tally) == [11, -3, 0, 0]
    assert "must add up to 0" in refusal({"play": "free", "total": 0}, tally)


def test_near_the_limit_only_one_count_scores_and_landing_on_it_earns_a_reward():
    limit = {"points": 20, "exactly": -10, "from": 15, "only": "hearts"}
    contract, near = tricks(HEARTS, KING), {"adjust": {"A": 15, "B": 20}, "reason": "so far"}
    round_ = {"tally": {"hearts": {"A": 5, "C": 3}, "king": "A"}}
    assert points(contract, near, limit=limit) == [15, 20, 0, 0]
    assert points(contract, near, round_, limit=limit) == [-5, 0, 3, 0]
    assert points(contract, near, {"foul": {"by": "A", "points": 5}}, limit=limit) == [-5, 0, 0, 0]
    assert points(contract, near, {"foul": {"by": "A"}}, limit=limit) == [8, 0, 0, 0]


def test_three_play_ten_tricks_and_pay_three_differences():
    king = {"key": "red_king"}
    for trick, cost in [(8, 8), (9, 8), (10, 32)]:
        round_ = {"tally": {"taker": "B", "trick": trick}}
        assert points(king, round_, players="ABC") == [0, cost, 0]
    assert list(scored(king, round_, players="ABC").final.balances.values()) == [32, -64, 32]


def test_a_card_that_was_taken_out_stops_a_run_and_is_laid_by_the_table():
    runs, sevens = {"play": "runs", "wraps": True}, {"removed": "sevens"}
    assert broken(runs, "A:LA A:H7", players="ABC", rules=sevens) == []
    assert "doesn't fit the run" in refusal(runs, {"plays": plays("A:LA A:H7")}, players="ABC")
    assert broken({"play": "domino", "start": "7"}, "A:B9", players="ABC") == []
    assert broken({"key": "lorum"}, "A:BA B:B9", players="ABC") == []


def test_with_three_lorum_plays_on_until_two_are_out():
    tally = {"left": {"B": 2, "C": 3}, "passes": {}, "order": ["A", "C", "B"]}
    rules = {"lorum_play_on": True}
    assert points({"key": "lorum"}, {"tally": tally}, players="ABC", rules=rules) == [0, 4, 3]


@pytest.mark.parametrize(
    ("contract", "options", "cause"),
    [
        (tricks(HEARTS | {"cards": []}), {}, "list of cards is empty"),
        (tricks(HEARTS | {"cards": ["H1"]}), {}, "“H1” is not a card"),
        (tricks(HEARTS | {"cards": ["B7", "B8"]}), {"players": "ABC"}, "taken out"),
        (tricks(HEARTS | {"trick": 1}), {}, "either “cards” or “trick”"),
        (tricks(EVERY | {"trick": 9}), {}, "“trick” must be one of"),
        (tricks(HEARTS | {"points": 1.5}), {}, "whole number"),
        (tricks(HEARTS | {"key": "Hearts"}), {}, "can't be a key"),
        (tricks(HEARTS, HEARTS), {}, "given twice"),
        (tricks(), {}, "from 1 to 8"),
        (tricks(KING, all={"taker": 0, "others": 1}), {}, "more than one card or trick"),
        (tricks(EVERY, no_lead={"cards": ["H*"], "until": "broken"}), {}, "No card counts"),
        (tricks(HEARTS, wraps=True), {}, "Unknown key “wraps”"),
        ({"play": "poker"}, {}, "“play” must be one of"),
        ({"play": "runs", "out": -1}, {"rules": {"settlement": "kassza"}}, "kassza"),
        ({"play": "free"}, {"rules": {"settlement": "kassza"}}, "kassza"),
        ({"key": "own"}, {}, "No built-in contract"),
    ],
)
def test_a_contract_that_makes_no_sense_is_refused_by_its_key(contract, options, cause):
    said = refusal(contract, **options)
    assert "“own” in the rulebook" in said and cause in said


@pytest.mark.parametrize(
    ("book", "cause"),
    [
        ({"limit": {"points": 0}}, "from 1"),
        ({"limit": {"points": 9, "from": 10, "only": "hearts"}}, "at most the limit"),
        ({"limit": {"points": 9, "from": 5}}, "“only” is missing"),
        ({"limit": {"points": 9, "from": 5, "only": "obers"}}, "none of the rulebook's own"),
        ({"contracts": []}, "from 1 to 24"),
        ({"contracts": [{"key": "obers"}] * 2}, "given twice"),
        ({"contracts": [{"key": "e", "name": "E", "play": "exam"}]}, "another contract to pick"),
        ({"contracts": [{"key": "train", "name": "T", "play": "free"}]}, "key of a built-in"),
    ],
)
def test_so_is_a_book(book, cause):
    assert cause in refusal(tricks(HEARTS), **book)


def test_case_and_stray_spaces_make_the_same_book():
    sloppy = tricks(HEARTS | {"cards": [" h*"]}) | {"play": "Tricks ", "name": " Own"}
    assert scored(sloppy).rules == scored(tricks(HEARTS)).rules


@quick(60)
@given(st.integers(), st.sampled_from(["ABC", "ABCD"]))
def test_under_any_rulebook_all_depths_agree_and_chips_sum_to_zero(seed, players):
    random, seats = Random(seed), tuple(players)
    rules = invented(random)
    standing = ledger.opening(seats, rules)
    for key in rules.book.contracts:
        lines = [ledger.settle(standing, x) for x in at_every_depth(rules, key, seats, random)]
        assert all(line.settlement == lines[0].settlement for line in lines)
        assert not lines[-1].progress.infractions
        standing = lines[0].after
        assert sum(standing.balances.values()) + standing.pot == 0 <= standing.pot
