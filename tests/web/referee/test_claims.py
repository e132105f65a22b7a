"""A claim is judged only at a position that can be, and is kept with its round."""

import pytest

from companion.evening import events as e
from companion.evening.commands.claims import Claim
from companion.evening.reports.claims import saved_claim
from companion.rules.entries import Trick
from companion.rules.referee.claims import judge_claim
from companion.store.running import Runner
from tests.evening.memory import InMemory
from tests.web.referee.test_referee import REVOKE, bid, hands, suit

SURE_SMALL = hands("HA HK", "L7 B7", "L8 B8", "L9 B9")
# Béla leads a heart, and Anna can duck it unless she must beat it.
HANGS_ON_MUST_BEAT = hands("H7 HA", "H9 L7", "B7 B8", "A7 A8")


def held(*cards):
    return {player: tuple(each.split()) for player, each in zip("abcd", cards, strict=False)}


def test_after_its_first_trick_a_small_is_led_by_an_opponent(table):
    bid(table, "small")
    page = table.get("/claim")
    assert page.form("Judge").choices["leader"] == ["p2", "p3", "p4"]
    verdict = page.press("Judge", SURE_SMALL)
    assert verdict.texts(".headline") == ["Sure"]
    verdict.press()
    assert table.chips == [30, -10, -10, -10, 0]


@pytest.mark.parametrize(
    ("contract", "winners", "claim", "code"),
    [
        ("small", "", Claim(held("HA", "L7", "L8", "L9"), "a"), "small_leader"),
        ("big", "", Claim(held("HA", "L7", "L8", "L9"), "b"), "big_leader"),
        ("small", "bc", Claim(held("HA", "L7", "L8", "L9"), "c"), "hand_size"),
        ("small", "bbbbbbc", Claim(held("HA", "L7", "L8", "L9"), "b"), "other_leader"),
        ("big", "", Claim(held("HA", "L7", "L8")), "hand_size"),
        ("big", "", Claim(held("HA", "HA", "L8", "L9")), "card_twice"),
        ("big", "", Claim(held("L7", "L8", "B7 B8", "A7 A8"), "a", ("HK", "HA")), "claim_decided"),
        (
            "small",
            "",
            Claim(held("L7", "H8 L8", "B7 B8", "A7"), "d", ("H7", "HA")),
            "claim_decided",
        ),
        (
            "big",
            "",
            Claim(held("L7", "H8", "B7 B8", "A7 A8"), "a", ("HK", "LA")),
            "claim_after_revoke",
        ),
    ],
)
def test_an_impossible_position_gets_no_verdict(contract, winners, claim, code):
    table = InMemory()
    table.tap(contract=contract, bidder="a", tricks=tuple(map(Trick, winners)) or None)
    assert table.refuses(claim) == code


def test_a_small_cannot_have_survived_a_first_trick_of_four_suits(table):
    bid(table, "small")
    sevens_gone = hands(*(suit(key, "89XUOKA") for key in "HLAB"))
    said = table.get("/claim").press("Judge", sevens_gone).said
    assert said.startswith("The first trick would have been: VII of hearts, VII of leaves,")
    followed = sevens_gone | {"hand-p1": [*suit("H", "9XUOKA").split(), "L7"]}
    assert table.do("/claim", "Judge", followed).texts(".headline") != []


def test_a_claim_is_held_against_the_cards_recorded_and_shown():
    table = InMemory()
    table.tap(contract="big", bidder="a", plays=(("a", "HA"),), unplayed={"b": ("L7",)})
    assert table.refuses(Claim(held("HA"))) == "card_twice"
    assert table.refuses(Claim(held("L7"))) == "claim_against_shown"


def test_a_claim_waits_for_the_ruling_on_a_revoke(table):
    bid(table, "big")
    table.tap("cards", "card", REVOKE)
    page = table.get("/claim")
    assert page.press("Judge").said.startswith("Béla broke a rule")


def test_the_last_hand_is_promised_and_inferred_only_where_it_is_determined(table):
    bid(table, "big")
    three = hands(suit("H", "789XUOK"), suit("L"), suit("A"))
    verdict = table.get("/claim").press("Judge", three | {"table-1": "HA"})
    assert verdict.texts(".position .hand")[3] == "Dóra B7 B8 B9 BX BU BO BK BA"
    page = table.tap("tricks", "winner", "p1 p1 p1 p1 p1 p1").follow("Judge a claim")
    assert "inferred" not in page.text
    assert "leave one hand out" not in page.text
    refused = page.press("Judge", hands("HA HK", "L7 L8", "B7 B8"))
    assert refused.said == "Cards ticked for Dóra: 0, but that hand must hold 2."


def test_a_saved_claim_keeps_its_position_and_line_through_export(table, client):
    bid(table, "small")
    position = HANGS_ON_MUST_BEAT | {"hand-p2": ["L7"], "table-1": "H9"}
    table.do("/claim", "Judge", position).press()
    copy = client.table_from(table.get("/record.json").response.data)
    for each in (table, copy):
        page = each.get(each.round(1))
        assert page.texts(".verdict h2") == ["Beatable"]
        assert page.texts(".position h3") == ["The cards at the claim · Béla leads"]
        assert page.texts(".position .trick li") == ["H9 Béla Led"]
        assert page.texts(".position .hand")[:2] == ["Anna H7 HA", "Béla L7"]
        assert page.texts(".verdict .trick li")[::3] == ["H9 Béla Led", "HA Anna"]


def verdict_and_chips(table):
    return table.get(table.round(1)).texts(".verdict h2")[0], table.chips[0]


def test_the_payment_follows_the_verdict_when_the_rules_are_corrected(table):
    bid(table, "small")
    table.do("/claim", "Judge", HANGS_ON_MUST_BEAT).press()
    assert verdict_and_chips(table) == ("Beatable", -30)
    table.do("/house-rules?since=start", small_must_beat="False").press("Confirm")
    assert verdict_and_chips(table) == ("Made with best play", 30)
    table.get().press("Undo")
    assert verdict_and_chips(table) == ("Beatable", -30)


def test_the_payment_follows_the_verdict_when_a_rule_is_back_dated_and_voided(table):
    bid(table, "small")
    table.do("/claim", "Judge", HANGS_ON_MUST_BEAT).press()
    since = table.evening.order[0]
    table.do("/house-rules", small_must_beat="False", since=since).press("Confirm")
    assert verdict_and_chips(table) == ("Made with best play", 30)
    table.do(f"/rounds/{table.evening.order[0]}", "Void").press("Confirm")
    assert verdict_and_chips(table) == ("Beatable", -30)


@pytest.mark.parametrize("correction", [{"made": "False"}, {"bidder": "p2"}])
def test_a_claim_gives_no_verdict_once_its_round_is_corrected(table, correction):
    bid(table, "small")
    table.do("/claim", "Judge", SURE_SMALL).press()
    page = table.do(table.round(1) + "/correct", "Show", correction).press("Confirm")
    assert "This claim doesn't decide the round" in page.texts(".verdict")[0]
    assert page.texts(".position .hand")[0] == "Anna HK HA"


def test_a_stored_claim_at_an_impossible_position_opens_without_a_verdict():
    table = InMemory()
    entry = table.play(contract="small", bidder="a", tally={"made": False})
    position = held("HA HK", "L7 B7", "L8 B8", "L9 B9")
    table.do(e.ClaimJudged(id=entry, hands=position, leader="a", trick=()))
    claim = saved_claim(table.evening, entry)
    assert (claim.verdict, claim.problem.details["cause"].code) == (None, "small_leader")
    assert table.balances == [-30, 10, 10, 10]


def test_the_verdict_can_be_reloaded_and_is_saved_once(table):
    bid(table, "small")
    verdict = table.do("/claim", "Judge", SURE_SMALL)
    table.client.get(verdict.url).press()
    assert table.client.get(verdict.url).said == "This has been entered already."
    verdict.press()
    assert table.chips == [30, -10, -10, -10, 0]


def test_the_search_is_over_before_the_lock_is_taken(table, monkeypatch):
    bid(table, "small")
    verdict, run, searches = table.do("/claim", "Judge", SURE_SMALL), Runner.run, []

    def counted(*args):
        before = judge_claim.cache_info().misses
        outcome = run(*args)
        searches.append(judge_claim.cache_info().misses - before)
        return outcome

    judge_claim.cache_clear()
    monkeypatch.setattr(Runner, "run", counted)
    verdict.press()
    assert searches == [0]


@pytest.mark.parametrize("turns", [1, 2])
def test_a_restored_claim_is_paid_under_the_rules_that_it_comes_back_to(table, turns):
    bid(table, "small")
    table.do("/claim", "Judge", HANGS_ON_MUST_BEAT).press()
    first = table.round(1)
    if turns == 2:
        table.do("/house-rules?since=start", small_must_beat="False").press("Confirm")
    table.do(first + "/correct", "Void").press("Confirm")
    table.do("/house-rules?since=start", small_must_beat=str(turns == 2)).press("Confirm")
    table.do(first, "Restore").press("Confirm")
    expected = ("Beatable", -30) if turns == 2 else ("Made with best play", 30)
    assert verdict_and_chips(table) == expected


@pytest.mark.parametrize("by_challenge", [False, True])
def test_restoring_a_round_leaves_the_result_that_overruled_its_claim(table, by_challenge):
    bid(table, "small")
    table.do("/claim", "Judge", SURE_SMALL).press()
    first = table.round(1)
    if by_challenge:
        case = table.do(f"{first}/correct", "We don't agree", made="False", player="p2", note="No")
        case.press("Use the other").press("Confirm")
    else:
        table.do(f"{first}/correct", "Show", made="False").press("Confirm")
    table.do(first + "/correct", "Void").press("Confirm").press("Restore").press("Confirm")
    assert table.chips[0] == -30


def test_the_line_of_a_claim_that_is_paid_as_made_is_introduced_as_a_losing_one(table):
    table.do("/house-rules?since=start", small_must_beat="False").press("Confirm")
    bid(table, "small")
    verdict = table.do("/claim", "Judge", HANGS_ON_MUST_BEAT)
    assert verdict.texts(".verdict p")[0].endswith("This play would lose:")
    assert verdict.texts(".verdict .trick li")[-1] == "HA Anna"
