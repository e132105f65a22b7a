"""A club leaves its spreadsheet: three years come in, a night is played, and everyone pays."""

from collections import Counter
from datetime import date, timedelta
from io import BytesIO
from itertools import combinations
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image

USUAL_TABLES = [
    ["Anna", "Béla", "Cyril"],
    ["Dóra", "Emil", "Fero"],
    ["Gyöngyi", "Hedviga", "Ivan"],
    ["Ľubomír", "Örs", "Žofia"],
]
MEMBERS = [name for table in USUAL_TABLES for name in table]
IBAN = "SK31 1200 0000 1987 4263 7541"


def three_years():
    """A week to a row. The same three always sat together, and each lot played 39 times."""
    for week in range(156):
        won = [2 * (week + 1), -week, -week - 2]
        yield (
            date(2022, 1, 7) + timedelta(weeks=week),
            dict(zip(USUAL_TABLES[week % 4], won, strict=True)),
        )


def sheet():
    """As a Slovak spreadsheet saves it."""
    rows = [["Dátum", *MEMBERS]]
    for day, results in three_years():
        cells = (str(results.get(name, "")) for name in MEMBERS)
        rows.append([f"{day.day}. {day.month}. {day.year}", *cells])
    text = "".join(";".join(row) + "\r\n" for row in rows)
    return {"name": "klub.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}


def totals(phone):
    rows = (row.split() for row in phone.texts(".standings tbody tr"))
    return {name: int(total) for _, name, _, _, total, _ in rows}


def scanned(picture):
    [code] = zxingcpp.read_barcodes(Image.open(BytesIO(picture.screenshot())))
    return urlsplit(code.text).path


@pytest.mark.thorough
def test_three_years_are_imported_and_a_night_at_three_tables_is_settled(phone, new_phone):
    expected = Counter()
    for _, results in three_years():
        expected.update(results)
    phone.page.goto("/more")
    phone.follow("Create a group")
    phone.fill(name="U Zlatého bažanta")
    phone.press("Create a group")
    group = phone.page.url
    phone.follow("Import a sheet")
    phone("#sheet").set_input_files(sheet())
    phone.press("Show the preview")
    phone.press("Slovak Lórum")
    phone.shows(".facts", "New evenings 156")
    phone.press("Import")
    assert totals(phone) == expected
    assert phone.texts("#years a") == ["All time", "2024", "2023", "2022"]
    assert phone.payments() == []

    phone.follow("Tournament")
    for name in MEMBERS:
        phone.page.get_by_label(name, exact=True).check()
    phone.fill(stake="EUR 0.05")
    phone.press("Draw the tables")
    tables = [text.split() for text in phone.texts(".lineup")]
    assert sorted(map(len, tables)) == [4, 4, 4]
    old_pairs = {frozenset(pair) for usual in USUAL_TABLES for pair in combinations(usual, 2)}
    assert not old_pairs & {frozenset(pair) for each in tables for pair in combinations(each, 2)}
    phone.press("Start all tables")

    # At each table the first seat makes a big, which the other three pay 20 chips for.
    scorers, tonight = [], {}
    for (winner, *losers), code in zip(tables, phone(".code svg").all(), strict=True):
        scorers.append(scorer := new_phone())
        scorer.page.goto(scanned(code))
        scorer.arrived().pick(contract="big", bidder="p1", made=True)
        scorer.save()
        scorer.follow("Summary")
        scorer.press("End the evening")
        tonight |= {winner: 60} | dict.fromkeys(losers, -20)
    phone.follow("The board")
    assert {x.split()[1]: int(x.split()[-1]) for x in phone.texts("#ranking tbody tr")} == tonight
    phone.page.goto(group)
    expected.update(tonight)
    assert totals(phone) == expected
    assert [debt.split()[-1] for debt in phone.payments()] == ["€1.00"] * 9

    # One winner gives an account, and a player at that table pays from the summary.
    (winner, payer, *_), scorer = tables[0], scorers[0]
    scorer.follow(f"{payer} → {winner}")
    scorer.follow("Pay me at")
    scorer.fill(iban=IBAN, holder=winner, shown="score")
    scorer.press("Save")
    debtor = new_phone().join(scorer, "/summary")
    debtor.follow(f"{payer} → {winner}")
    debtor.shows(".bill", IBAN)
    debtor.go("/summary").press(f"Mark as paid: {payer} → {winner}")
    scorer.go("/summary")

    # The others pay the treasurer's phone, whose page has followed.
    phone.shows(".payments .open b", ["€1.00"] * 8)
    phone.page.reload()  # A tap on what has only just moved is held back.
    for left in range(8, 0, -1):
        phone.shows(".payments .open b", ["€1.00"] * left)
        phone.tick()
    phone.shows(".tab", "All square")
    for scorer in scorers:
        scorer.owes([])
    assert totals(phone) == expected
