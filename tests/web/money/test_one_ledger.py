"""A session's pages and its group's tab tell of the same debts."""

import pytest

from tests.support.client import ANNAS_BIG, Client
from tests.web.money.test_settling_up import due, grouped, mark_paid

TWO_LEFT = ["Cyril → Anna 20 chips", "Dóra → Anna 20 chips"]


def paid(page):
    return [text for text in page.texts(".ledger li") if "→" in text]


def undo(page):
    return page.press("Undo")


def test_a_debt_paid_on_the_tab_is_paid_on_every_page_and_in_a_copy(app, client):
    table, group = grouped(client)
    group.press("Mark as paid")
    watcher = table.watched()
    copy = Client(app).table_from(watcher.get("/record.json").response.data)
    for summary in (each.get("/summary") for each in (table, watcher, copy)):
        assert due(summary) == TWO_LEFT
        assert paid(summary)[0].startswith("Béla → Anna 20 chips")
        assert "Béla → Anna" not in summary.texts("textarea")[-1]
    assert "Fridays" not in watcher.get("/summary").response.text


def test_a_watcher_is_not_told_who_from_another_evening_is_to_be_paid(client):
    table, group = grouped(client)
    second = client.start(["Emil", "Anna", "Fero"])
    second.do("/adjust", p1=60, p2=-60, reason="A bad night")
    second.close()
    second.do("/group", link=group.path)
    assert due(table.get("/summary"))[0] == "Béla → Emil 20 chips"
    watched = table.watched().get("/summary")
    assert due(watched)[0] == "Béla → Someone from another evening 20 chips"
    assert "Emil" not in watched.response.text
    assert due(table.get("/summary").press("Mark as paid")) == due(client.get(group.path))


def test_a_sessions_payment_keeps_its_undo_on_both_pages_after_one_on_the_tab(client):
    table = client.start()
    table.save(ANNAS_BIG)
    table.close().press("Mark as paid")
    group = table.do("/group", name="Fridays").press("Mark as paid")
    assert len(paid(group)) == 2
    assert len(due(undo(undo(group)))) == 3
    mark_paid(table.get("/summary"), "p3").send()
    assert paid(client.get(group.path))[0].startswith("Cyril → Anna 20 chips")
    assert len(due(undo(table.get("/summary")))) == 3


def test_a_payment_survives_a_rename_in_its_session(client):
    table, group = grouped(client)
    group.press("Mark as paid")
    table.do("/people/p2/rename", name="Béla K")
    group = client.get(group.path)
    assert (due(group), paid(group)[0][:13]) == (TWO_LEFT, "Béla K → Anna")


def test_the_same_part_marked_on_a_summary_and_on_the_tab_is_asked_about(client):
    table, group = grouped(client)
    on_tab = group.follow("Paid in part")
    table.get("/summary").follow("Paid in part").press("Mark as paid", amount=6)
    assert on_tab.press("Mark as paid", amount=6).status == 409
    assert due(client.get(group.path))[0] == "Béla → Anna 14 chips"


def test_a_stale_tap_leads_to_the_tab_as_it_is(app, client):
    _, group = grouped(client)
    Client(app).get(group.path).press("Mark as paid")
    page = group.press("Mark as paid")
    assert (page.path, page.said) == (group.path, "This payment is no longer due.")
    assert due(page) == TWO_LEFT


@pytest.mark.parametrize("parting", ["leaves", "is left"])
def test_what_was_paid_stays_paid_when_a_session_and_its_group_part(client, parting):
    table, group = grouped(client)
    group.press("Mark as paid")
    if parting == "leaves":
        table.do("/group/leave", "Take out")
        assert due(client.get(group.path)) == []
    else:
        client.get(f"{group.path}/delete").press("Delete for good")
    assert due(table.get("/summary")) == TWO_LEFT


def test_a_chips_value_is_fixed_once_the_tab_has_paid(client):
    table, group = grouped(client)
    group.press("Mark as paid")
    assert "fixed once a payment is marked" in table.get("/rate").press(chip_value="1").said


def test_someone_who_leaves_early_pays_on_the_spot(client):
    table = client.start(chip_value="0.05")
    table.save(ANNAS_BIG)
    page = table.do("/people/p2/leave", "Béla leaves").follow("Settles up now")
    assert "more than is owed" in page.press("Mark as paid", amount="1.01").said
    form = page.form("Mark as paid")
    assert (form.values["other"], form.values["amount"]) == ("p1", "1.00")
    form.send()
    assert "Settles up now" not in form.send().text
    table.save(ANNAS_BIG)
    assert due(table.close()) == ["Cyril → Anna €2.00", "Dóra → Anna €2.00"]


def test_someone_still_at_the_table_does_not(table):
    table.save(ANNAS_BIG)
    assert table.get("/people/p2/settle").press("Mark").said == "This payment is no longer due."


def two_evenings(client):
    """Anna wins 60 from the three others, and then loses 30 of it."""
    first, group = grouped(client)
    second = client.start(["Béla", "Anna", "Cyril", "Emil"])
    second.do("/adjust", p1=50, p2=-30, p3=10, p4=-30, reason="Another night")
    second.close()
    return first, second, second.do("/group", link=group.path)


def test_a_summary_lists_only_payments_that_somebody_made(app, client):
    _, second, group = two_evenings(client)
    assert paid(second.get("/summary")) == []
    group.press("Mark as paid")
    for summary in (second.get("/summary"), second.watched().get("/summary")):
        assert [each[:20] for each in paid(summary)] == ["Emil → Béla 30 chips"]
        assert summary.texts(".set-off li") == [
            "Béla 20 chips of this evening's winnings",
            "Anna 30 chips of this evening's loss",
            "Cyril 10 chips of this evening's winnings",
        ]
    copy = Client(app).table_from(second.get("/record.json").response.data).get("/summary")
    assert (due(copy), paid(copy)[-1][:20]) == ([], "Emil → Béla 30 chips")
    assert all(each.endswith("paid or set off on a group's tab Undo") for each in paid(copy))
    assert due(undo(second.get("/summary"))) == ["Emil → Béla 30 chips"]


def test_a_session_that_comes_back_lists_a_payment_once(client):
    table, group = grouped(client)
    group.press("Mark as paid")
    table.do("/group/leave", "Take out")
    assert due(table.do("/group", link=group.path)) == TWO_LEFT
    assert len(paid(table.get("/summary"))) == 1


def test_why_leads_to_the_page_that_explains_my_amount(client):
    _, second, group = two_evenings(client)
    assert second.get("/summary").press("Emil").follow("Why?").path.startswith("/s/")
    assert second.get("/summary").press("Anna").follow("Why?").path.startswith(group.path)
    watched = second.watched().get("/summary").press("Cyril")
    assert "For this evening." in watched.text
    assert group.path not in watched.response.text
