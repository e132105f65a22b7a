"""Closing, money, payments, groups and their tab."""

from tests.support.client import (
    ANNAS_BIG,
    NOBODY_CLEAN,
    Client,
    counts,
    on_both_databases,
)
from tests.web.debts import due, grouped, next_session


def test_closing_shows_and_shares_the_pot(table):
    stale = table.on_another_phone().get("/summary")
    table.save(NOBODY_CLEAN)
    assert "The table has moved on" in stale.press("End the evening").said
    assert table.get("/summary").texts("#closing .panel") == [
        "Closing shares out the pot of 20 Anna +5 Béla +5 Cyril +5 Dóra +5"
    ]
    summary = table.close()
    assert summary.texts(".grand") == ["Anna wins"]
    assert due(summary) == ["Béla → Anna 2 chips", "Béla → Dóra 1 chip"]
    assert table.chips == [2, -3, 0, 1, 0]
    assert (
        summary.root.all("#share")[0].attrs["data-copy"].endswith(f"{table.watched().path}/summary")
    )
    summary.press("Reopen")
    assert table.chips == [-3, -8, -5, -4, 20]


def test_the_summary_tells_the_evenings_story(table):
    table.save(NOBODY_CLEAN, ANNAS_BIG, NOBODY_CLEAN | counts("hearts", 0, 0, 8, 0))
    summary = table.get("/summary")
    for line in ("Biggest pot Anna · Round 3 40", "Bids made Anna 1×", "leaves Béla 2×"):
        assert line in summary.text
    assert summary.texts(".curve text") == ["97 Anna", "−28 Dóra", "−33 Cyril", "−36 Béla"]


def test_money_is_typed_freely_and_paid_in_part(table):
    table.save(ANNAS_BIG)
    assert due(table.do("/rate", chip_value="1 000", currency="czk"))[0].endswith("CZK20,000")
    assert due(table.do("/rate", chip_value="0,05", currency="EUR"))[0] == "Béla → Anna €1.00"
    assert "Close the session before" in table.post("/pay", {"bill": "p2 p1 1"}).said
    part = table.close().follow("Béla → Anna")
    for amount, cause in [("1.01", "more than is owed"), ("0.001", "decimal"), ("0", "above 0")]:
        assert cause in part.press("Mark", amount=amount).said
    assert due(part.press("Mark", amount="0,4"))[0] == "Béla → Anna €0.60"
    assert "another currency" in table.get("/rate").press(chip_value="5 Kč").said


def test_rounding_says_where_the_odd_cent_went(client):
    table = client.start(chip_value="0.005")
    table.do("/adjust", p1=2, p2=-1, p3=-1, reason="Odd")
    assert "Cyril: -€0.005 counts as -€0.01." in table.close().text


@on_both_databases
def test_a_group_starts_the_next_session_as_the_last_ended(client):
    _, group = grouped(client, big_stake=5, chip_value="0.1")
    second = next_session(group)
    assert second.get().texts(".tile .who") == ["Anna", "Béla", "Cyril", "Dóra"]
    second.save(ANNAS_BIG)
    assert due(client.get(group.path))[0] == "Béla → Anna €0.50"
    second.close()
    group = client.get(group.path)
    assert due(group) == ["Béla → Anna €1.00", "Cyril → Anna €1.00", "Dóra → Anna €1.00"]
    assert group.texts("tbody tr")[0] == "1 Anna 2 2 +30 +15.00"
    assert due(group.follow("Anna")) == due(group)
    assert client.get(group.path + "?year=1999").texts(".standings") == []


def test_the_two_games_are_never_added_together(client):
    _, group = grouped(client, chip_value="")
    second = next_session(group, {"game": "hungarian", "stake": ""})
    second.save(counts("hearts", 8, 0, 0, 0))
    second.close()
    slovak, hungarian = (
        client.get(group.path).follow(f"chips · {x}").text for x in ("Slovak", "Hung")
    )
    assert "Slovak" in slovak and "Béla → Anna 20 chips" in slovak
    assert "Hungarian" in hungarian and "Anna → Béla 8 chips" in hungarian


def test_two_spellings_merge_and_part_again(client):
    _, group = grouped(client)
    second = next_session(group, {"name-2": "Bela"}, "Someone new")
    second.save(ANNAS_BIG)
    second.close()
    merge = client.get(group.path).follow("Members").follow("Merge two")
    ids = {option.text: option.attrs["value"] for option in merge.root.all("option")}
    assert "they are two people" in merge.press(spelling=ids["Anna"], into=ids["Béla"]).said
    form = merge.form().fill(spelling=ids["Bela"], into=ids["Béla"])
    merged = form.send()
    form.send()
    assert "Béla → Anna €4.00" in due(client.get(group.path))
    merged.press("Undo")
    assert "Bela → Anna €2.00" in due(client.get(group.path))


def test_a_session_joins_by_link_and_leaves_again(app, client):
    _, group = grouped(client)
    other = Client(app).start(chip_value="0.10")
    other.save(ANNAS_BIG)
    form = other.close().follow("Add to a group").form()
    assert form.send().said == "Give the new group a name."
    assert form.fill(link=other.path).send().said == "That is not the link of a group."
    assert due(form.fill(link=f"http://x.test{group.path}").send())[0] == "Béla → Anna €4.00"
    other.do("/group/leave", "Take out")
    assert due(group.follow("Rename").press(name="Mondays"))[0] == "Béla → Anna €2.00"
    assert "Mondays" in client.get("/").text


def test_an_amount_may_carry_its_own_currency_but_no_other(table):
    assert "€0.05" in table.do("/rate", chip_value="0,05 €", currency="eur").text
    assert "HUF10" in table.do("/rate", chip_value="10 ft", currency="HUF").text
    refused = table.get("/rate").press(chip_value="0,05 €", currency="CZK")
    assert refused.said == "Value of a chip: 0,05 € is in EUR, but the currency says CZK."
    assert "€0.05" in table.do("/rate", chip_value="0,05 €").text


def test_closing_in_mid_round_is_warned_of_and_asked_about(table):
    assert "not saved" not in table.get("/summary").text
    table.do("", "Store the bid only", contract="small", bidder="p2")
    assert "Round 1 has been begun but not saved." in table.get("/summary").text
    asked = table.close()
    reloaded = table.client.get(asked.url)
    assert not table.evening.closed
    reloaded.press("Confirm")
    assert table.evening.closed


def test_reopening_says_what_goes_back_into_the_pot_and_that_payments_stay(table):
    table.save(NOBODY_CLEAN)
    summary = table.close().press("Mark as paid")
    assert "Reopening puts these chips back into the pot." in summary.text
    assert "What has been paid stays paid" in summary.text
    said = summary.press("Reopen").said
    assert all(name in said for name in ("Anna", "Béla", "Cyril", "Dóra", "5")), said
    assert len(table.evening.payments) == 1
