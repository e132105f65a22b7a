"""The deck's file, the icons, and which picture stands for what."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

from companion.rules.cards import DECK, SUITS
from companion.rules.context import RoundContext
from companion.rules.entries import Round
from companion.rules.house import CUSTOM, rules_of
from companion.settings import ASSETS
from companion.web.common import pictures
from tests.support.rulebooks import invented

DECK_FILE, ICONS_FILE = (ASSETS / "static" / name for name in ("deck.svg", "icons.svg"))
BUILT_IN = [rules_of("slovak", {}), rules_of("hungarian", {"lorum_play_on": True})]
CONTRACTS = {key: each for rules in BUILT_IN for key, each in rules.book.contracts.items()}


def symbols(path):
    return {each.get("id") for each in ElementTree.parse(path).findall("{*}symbol")}


def shown(picture):
    return " ".join(layer.symbol for layer in picture)


def test_the_deck_is_one_small_file_with_every_card_and_suit():
    assert DECK_FILE.stat().st_size <= 25_000
    assert symbols(DECK_FILE) >= {*DECK, *SUITS}


@pytest.mark.parametrize("path", [DECK_FILE, ICONS_FILE])
def test_a_file_has_only_what_works_from_another_page_under_the_policy(path):
    text = path.read_text("utf-8")
    ids = re.findall(r' id="([^"]+)"', text)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#?([^"]+)"', text)) <= set(ids)
    assert not re.search(r"style|url\(|<text|<image|Gradient|clipPath", text)


def test_every_icon_that_a_template_names_is_drawn():
    text = "".join(each.read_text("utf-8") for each in (ASSETS / "templates").rglob("*.html"))
    named = {"play", "back-space", *re.findall(r"""\bicon\(["']([\w-]+)["']\)""", text)}
    assert named <= symbols(ICONS_FILE)


def test_every_contract_and_question_has_a_picture_that_is_drawn():
    drawn, seats = symbols(DECK_FILE), ("p1", "p2", "p3", "p4")
    for rules in [*BUILT_IN, *(invented(Random(seed)) for seed in range(40))]:
        for key, contract in rules.book.contracts.items():
            context = RoundContext(Round(contract=key, forehand="p1", seats=seats), rules)
            keys = [each.key for each in contract.questions(context)]
            asked = [pictures.question(contract, each) for each in keys]
            for picture in (pictures.emblem(contract), *asked):
                assert picture
                assert set(shown(picture).split()) <= drawn


def test_no_two_built_in_contracts_share_an_emblem():
    assert len({pictures.emblem(each) for each in CONTRACTS.values()}) == len(CONTRACTS) == 15


@pytest.mark.parametrize(
    ("contract", "key", "expected"),
    [
        ("regular", "leaf_ober", "LO"),
        ("regular", "hearts", "H"),
        ("small", "made", "small"),
        ("big", "made", "big"),
        ("obers", "obers", "HO LO AO BO"),
        ("fifth_trick", "taker", "trick digit-5"),
        ("first_last", "last", "trick last"),
        ("red_king", "taker", "HK"),
        ("red_king", "trick", "trick which"),
        ("quartel", "left", "left"),
        ("lorum", "passes", "passes"),
    ],
)
def test_a_question_shows_what_it_asks_about(contract, key, expected):
    assert shown(pictures.question(CONTRACTS[contract], key)) == expected


@pytest.mark.parametrize(
    ("what", "expected"),
    [
        ({"cards": ["B*", "L*"]}, "L B"),
        ({"cards": ["AU", "LO"]}, "LO AU"),
        ({"trick": 3}, "trick digit-3"),
        ({"trick": "every"}, "tricks"),
    ],
)
def test_a_tables_own_count_is_drawn_from_its_clause_whatever_its_key(what, expected):
    counts = [{"key": "passes", "points": 1, **what}]
    book = {"contracts": [{"key": "own", "name": "Own", "play": "tricks", "counts": counts}]}
    contract = rules_of(CUSTOM, {}, book).book.contract("own")
    assert shown(pictures.question(contract, "passes")) == expected
    assert shown(pictures.emblem(contract)) == expected


def test_the_macros_draw_one_decorative_picture(app):
    with app.test_request_context():
        macros = app.jinja_env.get_template("common/pictures.html").module
        emblem = macros.emblem(CONTRACTS["train"])
        asked = macros.of_question(CONTRACTS["regular"], "acorn_ober")
    start = '<svg class="picture" aria-hidden="true" viewBox="0 0 48 48">'
    for html, symbol in ((emblem, "train"), (asked, "AO")):
        assert re.fullmatch(rf'{start}<use href="/static/deck.svg\?v=\w+#{symbol}"/></svg>', html)
