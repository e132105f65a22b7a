"""18 players over three sittings, with a latecomer, a dispute and a correction."""

from collections import defaultdict
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.groups.test_a_clubs_night import scanned

pytestmark = pytest.mark.thorough
MEMBERS = [f"Hráč{letter}" for letter in "ABCDEFGHIJKLMNOPQ"]


def by_hand(sittings):
    """Place, name and total, from each sitting's chips."""
    names = {name for each in sittings for name in each}
    total = {name: sum(each.get(name, 0) for each in sittings) for name in names}
    key = {x: (any(x not in s for s in sittings), -total[x], -sittings[-1][x]) for x in names}
    return {(1 + sum(key[y] < key[x] for y in names), x, total[x]) for x in names}


def on_board(phone):
    rows = [row.split() for row in phone.texts("#ranking tbody tr")]
    return {(int(row[0]), row[1], int(row[-1])) for row in rows}


def bid(scorer, chips, names, random):
    """One round at a table, and what the rules say that it pays."""
    seat, (contract, stake) = (
        random.randrange(len(names)),
        random.choice([("small", 10), ("big", 20)]),
    )
    made = random.random() < 0.6
    scorer.pick(contract=contract, bidder=f"p{seat + 1}", made=made)
    scorer.save()
    for name in names:
        chips[name] += (stake if made else -stake) * (len(names) - 1 if name == names[seat] else -1)


def test_the_board_matches_a_calculation_made_apart_from_the_app(phone, new_phone):
    phone.page.goto("/new-group")
    phone.fill(name="Village", members="\n".join(MEMBERS))
    phone.press("Create a group")
    phone.follow("Tournament")
    phone("[data-everyone]").click()
    phone.fill(sittings=3, rounds=1)
    phone.press("Draw the tables")
    phone.press("Start all tables")
    codes = [scanned(each) for each in phone(".code svg").all()]
    phone.follow("The board")
    scorer, random, sittings = new_phone(), Random(4), []

    for number in (1, 2, 3):
        sittings.append(chips := defaultdict(int))
        if number == 2:
            phone.follow("Someone came late")
            phone.fill(guests="Zuzka", seating="anew")
            phone.press("Draw the tables")
            phone.press("Start all tables")
        elif number == 3:
            phone.press("Seat sitting 3, by the standings")
        if number == 2:  # With 18, there is a fifth table.
            phone.follow("Tables and QR codes")
            again = [scanned(each) for each in phone(".code svg").all()]
            assert again[: len(codes)] == codes
            codes = again
            phone.follow("The board")
        for table, code in enumerate(codes):
            scorer.page.goto(code)
            scorer.arrived().shows("h1", "Round 1 of 1")
            names = scorer.texts(".seat:not(.benched) .who")
            chips.update(dict.fromkeys(scorer.texts(".benched .who"), 0))  # Of five, one waits.
            if (number, table) == (2, 0):
                disputed, argued = scorer.session, names
                scorer.pick(contract="big", bidder="p1", made=True)
                scorer.save()
            else:
                bid(scorer, chips, names, random)
            scorer.shows("#asked", "The rounds of this sitting are played.")
            scorer.shows("h1", ["Round 1 of 1"])
            with scorer.page.expect_navigation():
                scorer.tap("[data-act=close]")
        expect(phone(".progress li span", has_text="Finished")).to_have_count(len(codes))
        phone.page.reload()  # A tap on what has only just moved is held back.
        if number == 2:
            scorer.session = disputed
            scorer.open_round(1)
            scorer.follow("Fix this round")
            scorer.pick(made=False)
            scorer.press("We don't agree yet")
            phone.shows(".progress mark", ["A round is disputed"])
            case = scorer.page.url
            phone.page.reload()

    phone.shows("#sitting h2", "Provisional")
    scorer.page.goto(case)
    scorer.press("Use the other version")
    scorer.press("Confirm")
    sittings[1] |= dict.fromkeys(argued, 20) | {argued[0]: -20 * (len(argued) - 1)}
    phone.shows("#sitting h2", "Sitting 3 of 3 · Final")
    assert len(on_board(phone)) == 18
    assert on_board(phone) == by_hand(sittings)
    phone.page.reload()
    with phone.page.expect_download() as download:
        phone("[data-picture]").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    winners = sum(place == 1 for place, *_ in by_hand(sittings))  # The draw can make it a tie.
    expect(phone("#result li.first")).to_have_count(winners)
