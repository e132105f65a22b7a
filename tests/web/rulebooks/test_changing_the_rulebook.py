"""Editing the rulebook of a running session."""

import pytest

from companion.rules.house import CUSTOM, rules_of
from tests.support.client import Form
from tests.web.common.test_every_page import crawl
from tests.web.play.test_own_contracts import table_under
from tests.web.rulebooks.test_editor import KINGS, beside, new

ROYALS = KINGS | {"key": "k9", "name": "Royals"}


def under(client, size=4, **rules):
    book = {"contracts": [ROYALS, {"key": "no_hearts"}]}
    return table_under(client, rules_of(CUSTOM, rules, book), size)


def editor(table):
    return table.get("/house-rules").follow("Change the rulebook")


def play_royals(table):
    form = table.get("?by=tally").form()
    page = form.fill({next(x for x in form.choices if "kings-" in x): 4}).send()
    assert page.status == 200, page.said
    return page


def royals(table):
    return editor(table).press("do=open:contract-k9")


def test_other_points_are_previewed_told_and_undone(client):
    table = under(client)
    play_royals(table)
    preview = royals(table).press("do=save", {"points-0": 3}, name="Králi").press("do=finish")
    edit = "Kings: 2 points for each one taken. → Kings: 3 points for each one taken."
    assert edit in preview.text and "Rounds that change" in preview.text
    assert max(table.points) == 8
    assert client.get(preview.url).press("Back").press("do=finish").text == preview.text
    confirming = preview.form("Confirm")
    confirming.send()
    assert confirming.send().said == "This has been entered already."
    assert max(table.points) == 12
    history = table.get("/history").text
    assert history.count(edit) == 1 and "Royals → Králi" in history
    table.do("", "Undo")
    assert max(table.points) == 8


def test_a_round_is_asked_for_what_newly_counts(client):
    table = under(client)
    play_royals(table)
    listed = royals(table).press("do=save", {"kind-1": "trick", "trick-1": "last", "points-1": 5})
    form = listed.press("do=finish").form("Next")
    (asked,) = (name for name in form.choices if "trick_last" in name)
    form.fill({asked: form.choices[asked][0]}).send().press("Confirm")
    assert max(table.points) == 13
    assert "Kings" in table.get(table.round(1)).text


def test_a_hungarian_session_gains_a_contract(client):
    table = client.start(game="hungarian", list="six", take_all=8)
    table.save({"hearts-p1": 3, "hearts-p2": 5})
    assert editor(table).press("do=finish").status == 422
    listed = new(editor(table), "tricks").press("do=save", {"cards-0": ["*K"], "points-0": 2})
    listed.press("do=finish").press("Confirm")
    evening = table.evening
    assert list(evening.rules.book.contracts)[-3:] == ["red_king", "kings", "lorum"]
    assert (len(evening.plan), evening.rules.take_all, table.points) == (28, 8, [3, 5, 0, 0])
    assert "Added: Kings. Kings: 2 points for each one taken." in table.get("/history").text


def test_what_this_table_cannot_play_is_refused(client):
    table = under(client, 3, settlement="kassza")
    page = royals(table).press("do=save", {"cards-0": ["B7"]})
    assert "Three play without" in beside(page, "cards-0")
    page = royals(table).press("do=save", {"points-0": -1})
    assert "kassza" in page.texts(".slot .error")[0]
    play_royals(table)
    assert "Round 1 was played as Royals" in editor(table).press("do=remove:k9").texts(".error")[0]


def test_another_phones_change_is_not_overwritten_without_a_word(client):
    table = under(client)
    mine = royals(table).press("do=save", {"points-0": 3})
    theirs = editor(table.on_another_phone()).press("do=finish", name="Theirs")
    theirs.press("Confirm")
    refused = mine.press("do=finish")
    assert refused.status == 422 and "another phone" in refused.said
    assert refused.press("do=finish").press("Confirm").status == 200


def _voided(table):
    play_royals(table)
    table.do(table.round(1) + "/correct", "Void").press("Confirm")


def _undone(table):
    play_royals(table).press("Undo")


def _challenged(table):
    play_royals(table)
    form = table.get(f"{table.round(1)}/correct").form("We don't agree")
    form.fill(player="b", note="No")
    counts = [name for name in form.choices if "kings-" in name]
    assert form.fill(dict(zip(counts, (1, 3, 0, 0), strict=True))).send().status == 200
    table.do(table.round(1) + "/correct", "Void").press("Confirm")


def _corrected_under_a_challenge(table):
    play_royals(table)
    table.do(f"{table.round(1)}/correct", "We don't agree", player="b", note="No")
    page = table.get(f"{table.round(1)}/correct").press("Change", {"as": "no_hearts"})
    form = page.form("Show what changes")
    form.fill({next(x for x in form.choices if x.startswith("hearts-")): 8}).send().press("Confirm")


def _half_tapped(table):
    table.tap("cards", "card", "HK H7")


@pytest.mark.thorough
@pytest.mark.parametrize(
    "leave", [_voided, _undone, _challenged, _corrected_under_a_challenge, _half_tapped]
)
def test_every_page_opens_after_a_contract_has_left(client, leave):
    table = under(client)
    leave(table)
    editor(table).press("do=remove:k9").press("do=finish").press("Confirm")
    assert list(table.evening.rules.book.contracts) == ["no_hearts"]
    assert "Taken out: Royals" in table.get("/history").text
    for url in crawl(client, table.path, lambda x: x.startswith(table.path) and "lang=" not in x):
        page = client.get(url)
        if page.response.mimetype != "text/html":
            continue
        assert "k9" not in page.text, url
        if "/rounds/" in url or "/challenges/" in url or url == table.path:
            for form, button in list(page.buttons()):
                if button.text.startswith(("Restore", "Uphold")):
                    answer = Form(page, form, button).send()
                    assert answer.status == 422 and "k9" not in answer.text, answer.text
