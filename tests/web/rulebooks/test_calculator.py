"""The calculator with three people, and with a set-up that changes."""

from tests.support.client import ANNA_CLEAN, counts


def test_three_people_need_no_fourth_name(client):
    page = client.get("/calculator").press("Enter the result", {"name-4": ""}, people=3)
    page = page.press("Calculate", counts("hearts", 0, 2, 6), leaf_ober="p3", acorn_ober="p2")
    assert page.texts(".changes li") == ["A +20", "B −6", "C −14"]


def test_four_people_need_a_fourth_name_and_keep_their_result_meanwhile(client):
    page = client.get("/calculator").press("Enter the result").press("Calculate", ANNA_CLEAN)
    page = page.press("Change", {"name-4": ""})
    assert page.said == "Still to enter: Player 4"
    page = page.press("Enter the result", {"name-4": "Dóra"})
    assert page.texts(".changes li")[-1] == "Dóra −8"


def test_the_result_stays_when_the_pot_changes(client):
    page = client.get("/calculator").press("Enter the result").press("Calculate", ANNA_CLEAN)
    assert page.press("Change", pot=15).texts(".headline") == ["A takes the pot of 35"]


def test_going_down_to_three_people_asks_only_for_what_the_fourth_had(client):
    page = client.get("/calculator").press("Enter the result").press("Calculate", ANNA_CLEAN)
    page = page.press("Change", people=3)
    assert (page.said, page.texts(".headline")) == ("", [])
    assert page.press("Calculate", leaf_ober="p3").texts(".headline") == ["A takes the pot of 20"]


def test_an_address_with_the_result_alone_opens(client):
    page = client.get("/calculator?step=result&contract=big&bidder=p2&made=True")
    assert page.texts(".headline") == ["B makes the big, +60"]
