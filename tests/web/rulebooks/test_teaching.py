"""The rules page's worked round, and the practice round."""

import re
from random import Random

import pytest

from companion.rules.house import HouseRules, own_rules
from companion.rules.rulebook.shipped import SHIPPED
from companion.web.rulebooks.packing import pack
from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NAMES, counts
from tests.support.rulebooks import invented


def numbers(page, selector):
    return [int(text.replace("−", "-")) for text in page.texts(selector)]


def book_page(client, *contracts, **more):
    return client.get("/rulebook?book=" + pack({"name": "Ours", "contracts": contracts, **more}))


def kings(points):
    counted = [{"key": "kings", "cards": ["*K"], "points": points}]
    return {"key": "kings", "name": "Kings", "play": "tricks", "counts": counted}


def test_the_slovak_example_pays_what_its_cards_count(client):
    page = client.get("/rules/slovak")
    assert page.texts("h2")[:3] == [
        "Stay clean: take none of these",
        "An example round",
        "Contents",
    ]
    worth = {"LO": 8, "AO": 4}
    held = [
        sum(worth.get(use.attrs["href"][-2:], 1) for use in haul.all("use"))
        for haul in page.root.all("#an-example .haul")
    ]
    assert sum(held) == 20
    assert numbers(page, "#an-example .hauls b") == held
    assert numbers(page, ".gains b") == [-count or 20 for count in held]


@pytest.mark.parametrize("points", [3, -5])
def test_a_tables_own_book_scores_its_example(client, points):
    page = book_page(client, {"key": "lorum"}, kings(points))
    scored = [points * len(haul.all("use")) for haul in page.root.all("#an-example .haul")]
    assert sum(scored) == 4 * points
    assert numbers(page, "#an-example .hauls b") == scored
    assert numbers(page, ".gains b") == [4 * points - 4 * each for each in scored]


def test_a_game_of_one_contract_opens_with_what_that_counts(client):
    page = book_page(client, kings(-2), limit={"points": 50})
    assert page.texts(".aims li") == ["Kings −2 each"]
    assert page.texts("#the-aim p") == ["The game is over when a total is above 50."]


def test_a_book_without_tricks_shows_its_cards_and_one_without_cards_has_no_example(client):
    assert "The first cards" in book_page(client, {"key": "lorum"}).text
    page = book_page(client, {"key": "any", "name": "Any", "play": "free"})
    assert page.status == 200
    assert "An example round" not in page.text


@pytest.mark.parametrize("game", ["slovak", "hungarian"])
def test_the_contents_lead_to_every_contract_and_section(client, game):
    page = client.get(f"/rules/{game}")
    anchors = {link.attrs["href"][1:] for link in page.root.all("#the-contents a")}
    assert anchors >= set(HouseRules(game).book.contracts)
    assert anchors <= {node.attrs.get("id") for node in page.root.walk()}


def test_the_fouls_rule_names_only_contracts_that_are_played(client):
    assert "costs more here: Red King (32) and All bad (32)" in client.get("/rules/hungarian").text
    assert "costs more here: Red King (32)†" in client.start(game="hungarian").get("/rules").text
    text = book_page(client, kings(1)).text
    assert "For a foul the offender alone scores 8" in text
    assert not re.search("All bad|Red King|costs more", text)


@pytest.mark.parametrize("language", ["en", "sk", "hu", "de"])
def test_shipped_books_write_a_minus_sign(client, language):
    texts = [client.get(f"/rulebook?book={pack(x)}&lang={language}").text for x in SHIPPED.values()]
    assert any("−20" in text for text in texts)
    assert not [found for text in texts for found in re.findall(r".{20}\s-\d+", text)]


def test_practice_says_who_pays_what_and_why_and_stores_nothing(client):
    page = client.get("/").follow("Try a practice round").press("Save", ANNA_CLEAN)
    assert page.texts(".caption") == ["Anna takes the pot of 20"]
    assert page.texts(".due")[0] == "takes 20"
    assert "When one player is clean" in page.texts("#why")[0]
    assert page.follow("Undo").press("Save").texts(".due") == page.texts(".due")
    assert page.follow("Try another round").press("Save").status == 422
    assert client.get("/").texts("#welcome")


def test_practice_plays_by_the_tables_house_rules_and_size(client):
    rules = client.start(NAMES[:3], big_stake="35").get("/rules")
    page = rules.follow("Try a practice round").press("Save", ANNAS_BIG)
    assert page.texts(".due") == ["takes 70", "pays 35", "pays 35"]
    assert not [link for link in page.links() if link.startswith("/s/")]


def test_practice_refuses_a_wrong_count_and_keeps_it(client):
    page = client.get("/practice?game=hungarian").press("Save", counts("hearts", 1, 1, 1, 1))
    assert page.status == 422
    assert "8" in page.texts(".problem")[0]
    assert page.press("Save", counts("hearts", 5)).texts(".caption") == [
        "Points: Anna 5, Béla 1, Cyril 1, Dóra 1"
    ]


@pytest.mark.parametrize("query", ["game=poker", "as=nothing", "people=9", "book=x", "big_stake=0"])
def test_practice_refuses_a_wrong_address(client, query):
    assert 400 <= client.get(f"/practice?{query}").status < 500


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(1, 30))]
)
def test_any_book_has_a_rules_page_and_each_contract_can_be_practised(client, seed):
    book = invented(Random(seed)).description
    assert client.get(f"/rulebook?book={pack(book)}").status == 200
    for key in own_rules(book).book.contracts:
        page = client.get(f"/practice?book={pack(book)}&as={key}")
        assert page.status == 200
        assert page.root.all("#save")


def test_every_contract_opens_with_an_example_and_only_the_rules_in_force(client):
    usual = client.get("/rules/hungarian")
    assert [len(each.all(".example")) for each in usual.root.all(".rule")] == [1] * 12
    assert sum(numbers(usual, "#no_hearts .hauls b")) == 8
    other = client.start(game="hungarian", lorum_play_on="True", pass_points="0").get("/rules")
    said = [page.texts("#lorum")[0] for page in (usual, other)]
    assert [("until one is left" in x, "Each pass in" in x) for x in said] == [
        (False, True),
        (True, False),
    ]
