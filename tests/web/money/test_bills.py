"""A debt stays what it was: bills, ticks and the tab, at €0.10 a chip."""

from decimal import Decimal

import pytest

from companion.evening.topics import Seen
from companion.rules.refusal import Refusal
from companion.store.payments import Payments
from tests.store.scoring import together
from tests.support.client import ANNAS_BIG, NAMES, Client, on_both_databases
from tests.web.debts import big, due, grouped, next_session, on_tab, played

ALL = [f"{name} → Anna €2.00" for name in NAMES[1:4]]


def test_last_weeks_bill_is_still_there_to_be_ticked(client):
    first, group = grouped(client)
    second = played(next_session(group), big("p1", made=False), big("p3"))
    assert due(first.get("/summary")) == [
        "Béla → Anna €2.00",
        "Dóra → Anna €2.00",
    ]  # Cyril's is set off.
    first.do("/summary", "Mark as paid: Béla")
    assert on_tab(client, group.path) == ["Anna → Cyril €6.00", "Dóra → Anna €2.00"]
    first.get("/summary").follow("Cyril → Anna").press("Mark as paid")  # He had paid all the same.
    assert due(second.get("/summary")) == ["Anna → Cyril €8.00"]


def test_a_watcher_is_sent_to_nobody_from_another_evening(client):
    first, group = grouped(client)
    played(next_session(group, {"name-4": "Emil"}), big("p1", made=False), big("p4"))
    watched = first.watched().get("/summary")
    assert due(watched) == ALL
    assert "Emil" not in watched.response.text and "Fridays" not in watched.response.text


def test_another_table_that_closes_changes_no_payee(client):
    first, group = grouped(client)
    others = {"name-1": "Emil", "name-2": "Fero", "name-3": "Gita", "name-4": "Zita"}
    played(next_session(group, others), big("p2"))
    assert due(first.get("/summary")) == ALL


def test_the_latest_summary_tells_what_is_open_from_last_week(client):
    _, group = grouped(client)
    summary = played(next_session(group), big("p1"), big("p1", made=False)).get("/summary")
    assert "Nobody owes anything for this evening." in summary.text
    assert summary.texts("#others li") == ALL


def test_last_weeks_payment_does_not_lock_this_weeks_value_and_repricing_is_previewed(client):
    first, group = grouped(client)
    second = played(next_session(group, {"chip_value": "1.00"}), ANNAS_BIG)
    first.do("/summary", "All paid")
    client.get(f"{group.path}/pay").press("Mark", _two(client, group), amount="1")
    preview = second.do("/rate", chip_value="0.10")
    assert preview.texts("#bills li")[0] == "Béla → Anna Before: €20.00 €2.00"
    assert due(second.get("/summary"))[0] == "Béla → Anna €19.00"
    assert due(preview.press("Confirm"))[0] == "Béla → Anna €1.00"


def _two(client, group, payer="Béla", payee="Anna"):
    ids = {x.text: x.attrs["value"] for x in client.get(f"{group.path}/pay").root.all("option")}
    return {"payer": ids[payer], "payee": ids[payee]}


def test_a_session_that_leaves_and_comes_back_lists_no_set_off_as_paid(client):
    first, group = grouped(client)
    played(next_session(group), big("p1", made=False))
    first.do("/group/leave", "Take out")
    assert due(first.get("/summary")) == ALL
    first.do("/group", link=group.path)
    assert (on_tab(client, group.path), client.get(f"{group.path}/tab").texts(".paid li")) == (
        [],
        [],
    )


def test_what_the_tab_has_paid_goes_with_a_session_that_leaves_and_with_a_copy(app, client):
    table, group = grouped(client)
    group.press("Mark as paid")
    copy = Client(app).table_from(table.watched().get("/record.json").response.data)
    table.do("/group/leave", "Take out")
    assert due(table.get("/summary")) == due(copy.get("/summary")) == ALL[1:]
    assert on_tab(client, group.path) == []


def test_a_bill_is_ticked_in_one_tap_and_unticked_in_one(client):
    table, group = grouped(client)
    stale, form = table.on_another_phone().get("/summary"), table.get("/summary").form("Mark as")
    form.send()
    assert due(ticked := form.send()) == on_tab(client, group.path) == ALL[1:]
    assert stale.press("Mark as paid").said == "This payment is no longer due."
    assert due(again := ticked.press("Not paid after all")) == ALL
    assert due(again.press("Mark as paid")) == ALL[1:]


def test_all_paid_is_one_step(client):
    table, group = grouped(client)
    assert due(table.do("/summary", "All paid")) == on_tab(client, group.path) == []
    table.do("", "Undo")
    assert on_tab(client, group.path) == ALL


def test_the_tab_undoes_a_tick_and_its_own_payment(client):
    table, group = grouped(client)
    table.do("/summary", "Mark as paid")
    page = client.get(group.path).press("Mark as paid")
    assert (page.path, due(table.get("/summary"))) == (group.path, ALL[2:])
    assert due(page.press("Undo").press("Undo")) == ALL


def test_a_stale_tap_on_either_page_pays_nothing_twice(app, client):
    table, group = grouped(client)
    summary, second = table.get("/summary"), Client(app).get(group.path)
    group.press("Mark as paid")
    for page in (summary, second):
        assert page.press("Mark as paid").said == "This payment is no longer due."
    assert on_tab(client, group.path) == ALL[1:]


@on_both_databases
def test_of_phones_that_tick_a_bill_at_once_one_counts(app, client):
    table, _ = grouped(client)
    store = Payments(app.extensions["evenings"], app.extensions["groups"])
    link = app.extensions["evenings"].open(table.token)[0]

    def tick(key):
        try:
            store.pay(link, key, Seen(), [("p2", "p1", Decimal(2))])
        except Refusal as refusal:
            assert refusal.code == "not_due"

    together(*(lambda key=key: tick(key) for key in "abcd"))
    assert len(table.evening.payments) == 1


@pytest.mark.parametrize("where", ["bill", "tab"])
def test_a_part_payment_sent_twice_counts_once_unless_it_is_another(client, where):
    table, group = grouped(client)
    url = table.get("/summary").follow("Béla → Anna").url
    if where == "tab":
        url = group.follow("Béla → Anna").follow("Record a payment").url
    client.get(url).press("Mark as paid", amount="0,5")
    asked = client.get(url).press("Mark as paid", amount="0,5")
    assert (asked.status, on_tab(client, group.path)[0]) == (409, "Béla → Anna €1.50")
    another = asked.form("again=1")
    another.send()
    another.send()
    assert on_tab(client, group.path)[0] == "Béla → Anna €1.00"


def test_the_page_of_two_people_adds_up_to_what_is_open(client):
    first, group = grouped(client)
    first.get("/summary").follow("Béla → Anna").press("Mark as paid", amount="0.50")
    played(next_session(group), big("p2"))
    page = client.get(group.path).follow("Anna → Béla")
    assert page.texts(".sum") == ["€0.50"]
    assert page.texts(".items b") == ["€2.00", "€0.50", "-€2.00"]


def test_fewer_payments_is_previewed_explained_and_undone(client):
    first, group = grouped(client)
    played(next_session(group, {"name-4": "Emil"}), big("p4"))
    before = on_tab(client, group.path)
    assert len(before) == 6
    preview = client.get(f"{group.path}/tab").follow("Fewer payments")
    assert on_tab(client, group.path) == before
    netted = preview.press("Net the debts")
    assert len(due(netted)) == 3
    assert "Dóra → Emil €2.00" in due(netted)
    assert "Netted into fewer payments" in first.get("/summary").texts("#bill-p4-p1")[0]
    assert sorted(due(netted.press("Undo"))) == before


def test_a_correction_says_in_money_which_bills_change(client):
    table, _ = grouped(client)
    table.do("/summary", "Mark as paid")
    preview = table.do("/house-rules?since=start", big_stake=25)
    assert preview.texts("#bills li")[0] == "Béla → Anna Before: €2.00 €2.50"
    preview.press("Confirm")
    assert due(table.get("/summary"))[0] == "Béla → Anna €0.50"


def test_a_tab_of_chips_is_shown_only_when_asked_for(client):
    table, group = grouped(client, chip_value="")
    second = played(next_session(group), ANNAS_BIG)
    for page in client.get(group.path), table.get("/standings"), group.follow("Anna"):
        assert due(page) == []
    assert second.get("/summary").root.all("#others") == []
    assert due(client.get(group.path).follow("Show a tab in chips"))[0] == "Béla → Anna 40 chips"


def test_the_treasurers_file_has_a_decimal_point_in_any_language(client):
    _, group = grouped(client)
    played(next_session(group, {"chip_value": "", "name-4": "=Zita"}), big("p4"))
    lines = client.get(f"{group.path}/debts.csv?lang=sk").response.data.decode("utf-8-sig").split()
    assert lines[:2] == ["payer,payee,amount,currency", "Béla,Anna,2.00,EUR"]
    assert lines[4] == "Anna,'=Zita,20,chips"


def test_someone_who_leaves_early_pays_on_the_spot(client):
    table = client.start(chip_value="0.05")
    table.save(ANNAS_BIG)
    page = table.do("/people/p2/leave", "Béla leaves").follow("Settles up now")
    assert "more than is owed" in page.press("Mark as paid", amount="1.01").said
    form = page.form("Mark as paid").fill(other="p3")
    form.send()
    assert "Settles up now" not in form.send().text
    assert due(table.close()) == ["Cyril → Anna €2.00", "Dóra → Anna €1.00"]


def test_someone_still_at_the_table_does_not(table):
    table.save(ANNAS_BIG)
    assert table.get("/people/p2/settle").press("Mark").said == "This payment is no longer due."
