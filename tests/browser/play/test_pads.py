"""The pads for tricks, cards and the train, on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests.support.eyes import layout_faults

pytestmark = pytest.mark.thorough
NAMES = ["Zsuzsanna", "Gyöngyvér", "Ľubomír", "Žofia"]
WORDY = {
    "key": "wordy",
    "name": "Wordy",
    "play": "tricks",
    "counts": [
        {"key": "hearts", "cards": ["H*"], "points": 1},
        {"key": "leaf", "cards": ["LO"], "points": 8, "may_double": True},
        {"key": "acorn", "cards": ["AO"], "points": 4, "may_double": True},
    ],
    "all": {"taker": -8, "others": 3},
    "must_beat": True,
}


@pytest.fixture
def small(new_phone):
    return new_phone(viewport={"width": 360, "height": 640})


def fits(phone):
    phone.settle()
    assert phone.overflow() == (0, 0)
    assert layout_faults(phone.page, ["phone"]) == []


def test_tricks_land_on_the_seats_and_the_keys_stay_put(small):
    small.start(NAMES).go("?by=tricks")
    keys = ["[name=winner][value=p2]", "[name=cards][value=HA]", "[name=back]"]
    before = [small.spot(key) for key in keys]
    small.each("cards", "H7 LO")
    small.each("winner", "p2 p2 p4")
    small.shows("#asked", "Who won trick 4 of 8?")
    small.shows(".took", ["2", "1"])
    small.shows_cards("#seat-p2", "H7 LO")
    expect(small(".seat.turn")).to_have_id("seat-p4")
    assert [small.spot(key) for key in keys] == before
    fits(small)


def test_a_trick_lies_on_the_felt_and_a_refusal_moves_no_card(small):
    small.start([*NAMES, "Magdaléna", "Mária"]).go("?by=cards")
    before = small.spot("[name=card][value=BA]")
    small.each("card", "L7 LK")
    small.shows("#asked", "What does Ľubomír play?")
    small.shows_cards("#seat-p2", "LK")
    fits(small)
    small("[name=card][value=L7]").evaluate("card => card.disabled = false")
    small.pick(card="L7")
    expect(small(".problem")).to_be_in_viewport()
    assert small.spot("[name=card][value=BA]") == before


def test_a_bid_is_asked_before_the_pad_and_can_be_changed(small):
    small.start(NAMES).go("?by=cards").pick(contract="big")
    expect(small("#pad")).to_be_hidden()
    small.pick(bidder="p2")
    small.shows("#asked", "What does Gyöngyvér play?")
    small.settle()
    small.pick(contract="big")
    small.pick(bidder="p4")
    small.shows("#asked", "What does Žofia play?")
    fits(small)


def test_a_wordy_contract_with_doubles_leaves_room_for_every_pad(small):
    book = {"contracts": [WORDY]}
    small.upload({"format": 1, "game": "custom", "players": NAMES, "rulebook": book, "rounds": []})
    small.go().shows("#asked", "hearts")
    for way in ("tally", "tricks", "cards"):
        fits(small.go(f"?by={way}"))
    small.each("card", "L7 LK")
    fits(small)


def test_three_players_reach_the_tenth_key(small):
    small.start(NAMES[:3], game="hungarian").move_to("no_tricks").go("?lang=de")
    fits(small)
    small.count(10)
    small.save()
    small.stands_at("10 0 0")


def test_the_train_and_the_passes_fit(small):
    small.start(NAMES, game="hungarian", list="full").move_to("lorum").go("?lang=de")
    small.pick(passer="p2")
    fits(small)
    small.tap("#back")
    small.settle()
    small.move_to("train", "total").each("value", "11 11 10")
    fits(small)
