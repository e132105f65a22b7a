"""The rulebook editor, without JavaScript."""

import json
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.web.rulebooks.packing import pack, unpack
from tests.support.records import EXAMPLES
from tests.support.rulebooks import invented
from tests.web.common.test_every_page import check_markup

KINGS = {
    "key": "kings",
    "name": "Kings",
    "play": "tricks",
    "counts": [{"key": "kings", "cards": ["*K"], "points": 2}],
}
SMALL = {"contracts": [{"key": "no_hearts"}, KINGS]}
LORA = json.loads((EXAMPLES / "rulebook-lora-100.json").read_bytes())["rulebook"]


def editing(client, book=SMALL):
    return client.get(f"/rulebook/edit?book={pack(book)}")


def book_of(page):
    return unpack(parse_qs(urlsplit(page.url).query)["book"][0])


def keys_of(page):
    return [each["key"] for each in book_of(page)["contracts"]]


def new(page, play):
    return page.press("do=open:add").press(f"do=open:new-{play}")


def beside(page, name):
    """The fault that is shown in the smallest part of the page that holds that field."""
    holders = [
        node
        for node in page.root.all("form")[0].walk()
        if node.all(".error") and any(each.attrs.get("name") == name for each in node.walk())
    ]
    names = {each.attrs.get("name") for each in holders[-1].walk()}
    assert page.status == 422 and names <= {name, None, "do"}, names
    return holders[-1].all(".error")[0].text


def test_a_contract_with_every_clause(client):
    fields = {
        "name": " Všetko <zlé> ",
        "note": "Ours",
        "place": "0",
        "cards-0": ["H*", "LO"],
        "points-0": "+2",
        "double-0": "on",
        "name-0": "Reds",
        "kind-1": "trick",
        "trick-1": "last",
        "points-1": "−3",
        "kind-4": "cards",
        "cards-4": ["*K"],
        "all": "on",
        "taker": "-8",
        "others": "0",
        "must_beat": "on",
        "first_trick": ["*O"],
        "no_lead": ["H*"],
        "until": "3",
        "must_discard": ["HK"],
    }
    page = new(editing(client), "tricks").press("do=save", fields)
    check_markup(page)
    assert book_of(page)["contracts"][0] == {
        "key": "vsetko_zle",
        "name": "Všetko <zlé>",
        "note": "Ours",
        "play": "tricks",
        "counts": [
            {
                "key": "hearts_lo",
                "name": "Reds",
                "cards": ["H*", "LO"],
                "points": 2,
                "may_double": True,
            },
            {"key": "trick_last", "trick": "last", "points": -3},
            {"key": "kings", "cards": ["*K"], "points": 1},
        ],
        "all": {"taker": -8, "others": 0},
        "must_beat": True,
        "first_trick": ["*O"],
        "no_lead": {"cards": ["H*"], "until": 3},
        "must_discard": ["HK"],
    }


@pytest.mark.parametrize(
    ("play", "options"),
    [
        ("runs", {"wraps": True, "card": 2, "out": -4, "takes_pot": True}),
        ("domino", {"start": "X", "layout": "both_ways", "several": True, "pass": 0}),
        ("exam", {"fail": 16, "pass": -2}),
        ("free", {"total": 8}),
    ],
)
def test_the_other_kinds_of_play(client, play, options):
    typed = {key: "on" if value is True else value for key, value in options.items()}
    page = new(editing(client), play).press("do=save", typed, name="Lórum")
    # Its name would give it a built-in contract's key.
    expected = {"key": "lorum_2", "name": "Lórum", "play": play, **options}
    assert book_of(page)["contracts"][-1] == expected


def test_the_list_is_added_to_reordered_and_shortened(client):
    page = editing(client).press("do=open:add").press("do=add:lorum")
    page = page.press("do=open:add").press("do=add:train")
    assert keys_of(page) == ["no_hearts", "kings", "train", "lorum"]
    page = page.press("do=up:train", name="Thursdays").press("do=down:no_hearts")
    assert keys_of(page) == ["train", "no_hearts", "kings", "lorum"]
    removing = page.form("do=remove:kings")
    assert keys_of(removing.send()) == keys_of(removing.send()) == ["train", "no_hearts", "lorum"]
    assert book_of(removing.send())["name"] == "Thursdays"


@pytest.mark.parametrize("seed", range(4))
def test_saving_every_form_untouched_keeps_the_book(client, seed):
    book = invented(Random(seed)).description if seed else json.loads(json.dumps(LORA))
    for node in (book, *book["contracts"], *book["contracts"][0].get("counts", ())):
        node |= {"meta": {"from": ["Kladno", None]}, "note": "As Dad played"}
    page = editing(client, book)
    for each in book["contracts"]:
        page = page.press(f"do=open:contract-{each['key']}").press("do=save")
    assert book_of(page) == book


def test_renaming_keeps_the_keys(client):
    page = editing(client).press("do=open:contract-kings").press("do=save", name="Králi")
    page = page.press("do=open:contract-no_hearts").press("do=save", name="Červené")
    renamed = [{"key": "no_hearts", "name": "Červené"}, KINGS | {"name": "Králi"}]
    assert book_of(page) == {"contracts": renamed}


@pytest.mark.parametrize(
    ("fields", "name", "said"),
    [
        ({"cards-0": [""]}, "cards-0", "Tap at least one card"),
        ({"kind-0": ""}, "kind-0", "Something must count"),
        ({"cards-0": ["HK"], "all": "on"}, "all", "more than one card or trick"),
        ({"kind-0": "trick", "no_lead": ["H*"], "until": "broken"}, "until", "would never end"),
        ({"until": "3"}, "no_lead", "Tap the cards that the ban is for"),
        ({"name": "no HEARTS"}, "name", "Another contract has this name"),
        ({"name": "x" * 81}, "name", "at most 80 characters"),
    ],
)
def test_nonsense_is_refused_beside_its_field(client, fields, name, said):
    form = editing(client).press("do=open:contract-kings").form("do=save")
    page = form.fill(fields, note="Kept").send()
    assert said in beside(page, name)
    assert page.form("do=save").values["note"] == "Kept"


def test_points_must_be_whole_unless_they_are_switched_off(client):
    page = editing(client).press("do=open:contract-kings").press("do=save", {"points-0": "1,5"})
    assert "a whole number" in page.texts(".slot .error")[0]
    assert book_of(page.press("do=save", {"points-0": "2", "taker": "?"})) == SMALL


def test_the_limit(client):
    limit = {"points": 50, "exactly": -10, "from": 60, "only": "kings"}
    page = editing(client).press("do=open:", limit, limited="on")
    assert "above the limit" in beside(page, "from")
    page = page.press("do=open:", {"from": "40"})
    assert book_of(page)["limit"] == limit | {"from": 40}
    assert "Change the limit first" in page.press("do=remove:kings").texts(".error")[0]
    assert book_of(page.press("do=open:", limited="")) == SMALL


def test_the_last_contract_stays(client):
    page = editing(client, {"contracts": [KINGS]}).press("do=remove:kings")
    assert page.texts(".error") == ["A rulebook needs at least one contract. Add another first."]


def test_the_rule_is_said_while_editing(client):
    form = new(editing(client), "tricks").form("do=").fill({"cards-0": ["*A"], "points-0": 3})
    said = "Aces: 3 points for each one taken."
    assert form.send().texts("#rule") == [said]
    assert form.send(headers={"HX-Request": "true"}).text == said


def test_a_book_too_long_for_an_address_travels_in_the_forms(client):
    book = SMALL | {"meta": Random(1).randbytes(45_000).hex()}
    page = client.post("/rulebook/edit", {"book": pack(book)}).press("do=open:contract-kings")
    page = page.press("do=save", name="Králi").press("do=finish")
    sent_on = page.form("Next")
    assert "book=" not in page.url and urlsplit(sent_on.url).path == "/new"
    assert unpack(sent_on.values["book"])["meta"] == book["meta"]


def test_finishing_leads_to_start_also_for_a_group(client, table):
    group = table.do("/group", name="Thursdays").path
    for editor, start in (("", "/new"), (group, f"{group}/new")):
        page = client.get(f"{editor}/rulebook/edit?book={pack(SMALL)}").press("do=finish")
        assert (page.path, book_of(page)) == (start, SMALL)


def test_it_starts_from_any_points_game_that_this_phone_knows(client):
    own = {f"own-{place}": "" if place else "train" for place in range(8)}
    client.start(game="hungarian", list="own", **own)
    client.upload((EXAMPLES / "rulebook-lora-100.json").read_bytes().replace(b"to 100", b"doma"))
    offered = client.get("/rulebook/edit")
    assert keys_of(offered.follow("Our own list"))[3:] == ["train", "lorum"]
    assert len(keys_of(offered.follow("All twelve"))) == 12
    assert book_of(offered.follow("Lóra doma"))["limit"] == LORA["limit"]
    assert keys_of(offered.follow("Czech"))[-1] == "maturita"


def test_a_finished_book_stays_on_the_shelf_and_has_its_link(client):
    start = editing(client).press("do=finish", name="Ours")
    assert start.follow("Pass it on by a link").heading == "Ours"
    assert "Ours" in client.get("/rulebook?lang=sk").text


def test_an_automatic_name_follows_its_cards_and_a_typed_one_stays(client):
    def recounted(book):
        page = editing(client, book).press("do=open:contract-kings")
        return book_of(page.press("do=save", {"cards-0": ["*A"]}))["contracts"][-1]["name"]

    assert recounted(SMALL) == "Aces"
    assert recounted({"contracts": [KINGS | {"name": "Ours"}]}) == "Ours"
