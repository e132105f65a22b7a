"""An evening of each game, entered in every way on two phones, from Start to the last payment.

What is expected is worked out here from the rules, without the app's code.
"""

import re

import pytest

from tests.support.records import PLAYERS

pytestmark = pytest.mark.thorough
SIX = ["no_hearts", "obers", "no_tricks", "first_last", "red_king", "lorum"]
# Each player holds one suit, so the leader takes every trick, and in Lórum is first out.
SUIT_EACH = [suit + rank for rank in "789XUOKA" for suit in "HLAB"]


def signed(numbers):
    return " ".join(f"{number:+}" if number else "0" for number in numbers)


def record_by(phone, way):
    phone.settle()
    phone.follow(way.title())


def tricks(phone, text):
    """`"p1:H7,LO p2"`: each trick is its winner and the cards that count."""
    record_by(phone, "tricks")
    for trick in text.split():
        winner, _, cards = trick.partition(":")
        phone.each("cards", cards.replace(",", " "))
        phone.pick(winner=winner)
        phone.settle()
    phone.follow("Play")


def cards(phone, codes):
    record_by(phone, "cards")
    phone.each("card", " ".join(codes))
    phone.settle()
    phone.follow("Play")


def correct(phone, number, **answers):
    phone.open_round(number)
    phone.fix_in_full()
    phone.fill(**answers)
    phone.press("Show what changes")
    phone.press("Confirm")


def pay_up(phone, balances):
    """The payments give everyone their balance, and can all be marked as paid."""
    moved = dict.fromkeys(PLAYERS, 0)
    for payment in phone.payments():
        payer, payee, chips = re.match(r"(\w+) → (\w+) (\d+) chip", payment).groups()
        moved[payer] -= int(chips)
        moved[payee] += int(chips)
    assert list(moved.values()) == balances
    for _ in phone.payments():
        phone.tick()
    assert phone.payments() == []


def test_a_slovak_evening(anna, bela):
    chips = [0, 0, 0, 0]

    def moved(*changes):
        chips[:] = [held + change for held, change in zip(chips, changes, strict=True)]
        for phone in (anna, bela):
            phone.stands_at(signed(chips), -sum(chips))

    anna.regular("p2", "p4", 3, 0, 5)
    anna.save()
    moved(-3, -8, -5, -4)  # Nobody is clean.
    tricks(bela, "p1:H7,H8,LO p2:H9,HX,HU,AO p4 p4 p4 p4 p4 p3")
    moved(-10, -7, -3, 20 + 20)  # Dóra is, and takes both rounds' pot.
    anna.pick(contract="big", bidder="p2")
    cards(anna, SUIT_EACH)
    moved(-20, 60, -20, -20)
    bela.pick(contract="small", bidder="p3", made=True)
    bela.save()
    moved(-10, -10, 30, -10)
    anna.tap("#undo button")
    moved(10, 10, -30, 10)
    anna.shows("h1", "Small: Cyril")  # The bid stands, and its answer is back.
    anna.tap("#back")
    tricks(anna, "p1 p2 p3")
    moved(10, 10, -30, 10)
    bela.regular("p1", "p2", 1, 2, 2)
    bela.save()
    moved(-9, -6, -2, -3)

    correct(anna, 1, acorn_ober="p1")  # Anna pays 4 more and Dóra 4 less, and the pots are hers.
    anna.go()
    moved(-4, 0, 0, 4)
    bela.go("/summary").press("End the evening")
    pay_up(bela, [held + 20 // 4 for held in chips])


def test_a_hungarian_evening_of_two_series(new_phone, phone):
    phones = [phone.start(game="hungarian", list="six", series=2), new_phone().join(phone)]
    points = [0, 0, 0, 0]

    def scored(*changes):
        points[:] = [held + change for held, change in zip(points, changes, strict=True)]
        phone.stands_at(" ".join(map(str, points)))

    def by_tally(contract, series):
        """Other people pay in each series. A count that the rest settle is not asked for."""

        def turned(*counts):
            return counts[series:] + counts[:series]

        one, other = f"p{series + 1}", f"p{series // 2 + 1}"
        takers = [[seat == each for seat in ("p1", "p2", "p3", "p4")] for each in (one, other)]
        if contract == "first_last":
            phone.pick(first=one, last=other)
            due = [4 * first + 4 * last for first, last in zip(*takers, strict=True)]
        elif contract == "red_king":
            phone.pick(taker=other, trick=1)
            due = [16 * takes for takes in takers[1]]
        elif contract == "lorum":
            left = turned(0, 1, 2, 4)
            phone.each("passer", f"{other} {other}")
            phone.count(*(left if 0 in left[:3] else left[:3]))
            due = [held + 2 * passed for held, passed in zip(left, takers[1], strict=True)]
        else:
            counts = turned(1, 1, 1, 1) if contract == "obers" else turned(1, 4, 1, 2)
            phone.count(*counts[:3])
            due = [count * (2 if contract == "obers" else 1) for count in counts]
        phone.save()
        return due

    for number, contract in enumerate(SIX * 2, 1):
        series = (number - 1) // 6
        phone = phones[series]
        phone.shows("h1", [f"Round {number} of 12"])
        if number == 3:  # Anna sells the lead to Cyril for 3.
            phone.follow("Sell the lead")
            phone.fill(buyer="p3", price=3)
            phone.press("Save")
            cards(phone, SUIT_EACH)
            scored(-3, 0, 3 + 8, 0)
        elif number == 8:
            tricks(phone, "p1:HO p2 p4:LO,AO p2 p2 p2 p2 p3")
            scored(2, 0, 2, 4)
        elif number == 11:
            tricks(phone, "p1 p2 p4:HK")
            scored(0, 0, 0, 8)
        elif number == 12:  # Béla starts.
            cards(phone, SUIT_EACH[:29])
            scored(1, 0, 1, 1)
        else:
            due = by_tally(contract, series)
            scored(*due)
            if number == 7:
                phone.tap("#undo button")
                scored(*(-each for each in due))
                phone.tap("#afresh")  # Its answers are back on the seats.
                scored(*by_tally(contract, 0))

    correct(phone, 4, last="p2")  # It had been given to Anna.
    phone = phones[0]
    scored(-4, 4, 0, 0)
    phone.press("End the evening")
    pay_up(phone, [sum(points) - 4 * own for own in points])
