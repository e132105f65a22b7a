"""Any round can be corrected to any other result, and keeps what still applies."""

import json
from random import Random
from secrets import token_hex

import pytest

from companion.rules.cards import HEARTS
from companion.rules.context import RoundContext
from companion.rules.entries import MIDDLE, Foul, Lead, Round
from companion.rules.house import HouseRules
from companion.rules.judge import examine, follow_plays
from companion.rules.simulate import play_at_random
from tests.support import records
from tests.support.client import ANNAS_BIG, NAMES, NOBODY_CLEAN, counts, regular
from tests.support.records import CONTRACTS, PLAYERS, A, B, C, D, played, tricks

EVERY = [(game, key) for game in CONTRACTS for key in CONTRACTS[game]]
ANNA_HAS_ALL = regular((8, 0, 0, 0), "p1", "p1")
BELA_HAS_ONE = tricks("a:H7,H8,H9,HX a:HU,HO,HK b:HA a:LO,AO a a a a")


def table_with(client, game, *rounds, **head):
    unique = {"title": token_hex()}  # The same file again would lead to the session it made.
    return client.table_from(
        json.dumps(records.record(game, *rounds, meta=unique, **head)).encode()
    )


def round_of(table, number=1):
    return table.evening.round(list(table.evening.numbers)[number - 1])


def correct(table, fields=(), **more):
    preview = table.do(table.round(1) + "/correct", "Show", fields, **more)
    return preview.press("Confirm")


def at_every_depth(game, key, rules, seed):
    """One deal as a record's round, by tally, by cards and, if it has them, by tricks."""
    bidder = {"bidder": B} if CONTRACTS[game][key].has_bidder else {}
    context = RoundContext(Round(contract=key, forehand=A, seats=PLAYERS, **bidder), rules)
    context = RoundContext(play_at_random(context, Random(seed)), rules)
    depths = [{"tally": examine(context).tally}, {"plays": context.round.plays}]
    if won := getattr(follow_plays(context), "tricks", None):
        depths.append({"tricks": [{"winner": t.winner, "cards": t.cards} for t in won]})
    return [played(key, **bidder, **depth) for depth in depths]


@pytest.mark.parametrize(("game", "key"), EVERY)
def test_every_contract_at_every_depth_takes_another_result(client, game, key):
    rules = HouseRules(game)
    wrong = table_with(client, game, *at_every_depth(game, key, rules, 0))
    others = [at_every_depth(game, key, rules, seed)[0] for seed in range(1, 30)]
    if key == "big":  # Random play never makes one.
        others = [records.bid(key, B, made=True)]
    old = next(iter(wrong.evening.lines.values())).change
    right = next(
        table
        for table in (table_with(client, game, other) for other in others)
        if next(iter(table.evening.lines.values())).change != old
    )
    answers = right.get(right.round(1) + "/correct").form("Show").values.to_dict()
    answers = {
        name: answers[name] for name in answers.keys() - {"key", "seen", "turn", "drawn-for"}
    }
    expected = next(iter(right.evening.lines.values())).settlement.outcome
    for number, entry in enumerate(wrong.evening.numbers, 1):
        wrong.do(wrong.round(number) + "/correct", "Show", answers).press("Confirm")
        line = wrong.evening.lines[entry]
        assert line.settlement.outcome == expected
        assert line.entry.tally.keys() <= round_of(right).tally.keys()
    assert next(iter(wrong.evening.lines.values())).after == right.evening.standing


def test_a_round_by_tricks_becomes_a_sweep_and_back(client):
    table = table_with(client, "slovak", played("regular", tricks=BELA_HAS_ONE))
    editor = table.get(table.round(1) + "/correct")
    assert "With all 20: every trick too?" in editor.texts("legend")
    assert editor.texts(".sometimes") == []
    asked = editor.press("Show", ANNA_HAS_ALL)
    assert asked.said == "Still to enter: With all 20: every trick too?"
    asked.press("Show", all_tricks="True").press("Confirm")
    assert table.chips == [30, -10, -10, -10, 0]
    correct(table, NOBODY_CLEAN)
    assert table.chips == [-3, -8, -5, -4, 20]


def test_a_sweep_without_all_the_cards_is_refused_and_not_ignored(table):
    table.save(NOBODY_CLEAN)
    page = table.get(table.round(1) + "/correct").press("Show", all_tricks="True")
    assert page.said == "Who wins every trick also has every heart and both Obers."


def test_another_bidder_keeps_the_tricks_that_still_fit(client):
    table = table_with(client, "slovak", played("big", bidder=A, tricks=tricks("b")))
    correct(table, bidder="p3")
    assert [trick.winner for trick in round_of(table).tricks] == ["p2"]
    correct(table, bidder="p2")
    assert (round_of(table).tricks, round_of(table).tally) == (None, {"made": False})


def test_another_dealer_keeps_the_calls_and_the_tricks_of_the_cards(client):
    calls = [[A, "pass"], [B, "big"], [C, "small"], [D, "pass"]]
    cards = records.plays("b:H7 c:HA d:H8 a:H9")
    table = table_with(client, "slovak", played("big", bidder=B, bids=calls, plays=cards))
    correct(table, dealer="p2")
    assert round_of(table).bids == (("p3", "small"), ("p4", "pass"), ("p1", "pass"), ("p2", "big"))
    assert len(round_of(table).plays) == 4
    correct(table, bidder="p1")
    assert (round_of(table).bids, round_of(table).plays) == (None, None)
    assert round_of(table).tricks[0].cards == ("H7", "HA", "H8", "H9")


def test_a_newcomer_takes_over_what_was_typed_and_recorded(client):
    round_ = played("regular", seats=list(PLAYERS), tricks=BELA_HAS_ONE, foul={"by": B})
    table = table_with(client, "slovak", round_, players=list(NAMES[:5]))
    editor = table.get(table.round(1) + "/correct")
    editor.press("Change", {"seat-1": "p5"}).press("Show").press("Confirm")
    assert (round_of(table).foul, round_of(table).tricks[2].winner) == (Foul("p5"), "p5")
    editor = table.get(table.round(1) + "/correct").form("Change")
    typed = editor.fill({"seat-1": "p2", "hearts-p5": 2, "hearts-p1": 6}, leaf_ober="p5").send()
    values = typed.form("Show").values
    assert (values["hearts-p2"], values["leaf_ober"], values["foul"]) == ("2", "p2", "p2")


def test_other_players_keep_a_challenges_note_even_if_a_seat_is_shared(client):
    table = client.start(NAMES[:5])
    table.save(ANNAS_BIG)
    page = table.get(table.round(1) + "/correct")
    page = page.press("Change", {"seat-3": "p1"}, note="Emil played", player="p4", made="False")
    assert page.said == "Every seat needs a player of its own."
    page.press("Change", {"seat-3": "p5"}).press("We don't agree")
    (raised,) = table.evening.open_challenges()
    assert (raised.note, raised.player) == ("Emil played", "p4")
    assert (raised.version.seats[3], raised.version.tally) == ("p5", {"made": False})


def test_another_contract_keeps_the_tricks_and_the_sold_lead(client):
    hearts = sorted(HEARTS)
    won = tricks(f"a:{','.join(hearts[:4])} b:{','.join(hearts[4:])} a a c c c c")
    lead = {"buyer": B, "price": 2}
    table = table_with(client, "hungarian", played("no_hearts", tricks=won, lead=lead))
    editor = table.get(table.round(1) + "/correct").press("Change", {"as": "no_tricks"})
    editor.press("Show").press("Confirm")
    assert table.points == [1, 3, 4, 0]
    assert (len(round_of(table).tricks), round_of(table).lead) == (8, Lead("p2", 2))


def test_an_adjustment_can_be_corrected(table):
    table.do("/adjust", p1=5, p2=-5, reason="A dropped chip")
    editor = table.get(f"/rounds/{table.evening.order[0]}/correct")
    assert editor.press("Show").said == "That would change nothing."
    assert "void it" in editor.press("Show", p1="", p2="0").said
    editor.press("Show", p2="", p3=-5).press("Confirm")
    assert table.chips == [5, 0, -5, 0, 0]
    assert table.evening.slots[table.evening.order[0]].entry.reason == "A dropped chip"


def test_a_middle_trick_is_stored_as_such_and_travels_as_a_number(client, hungarian):
    hungarian.do("/schedule", "next=red_king:0").press("Save", taker="p2")
    assert round_of(hungarian).tally["trick"] == MIDDLE
    assert "In which trick 2 to 7" in hungarian.get(hungarian.round(1)).text
    data = hungarian.get("/record.json").response.data
    document = json.loads(data)
    assert document["rounds"][0]["tally"] == {"taker": B, "trick": 2}
    assert round_of(client.table_from(data)) == round_of(hungarian)
    document["rounds"][0]["tally"]["trick"] = MIDDLE
    assert "“trick”" in records.refusal(document)


def test_an_older_trick_2_is_not_a_change(client):
    table = table_with(client, "hungarian", records.tallied("red_king", taker=B, trick=2))
    assert table.get(table.round(1) + "/correct").press("Show").said == "That would change nothing."


def test_a_price_without_its_buyer_is_asked_about(hungarian):
    hungarian.save(counts("hearts", 8, 0, 0, 0))
    page = hungarian.get(hungarian.round(1) + "/correct").press("Show", price=3)
    assert page.said == "Still to enter: Lead bought"
    page.press("Show", buyer="p2").press("Confirm")
    correct(hungarian, buyer="")
    assert round_of(hungarian).lead is None
