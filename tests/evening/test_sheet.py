"""Putting the sheet right, disputing it, and the round in progress."""

from dataclasses import replace

import pytest

from companion.evening import drafting
from companion.evening import events as e
from companion.evening.commands.rulings import Rule
from companion.evening.commands.taps import AddCard, TakeBack
from companion.evening.reports.story import Peak, statement, story_of
from companion.evening.sample import sample_evening
from companion.rules.entries import Adjustment, RuleChange, Trick
from companion.rules.refusal import Refusal
from tests.evening.memory import D_IS_CLEAN, NOBODY_CLEAN, InMemory, big


@pytest.fixture
def table():
    """Round r1 feeds the pot, and Dóra wins it in r2."""
    table = InMemory()
    table.play(**NOBODY_CLEAN)
    table.play(**D_IS_CLEAN)
    return table


def version(table, entry_id, **keys):
    return replace(table.evening.slots[entry_id].entry, **keys)


def test_a_correction_moves_later_pots_and_keeps_the_old_value(table):
    assert (table.balances, table.evening.pot_sources("r2")) == ([-11, -16, -9, 36], [("r1", 20)])
    table.do(e.Corrected(id="r1", entry=version(table, "r1", **big("a"))))
    assert (table.balances, table.evening.pot_sources("r2")) == ([52, -28, -24, 0], [])
    assert [h.event.entry.contract for h in table.evening.slots["r1"].history] == ["regular", "big"]


def test_void_and_restore(table):
    table.do(e.Voided(id="r1"))
    assert (table.balances, table.evening.numbers) == ([-8, -8, -4, 20], {"r2": 1})
    assert table.due().forehand == "c"
    assert "already" in table.refusal(e.Voided(id="r1"))
    assert "is void" in table.refusal(e.Corrected(id="r1", entry=version(table, "r1")))
    table.do(e.Restored(id="r1"))
    assert (table.balances, table.evening.numbers) == ([-11, -16, -9, 36], {"r1": 1, "r2": 2})


def test_undo_gives_the_deal_back_and_is_only_for_the_latest_round(table):
    assert "saved since" in table.refusal(e.Voided(id="r1", undo=True))
    table.do(e.Voided(id="r2", undo=True))
    assert (table.due().forehand, table.evening.standing.pot) == ("b", 20)
    table.do(e.Restored(id="r2"))
    assert (table.due().forehand, table.evening.standing.pot) == ("c", 0)


def test_a_round_being_recorded_stops_an_undo_and_survives_a_void(table):
    table.tap(tricks=(Trick("a"),))
    assert "being recorded" in table.refusal(e.Voided(id="r2", undo=True))
    table.do(e.Voided(id="r2"))
    assert (table.due().forehand, table.due().tricks) == ("c", (Trick("a"),))


def test_a_forgotten_round_feeds_the_pot_and_leaves_the_deal(table):
    forgotten = table.enter(version(table, "r1"), before="r2")
    assert list(table.evening.numbers) == ["r1", forgotten, "r2"]
    assert (table.balances, table.due().forehand) == ([-14, -24, -14, 52], "c")


def test_new_stakes_hold_from_now_and_corrected_ones_from_the_start():
    table = InMemory()
    table.play(**big("a"))
    table.enter(RuleChange({"big_stake": 1}))
    table.play(**big("a"))
    assert table.balances[0] == 63
    table.do(e.RulesCorrected(rules={"big_stake": 100}))
    assert table.balances[0] == 303


def test_a_change_that_breaks_a_later_entry_is_refused_by_naming_it():
    table = InMemory("hungarian", rules={"settlement": "kassza"})
    table.play(contract="fifth_trick", tally={"taker": "a"})
    table.play(contract="first_last", tricks=(Trick("a"),) * 8)
    table.enter(Adjustment({"a": -16}, "forgiven"))
    short = e.RulesCorrected(rules={"first_last_short": True})
    assert table.refusal(short).startswith("Round 2 would no longer make sense: The round ended")
    assert table.refusal(e.Voided(id="r1")).startswith("The entry after round 1 would no longer")


def test_a_change_that_breaks_the_round_in_progress_is_refused():
    table = InMemory("hungarian")
    table.tap(contract="first_last", tricks=(Trick("a"),) * 3)
    change = e.Entered(id="x", entry=RuleChange({"first_last_short": True}))
    assert table.refusal(change).startswith("The round being recorded would no longer make sense")


def test_closing_shares_the_pot_until_the_session_is_reopened():
    table = InMemory(stack=50)
    table.play(**NOBODY_CLEAN)
    table.do(e.Bought(player="b", chips=10), e.Closed())
    assert (table.balances, table.evening.chips_held("b")) == ([2, -3, 0, 1], 57)
    assert "is closed" in table.refusal(e.Entered(id="x", entry=table.due(**big("a"))))
    table.do(e.Reopened())
    assert table.balances == [-3, -8, -5, -4]


def test_a_challenge_moves_no_chip_and_is_settled_once(table):
    other = version(table, "r1", **big("a"))
    table.do(e.Challenged(challenge="c1", id="r1", player="a", note="I bid", version=other))
    assert (len(table.evening.open_challenges()), table.balances[0]) == (1, -11)
    table.do(e.ChallengeSettled(challenge="c1", upheld=True), e.Corrected(id="r1", entry=other))
    assert (table.evening.open_challenges(), table.balances[0]) == ([], 52)
    assert "settled already" in table.refusal(e.ChallengeSettled(challenge="c1", upheld=False))


REFUSALS = {
    "no such round": e.Voided(id="r9"),
    "not void": e.Restored(id="r1"),
    "entered already": e.Entered(id="r1", entry=RuleChange({})),
    "same kind of entry": e.Corrected(id="r1", entry=Adjustment({}, "why")),
    "z is not one of the players": e.Challenged(challenge="c1", id="r1", player="z", note=""),
    "at most 500 characters": e.PayNoteSet(player="a", note="x" * 501),
    "Two players are called ANNA": e.Named(player="b", name="ANNA"),
    "hand back more": e.Bought(player="a", chips=-1),
    "from 3 to 8 people": e.Reseated(people=("a", "b")),
    "two seats": e.Reseated(people=("a", "b", "b")),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusal(table, cause):
    assert cause in table.refusal(REFUSALS[cause])


def tap_cards(table, cards):
    for card in cards.split():
        table.run(AddCard(e.IN_PLAY, card))


@pytest.fixture
def revoked():
    """A big that Béla broke by winning trick 2 with a heart, having played none to trick 1."""
    table = InMemory()
    table.tap(contract="big", bidder="a")
    tap_cards(table, "HK B7 H7 H8 HO HA H9 HX")
    return table


def infraction(table):
    progress = drafting.check_draft(table.evening, e.IN_PLAY, table.evening.in_play)
    (only,) = drafting.unruled(table.evening.in_play, progress)
    return only


def test_an_infraction_holds_the_round_until_the_table_lets_it_stand(revoked):
    assert not revoked.evening.numbers
    revoked.run(Rule(infraction(revoked).play, "play_on"))
    assert revoked.balances == [-60, 20, 20, 20]


def test_a_foul_keeps_its_ruling(revoked):
    revoked.run(Rule(infraction(revoked).play, "foul"))
    assert revoked.balances == [60, -60, 0, 0]
    assert revoked.evening.slots[revoked.evening.last_round_id].history[0].event.choice == "foul"


def test_a_redeal_keeps_dealer_and_contract(revoked):
    revoked.do(e.Ruled(choice="redeal"))
    assert (revoked.due().plays, revoked.due().forehand, revoked.due().contract) == (
        None,
        "a",
        "big",
    )


def test_undo_reopens_a_round_before_its_last_card():
    table = InMemory()
    table.tap(contract="small", bidder="a")
    tap_cards(table, "HA H7 H8 H9")
    assert table.balances == [-30, 10, 10, 10]
    table.do(e.Voided(id=table.evening.last_round_id, undo=True))
    table.run(TakeBack(e.IN_PLAY))
    assert table.due().plays == (("a", "HA"), ("b", "H7"))


def test_a_train_counted_by_values_is_saved_as_a_tally():
    table = InMemory("hungarian")
    draft = e.Draft(
        table.due(contract="train"), values=(11, 11, 11, 11, 10, 10, 10, 10, 4, 4, 4, 4, 3)
    )
    table.do(*drafting.advanced(table.evening, draft))
    assert table.evening.standing.points == {"a": 6, "b": 0, "c": 1, "d": 3}
    with pytest.raises(Refusal, match="no_such_value"):
        drafting.advanced(table.evening, replace(draft, values=(11,) * 5))


def test_the_story(table):
    table.play(**big("c", made=False))
    story = story_of(table.evening)
    assert (story.biggest_pot, story.swing) == (Peak(40, "r2", ("d",)), Peak(-60, "r3", ("c",)))
    assert (story.clean, story.leaf_obers, story.bids_failed) == ({"d": 1}, {"b": 2}, {"c": 1})


def test_a_statement_adds_up_to_the_balance():
    evening = sample_evening()
    for player, balance in evening.final.balances.items():
        postings = list(statement(evening, player))
        assert sum(posting.chips for posting in postings) == postings[-1].balance == balance


def test_one_round_cannot_be_changed_without_end():
    table = InMemory()
    entry = table.play(**NOBODY_CLEAN)
    table.do(*[e.Voided(id=entry), e.Restored(id=entry)] * 100)
    assert table.refusal(e.Voided(id=entry)) == "One round can be changed at most 200 times."
