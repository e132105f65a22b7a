"""The quick check, with no JavaScript."""

import pytest

from tests.rules.referee.test_quick_check import BOOK
from tests.support.client import NOBODY_CLEAN
from tests.web.play.test_own_contracts import table_under

REVOKE = "who=p2 led=HK played=B7 held=HO"


def answered(page, answers):
    for answer in answers.split():
        page = page.press(answer)
    return page


def test_a_revoke_is_shown_and_its_foul_counts_once(table):
    version = table.evening.version
    verdict = answered(table.get().follow("Quick check"), REVOKE)
    assert verdict.texts(".exhibit h2") == ["Béla did not follow suit"]
    assert verdict.texts(".exhibit .card") == ["HK", "B7", "HO"]
    assert verdict.texts(".duty") == ["Follow suit if you can. The rule ›"]
    assert "Foul Anna +6, Béla −20, Cyril +6, Dóra +6" in verdict.texts(".ruling button")
    assert table.evening.version == version

    other = table.on_another_phone().client.get(verdict.url)
    foul = verdict.form("Foul")
    foul.send()
    foul.send()
    other.press("Foul")
    assert table.chips == [6, -20, 6, 6, 2]
    assert table.client.get(verdict.url).said == "The table has moved on since that quick check."


def test_a_foul_is_not_offered_for_the_next_round(table):
    verdict = answered(table.get("/foul").follow("Quick check"), REVOKE)
    table.on_another_phone().save(NOBODY_CLEAN)
    chips = table.chips
    assert verdict.press("Foul").status == 422
    assert table.chips == chips


def test_a_redeal_can_follow_it(table):
    answered(table.get("/check"), REVOKE).press("Redeal")
    assert "Ruling: redeal" in table.get("/history").text
    assert table.chips == [0, 0, 0, 0, 0]


def test_a_watcher_gets_the_verdict_without_the_offer(table):
    verdict = answered(table.watched().get().follow("Quick check"), REVOKE)
    assert verdict.texts(".exhibit h2") == ["Béla did not follow suit"]
    assert verdict.texts("main form") == []


def test_it_asks_for_the_trick_where_that_decides(hungarian):
    asking = answered(hungarian.get("/check"), "who=p2 led=L7 played=H9 held=A8")
    assert asking.texts("legend") == ["Which trick was it? The verdict depends on it."]
    assert asking.press("trick=1").texts("h2") == ["Béla played a heart to the first trick"]
    again = asking.press("trick=3")
    assert "That card proves nothing." in again.text
    assert again.press("held=L9").texts("h2") == ["Béla did not follow suit in trick 3"]
    assert again.press("held=none").texts("h2") == ["No foul is proven"]
    assert again.follow("‹").texts("legend") == asking.texts("legend")


def test_a_pass_is_shown_with_the_card_that_it_could_have_followed(hungarian):
    hungarian.do("/schedule", "next=lorum:0")
    verdict = answered(hungarian.get("/check"), "who=p2 first=HU held=LK lay=yes")
    assert verdict.texts(".trick li") == ["LO On the table", "Pass Béla"]
    verdict.press("Foul")
    assert hungarian.points == [0, 8, 0, 0]


def test_a_contract_without_duties_has_no_quick_check(hungarian):
    hungarian.do("/schedule", "next=train:0")
    assert "Quick check" not in hungarian.get().text
    assert "has no duty" in hungarian.get("/check").text


@pytest.mark.parametrize(
    ("query", "question"),
    [
        ("who=p9", "Whose card is in doubt?"),
        ("who=p2&led=<b>", "Which card was led?"),
        ("who=p2&led=HK&played=HK&held=HO", "Which card did Béla play?"),
    ],
)
def test_an_impossible_answer_is_asked_for_again(table, query, question):
    page = table.get(f"/check?{query}")
    assert (page.status, page.texts("legend")) == (422, [question])
    assert page.said == "That answer is not possible here. Choose one of these."


def test_an_exam_is_judged_by_the_duties_of_the_contract_chosen(client):
    table = table_under(client, BOOK, 4)
    table.do("/schedule", "next=exam:0")
    asking = answered(table.get().follow("Quick check"), "chosen=own")
    verdict = answered(asking, f"who={table.evening.in_play.round.starter} led=none played=H9")
    verdict = answered(verdict, "held=L7 broken=no")
    assert verdict.texts("h2")[0].endswith("led a banned card")
    assert verdict.texts(".duty")[0].startswith("Until a card that counts has fallen")
    verdict.press("Foul")
    assert table.evening.round(table.evening.last_round_id).contract == "exam"
