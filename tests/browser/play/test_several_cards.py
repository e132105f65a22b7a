"""Dominoes in which a player may lay several cards."""

from playwright.sync_api import expect

from tests.support.records import PLAYERS

TENS = {"key": "tens", "name": "Tens", "play": "domino", "start": "X", "several": True}


def test_the_next_player_is_at_fault_after_a_second_card(phone):
    book = {"contracts": [TENS]}
    record = {"format": 1, "game": "custom", "players": PLAYERS, "rulebook": book, "rounds": []}
    phone.upload(record).go("?by=cards").pick(card="BX")
    phone("[name=laid-by-1][value=p1]").check()
    phone.pick(card="BU")
    expect(phone("[name=laid-by-2][value=p2]")).to_be_checked(timeout=5000)
    phone.shows_cards(".felt .layout", "BX BU")
    assert phone.overflow() == (0, 0)
