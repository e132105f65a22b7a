"""Names that run from right to left, or that hold what can't be seen."""

import json
import re
import unicodedata

import pytest

from companion.rules.names import check_new_name, isolated, visible
from companion.rules.refusal import Refusal
from tests.support.client import ANNA_CLEAN, ANNAS_BIG, regular

RIGHT_TO_LEFT = ["דוד", "שרה 2", "محمد", "\u202eسارة"]
UNSEEN = "\u200e\u200f\u2060\u202e\u2067\xad\u034f\u200d\ufe0f\u115f\u3164\uffa0\u2800\U000e0041"
SHAPED = [
    "👩\u200d❤\ufe0f\u200d👨",
    "علی\u200cرضا",
    "ශ්\u200dරී",
    "അവന്\u200d",
    "1\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
]


def record_of(names, **more):
    round_ = {"contract": "big", "forehand": names[0], "bidder": names[0], "tally": {"made": True}}
    record = {"format": 1, "game": "slovak", "players": names, "rounds": [round_], **more}
    return json.dumps(record).encode()


def loose(text):
    """The right-to-left letters and controls that lie outside any isolate."""
    outside = re.sub("\u200e\u2068[^\u2066-\u2069\u202a-\u202e]*\u2069", "", text)
    return [char for char in outside if unicodedata.bidirectional(char) in ("R", "AL", "RLO")]


@pytest.mark.parametrize("char", UNSEEN, ids=ascii)
def test_an_unseen_character_makes_no_new_name(char):
    for name, taken, code in [
        (char, [], "blank_name"),
        (f"{char}Anna", ["Anna"], "name_taken"),
        ("Anna", [f"Anna{char}"], "name_taken"),
    ]:
        with pytest.raises(Refusal) as refused:
            check_new_name(name, taken)
        assert refused.value.code == code
    assert visible(f"{char}Anna{char}") == "Anna"


def test_joiners_that_shape_a_name_survive(client):
    assert list(client.start(SHAPED).evening.names.values()) == SHAPED


def test_start_join_rename_and_the_calculator_refuse_a_pasted_twin(client, table):
    for name in ("\u200eAnna", "\u2060"):
        pages = [
            client.start_form(["Anna", name, "Cyril", "Dóra"]).send(),
            table.get("/people/join").press(name=name),
            table.get("/people/p2/rename").press(name=name),
            client.get(f"/calculator?step=setup&name-1=Anna&name-2={name}"),
        ]
        for page in pages:
            assert page.status == 422
            assert re.search("Anna" if "Anna" in name else "blank|Still to enter", page.said)


def test_a_record_keeps_names_that_could_not_be_typed(client):
    names = ["Anna", "\u200eAnna", "\u2060"]
    table = client.table_from(record_of(names))
    assert table.chips == [40, -20, -20, 0]
    assert table.get("/record.json").response.json["players"] == names


def test_only_text_that_could_reorder_a_line_is_at_fault():
    assert [isolated(each) for each in ("Ľubomír", "李 4", *SHAPED[:1])] == [
        "Ľubomír",
        "李 4",
        SHAPED[0],
    ]
    assert isolated("a\u2069\u202eד") == "\u200e\u2068aד\u2069"
    assert isolated(f"{isolated('ד')}: 5") == "\u200e\u2068ד\u2069: 5"


def test_no_mark_reaches_a_form_a_record_or_a_file_name(client):
    table = client.start(RIGHT_TO_LEFT[:3], title="ערב")
    table.save(ANNAS_BIG)
    assert table.get("/people/p1/rename").form().values["name"] == "דוד"
    record = table.get("/record.json").response
    assert record.json["players"] == RIGHT_TO_LEFT[:3]
    assert not {*"\u200e\u2068\u2069"} & {*record.text}
    assert "%E2%8" not in record.headers["Content-Disposition"]


def test_a_form_from_before_the_seats_moved_says_who_is_missing(client):
    table = client.start(["Anna", "Béla", "Cyril", "Dóra", "Emil"])
    for_dealer = table.get("/dealer").form().fill(dealer="p4")
    table.save(ANNAS_BIG)
    assert "Dóra sits out now." in for_dealer.send().said
    table.do("/people/p4/leave", "Dóra leaves")
    assert "Dóra has left the table." in for_dealer.send().said
    assert "p9" not in for_dealer.fill(dealer="p9").send().said


def test_a_tally_from_before_the_seats_moved_names_no_id(client):
    table = client.start(["Anna", "Béla", "Cyril", "Dóra", "Emil"])
    tally = table.get("?by=tally").form().fill(regular((0, 8, 0, 0), "p1", "p3"))
    table.do("/people/p1/swap", other="p5")
    page = tally.send()
    [said] = page.texts("#unsaved h2")
    assert page.status == 409 and "Anna" in said and "p1" not in said


def test_right_to_left_names_are_isolated_on_every_page_and_in_shared_text(client):
    table = client.start(RIGHT_TO_LEFT, chip_value="0.1")
    table.save(ANNAS_BIG, ANNA_CLEAN)
    table.do(table.round(1) + "/correct", "We don't agree", player="p2", note="No")
    table.do("/people/p3/rename", name="רות")
    pages = [table.get(), table.get("/scoreboard"), table.close()]
    below = ["/sheet", "/history", "/people", "/table", "/people/p1", table.round(1)]
    for page in [*pages, *map(table.get, below)]:
        assert page.status == 200, page.url
        texts = (x for node in page.root.walk() for x in node.children if isinstance(x, str))
        assert [text for text in texts if loose(text)] == [], page.url
