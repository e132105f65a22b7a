"""Three at the table, and a forehand who chooses."""

from tests.support.client import NAMES, counts

TAKE_OUT = "Take out: VII of bells and VIII of bells"


def choosing(client, size=3):
    return client.start(NAMES[:size], game="hungarian", order="chosen", list="six")


def test_selling_the_lead_does_not_choose_for_forehand(client):
    table = choosing(client)
    page = table.do("/lead", buyer="p2", price=2)
    page.press("contract=no_tricks").press("Save", counts("tricks", 10, 0, 0))
    assert table.points[:3] == [8, 2, 0]


def test_the_cards_to_take_out_are_named_before_the_choice(client):
    assert TAKE_OUT in choosing(client).get().text


def test_a_new_dealer_keeps_every_turn(client):
    table = choosing(client)
    table.do("", "contract=no_tricks").press("Save", counts("tricks", 10, 0, 0))
    table.do("", "contract=no_tricks")
    table.do("/dealer", dealer="p3")
    assert table.evening.in_play.round.forehand == "p1"
    assert "no_tricks" not in table.evening.choices
    assert len(set(table.evening.plan)) == 18


def test_undo_brings_the_choice_back(client):
    table = choosing(client)
    assert "What does Anna choose?" in table.do("", "contract=no_tricks").press("Undo").text


def test_a_tally_for_another_choice_is_not_saved(client):
    table = choosing(client)
    stale = table.do("", "contract=no_tricks").form().fill(counts("tricks", 10, 0, 0))
    table.on_another_phone().do("?choose=1", "contract=obers")
    assert stale.send().status != 200
    assert table.evening.round_count == 0


def test_the_table_changes_its_size_both_ways(client):
    table = client.start(game="hungarian")
    table.save(counts("hearts", 8, 0, 0, 0))
    assert TAKE_OUT in table.do("/people/p4/leave", "Dóra").client.get(table.path).text
    table.save(counts("obers", 4, 0, 0))
    table.do("/people/join", name="Emil")
    assert "Put back: VII of bells and VIII of bells" in table.get().text
    table.save(counts("tricks", 8, 0, 0))
    assert "Put back" not in table.get().text
    assert table.points[0] == 24


def test_the_rules_of_the_contracts_hold_for_three(client):
    rules = client.start(NAMES[:3], game="hungarian", list="full").get("/rules").text
    assert [each for each in ("Eight tricks", "2 to 7", "three are out") if each in rules] == []
