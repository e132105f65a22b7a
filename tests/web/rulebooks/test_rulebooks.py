"""Rulebooks at Start, passed on, in groups and in the calculator."""

import json
import zlib
from base64 import urlsafe_b64encode
from io import BytesIO
from random import Random
from urllib.parse import urlsplit

import pytest

from companion.rules.games import game_key
from companion.rules.house import own_rules
from companion.rules.refusal import Refusal
from companion.rules.rulebook.shipped import SHIPPED
from companion.web.rulebooks.packing import pack, unpack
from companion.web.rulebooks.shelf import offer_key
from tests.support.client import NAMES, Client, Table, counts
from tests.support.records import EXAMPLES
from tests.web.clubs import Club

KINGS_TO_ANNA = counts("own_kings", 3, 1, 0, 0)


def kings(points=2, name="Hungarian <Kings>", cards=("*K",), **more):
    count = {"key": "kings", "cards": list(cards), "points": points}
    contract = {"key": "kings", "name": "Králi", "play": "tricks", "counts": [count]}
    return {"name": name, "contracts": [contract], **more}


def start(page, people=4, **fields):
    seats = {f"name-{n}": name for n, name in enumerate(NAMES[:people], 1)}
    form = page.form("Start").fill(seats, dealer=people, play_for="chips", **fields)
    form.values["another"] = "1"
    return form.send()


def played_in(club, book):
    table = Table(club.client, start(club.get(f"/new?book={pack(book)}")).path)
    table.save(KINGS_TO_ANNA)
    table.close()
    return table


def offered(page):
    return [each.children[0].strip() for each in page.root.all(".games .choice span")]


def leagues(club):
    return [each.children[0].strip() for each in club.get().root.all(".league h2")]


def test_a_link_cut_anywhere_is_refused():
    packed = pack(SHIPPED["czech-lora"])
    assert unpack(packed) == SHIPPED["czech-lora"]
    for text in (*(packed[:end] for end in range(len(packed))), "ž"):
        with pytest.raises(Refusal, match="rulebook_link_cut"):
            unpack(text)


def test_a_link_unpacks_to_a_bounded_size(client):
    huge = urlsafe_b64encode(zlib.compress(b" " * 2_000_000)).decode()
    assert "at most 100000 characters" in client.get(f"/rulebook?book={huge}").text


def test_start_offers_each_book_once(client):
    usual = ["Slovak", "Hungarian", "Lóra to 100", "Czech Lóra", "Nine games"]
    client.table_from((EXAMPLES / "rulebook-czech-lora.json").read_bytes())
    for _ in range(2):
        start(client.get(f"/new?book={pack(kings())}"))
    assert offered(client.get("/new")) == [*usual, "Hungarian <Kings>"]
    assert offered(Client(client.app).get("/new")) == usual


def test_a_book_is_asked_only_what_bears_on_it_at_the_start_and_later(client):
    page = client.get(f"/new?book={pack(SHIPPED['czech-lora'])}")
    idle = {"settlement", "train", "take_all", "pass_points", "list"}
    assert idle.isdisjoint(page.form("Start").choices)
    table = Table(client, start(page).path)
    assert set(table.get("/house-rules").form().choices) & {*idle, "foul_points"} == {"foul_points"}
    assert "train" not in table.get("/history").text


def test_a_book_passed_on_brings_its_order_and_length(client):
    table = Table(
        client, start(client.get(f"/new?book={pack(kings())}"), order="chosen", series=2).path
    )
    link = table.get("/rules").follow("Download, pass on").url
    stranger = Client(client.app)
    theirs = Table(stranger, start(stranger.get(link).follow("Start with")).path).evening
    assert (theirs.start.schedule.order, theirs.start.schedule.series) == ("chosen", 2)
    assert game_key(theirs.rules) == game_key(table.evening.rules)


def test_another_game_brings_its_own_order(client):
    book = kings(order="chosen")
    form = client.get(f"/new?book={pack(book)}&game=hungarian").form("Start")
    form = form.fill(game=offer_key(own_rules(book))).redrawn("Start")
    assert form.values["order"] == "chosen"


def test_the_shipped_books_speak_the_phones_language(client):
    text = client.get("/rulebook?lang=de").text
    assert "Neun Spiele" in text and "Könige" in text and "Kings" not in text


@pytest.mark.parametrize(
    ("book", "fields", "said"),
    [
        (
            {"contracts": [*kings(-2)["contracts"], {"key": "lorum"}]},
            {"settlement": "kassza"},
            "“Králi” can give negative points",
        ),
        (kings(cards=["B7", "B8"]), {"people": 3}, "“Králi” counts cards that are all taken out"),
    ],
)
def test_a_book_that_does_not_suit_the_table_is_refused_by_name(client, book, fields, said):
    assert start(client.get(f"/new?book={pack(book)}"), **fields).said.startswith(said)


def test_a_watcher_passes_a_book_on_without_the_session(client):
    table = Table(client, start(client.get(f"/new?book={pack(kings())}")).path)
    watcher = table.watched()
    page = watcher.get("/rules").follow("Download, pass on")
    assert watcher.token not in page.response.text
    assert unpack(urlsplit(page.texts("textarea")[0]).query.removeprefix("book=")) == kings()
    file = page.follow("Download the file").response.data
    assert json.loads(file) == kings()
    assert client.upload(file).heading == "Hungarian <Kings>"
    sheet = Club(client).get("/import").press("Show", sheet=(BytesIO(file), "book.json"))
    assert sheet.said.startswith("This is a rulebook")


def test_a_book_too_long_for_a_link_is_downloaded_and_played(client):
    book = kings(meta={"noise": Random(1).randbytes(45_000).hex()})
    page = client.upload(json.dumps(book).encode())
    assert "too long for a link" in page.text
    assert json.loads(page.press("Download the file").response.data) == book
    table = Table(client, start(page.press("Start with")).path)
    assert table.evening.rules.description == book
    assert table.get("/rules").press("Download, pass on").heading == "Hungarian <Kings>"


def test_books_that_play_alike_are_one_game():
    def key(book):
        return game_key(own_rules(book))

    respelt = kings(name="Other", cards=["BK", "AK", "LK", "HK"], note="New")
    respelt["contracts"][0] |= {"key": "other", "must_beat": False}
    assert key(respelt) == key(kings()) == "custom-1740b12b0090"  # Groups have it stored.
    assert len({key(kings()), key(kings(3)), key(kings(limit={"points": 9}))}) == 3


def test_a_group_keeps_books_apart_and_its_results_import_again(client):
    club, other = Club(client), Club(client)
    for points in (2, 3, 2):
        played_in(club, kings(points))
    names = ["Hungarian <Kings>", "Hungarian <Kings> (2)"]
    assert leagues(club) == names
    tabs = [club.get().follow(f"in chips · {name} ›").heading for name in names]
    assert tabs == [f"Running tab · {name}" for name in names]
    results = club.get("/results.csv").response.data
    own, preview = (
        each.get("/import").press("Show", sheet=(BytesIO(results), "results.csv"))
        for each in (club, other)
    )
    assert "Nothing new" in own.text
    assert names[0] in preview.text
    preview.press("Import")
    assert leagues(other) == names
    assert other.get("/results.csv").response.data == results


def test_a_group_goes_on_with_its_book_and_outlives_its_session(client):
    club = Club(client)
    table = played_in(club, kings())
    stranger = Client(client.app)
    form = stranger.get(f"{club.path}/new").form("Start")
    assert form.values["game"] == offer_key(own_rules(kings()))
    again = table.get("/summary").press("Deal again")
    assert Table(client, again.path).evening.rules.description == kings()
    for each in (table, Table(client, again.path)):
        each.do("/delete", "Delete")
    assert "Hungarian <Kings>" in offered(stranger.get(f"{club.path}/night"))


def test_a_book_kept_beforehand_takes_past_evenings_and_sheets(client):
    club = Club(client)
    keep = client.get(f"/rulebook?book={pack(kings())}")
    assert "Králi" not in keep.press("Fridays").press("Forget it").text
    forget = client.get(keep.url).press("Fridays").form("Forget it")
    cells = "Date;Game;Anna;Béla\n2025-01-02;hungarian <kings>;5;3"
    club.get("/import").press("Show", cells=cells).press("Import")
    results = {f"result-{club.ids[name]}": 4 for name in NAMES[:2]}
    club.get("/past/add").press("Save", results, date="2025-01-09")
    assert (leagues(club), len(club.open()[1].past)) == (["Hungarian <Kings>"], 2)
    assert "so it stays" in forget.send().text


def test_a_club_night_checks_its_smallest_table(client):
    club = Club(client, NAMES[:7])
    form = club.get(f"/night?book={pack(kings(cards=['B7', 'B8']))}").form("Draw")
    assert "when three play" in form.fill(came=form.choices["came"]).send().said
    tables = form.fill(removed="sevens").send().press("Start all")
    assert "Hungarian <Kings> ·" in tables.text
    assert [each.rules.book.name for each in club.open()[1].evenings.values()] == 2 * [
        "Hungarian <Kings>"
    ]


def test_the_calculator_takes_the_totals_before_a_round(client):
    page = client.get(f"/rulebook?book={pack(SHIPPED['lora-100'])}").follow("Payout calculator")
    page = page.press("Enter the result", {"before-1": 95, "before-2": 93}, people=3)
    tally = counts("own_hearts", 5, 0, 3) | {"own_leaf_ober": "p2", "own_acorn_ober": "p3"}
    page = page.press("Calculate", tally)
    # A lands on 100 exactly, and B is past 90, where an Ober counts no more.
    assert page.texts(".changes li") == ["A −15 points", "C 7 points"]


@pytest.mark.parametrize("stem", SHIPPED)
def test_every_shipped_contract_opens_in_the_calculator(client, stem):
    page = client.get(f"/rulebook?book={pack(SHIPPED[stem])}")
    assert ", after " in page.text
    for contract in SHIPPED[stem]["contracts"]:
        tally = page.follow("Payout").press("Enter", {"as": contract["key"]}, people=3)
        assert (tally.said, tally.texts("h2")[0]) == ("", contract["name"])
