"""A table's own contracts, through every form and pad."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.accounts import ledger
from companion.rules.cards import PASS
from companion.wording.languages import LANGUAGES
from tests.evening.memory import InMemory
from tests.support.client import NAMES, Client, Table
from tests.support.records import quick
from tests.support.rulebooks import at_every_depth, invented
from tests.web.common.test_every_page import check_markup


def table_under(client, rules, size):
    log = InMemory("custom", size, rulebook=rules.description, rules=rules.spelt_out()).log
    return Table(client, "/s/" + client.app.extensions["evenings"].create(log))


def typed(form, round_):
    """The tally, as the form asks it."""
    fields = {"doubled": ["", *round_.doubled]} if "doubled" in form.choices else {}
    for key, answer in round_.tally.items():
        name = next((x for x in (f"own_{key}", key) if x in form.choices), None)
        if isinstance(answer, dict):
            stem = f"own_{key}" if f"own_{key}-a" in form.choices else key
            counts = {f"{stem}-{p}": answer.get(p, 0) for p in round_.seats}
            fields |= {name: n for name, n in counts.items() if name in form.choices}
        elif isinstance(answer, tuple):
            fields |= {
                f"{key}-{n}": p for n, p in enumerate(answer) if f"{key}-{n}" in form.choices
            }
        elif name:
            fields[name] = str(answer) if str(answer) in form.choices[name] else "2"
    return form.fill(fields)


def tap_in(table, round_):
    """Until the round saves itself, which may be before the last card."""
    page, rounds = table.get("?by=tricks" if round_.tricks else "?by=cards"), table.evening.numbers
    for key in round_.doubled:
        page = page.press(f"double={key}")
    for step in round_.tricks or round_.plays:
        if round_.tricks:
            form = page.form(f"winner={step.winner}")
            ticks = [card for card in step.cards if card in form.choices.get("cards", ())]
            form.values.setlist("cards", ticks)
        elif "wanted" in page.response.text and step[1] != PASS:
            form = page.form(f"holder={step[0]}")
        else:
            form = page.form(f"card={step[1]}")
            form.fill({name: step[0] for name in form.choices if name.startswith("laid-by-")})
        page = form.send()
        assert page.status == 200, page.said
        if table.evening.numbers != rounds:
            return


def enter(table, round_):
    if round_.lead:
        table.do("/lead", buyer=round_.lead.buyer, price=round_.lead.price)
    if round_.tally is None:
        tap_in(table, round_)
    else:
        page = typed(table.get("?by=tally").form(), round_).send()
        assert page.status == 200, page.said


@pytest.mark.thorough
@quick(4)
@given(seed=st.integers(), size=st.sampled_from([3, 4]))
def test_any_rulebook_is_entered_at_any_depth_and_every_page_opens(client, seed, size):
    random = Random(seed)
    rules = invented(random)
    table = table_under(client, rules, size)
    for key, contract in rules.book.contracts.items():
        due, before = table.evening.in_play.round, table.evening.standing
        depths = at_every_depth(rules, key, due.seats, random, due.forehand)
        round_ = random.choice(depths if contract.mechanic.has_card_pad else depths[:1])
        enter(table, round_)
        assert table.evening.standing == ledger.settle(before, round_).after
        last = table.round(table.evening.round_count)
        unchanged = table.get(f"{last}/correct").press("Show")
        assert unchanged.said == "That would change nothing."
        for code in LANGUAGES:
            for below in ("", last, f"{last}/correct"):
                page = Table(Client(client.app), table.path).get(f"{below}?lang={code}")
                assert page.status == 200
                check_markup(page)
    for code in LANGUAGES:
        for below in ("/sheet", "/summary", "/history", "/rules", "/schedule", "/people/a"):
            page = Table(Client(client.app), table.path).get(f"{below}?lang={code}")
            check_markup(page)
            assert page.status == 200 and "<own_" not in page.response.text
    copy = client.table_from(table.get("/record.json").response.data)
    assert (copy.evening.standing, copy.evening.plan) == (
        table.evening.standing,
        table.evening.plan,
    )


def with_book(client, *contracts, **more):
    book = {"name": "Thursdays", "contracts": list(contracts), **more}
    record = {"format": 1, "game": "custom", "players": NAMES[:4], "rulebook": book, "rounds": []}
    return client.table_from(json.dumps(record).encode())


KINGS = {
    "key": "kings",
    "name": "Králi",
    "play": "tricks",
    "counts": [{"key": "k", "cards": ["*K"], "points": 2}],
    "must_discard": ["*K"],
}


def test_the_rules_page_states_this_tables_list_and_numbers(client):
    page = with_book(client, {"key": "obers"}, KINGS, limit={"points": 50}).get("/rules")
    assert (page.heading, page.texts("#the-contents a")[2:4]) == (
        "Thursdays",
        ["1. No Obers", "2. Králi"],
    )
    for sentence in (
        "Kings: 2 points for each one taken.",
        "throw one of these if you have any: Kings.",
        "The game is over when a total is above 50.",
    ):
        assert sentence in page.text
    assert "Quartel" not in page.text


def test_a_wrong_total_is_named_without_its_key(client):
    page = with_book(client, KINGS).get().press("Save", {f"own_k-p{n}": 2 for n in range(1, 5)})
    assert page.said == "“Králi” adds up to 8, but the deck has 4."


def test_the_referee_names_a_kept_card(client):
    page = with_book(client, KINGS).tap("cards", "card", "L7 B7 L8 L9 H7 H8 HK")
    assert "Béla kept a card that had to be thrown in trick 1" in page.text


@pytest.mark.parametrize("chosen", ["", "kings"])
def test_an_exam_may_say_what_was_picked(client, chosen):
    table = with_book(client, {"key": "exam", "name": "Skúška", "play": "exam"}, KINGS)
    table.do("", passed="False", chosen=chosen)
    assert table.points[:4] == [8, 0, 0, 0]
    assert ("Contract picked Králi" in table.get(table.round(1)).text) == bool(chosen)
