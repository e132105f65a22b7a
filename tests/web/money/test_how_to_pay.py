"""Where to be paid, who may see and change that, and the codes that banks read."""

import base64
import binascii
import lzma
from io import BytesIO
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image

from companion.evening.commands.settling import SetPayNote
from companion.evening.topics import Seen
from companion.rules.accounts.bank import PayTo, parse_account
from companion.store.groups import Groups
from tests.support.client import ANNAS_BIG, Client, Table
from tests.web.debts import give_account, grouped, next_session, played

SK, CZ, DE = "SK3112000000198742637541", "CZ6508000000192000145399", "DE89370400440532013000"
HU = "HU42117730161111101800000000"


def owing(client, names=("Anna", "Béla", "Cyril", "Dóra"), chip_value="0,1450", **fields):
    """Each of the others owes the first 20 chips."""
    table = client.start(names, chip_value=chip_value, **fields)
    table.save(ANNAS_BIG)
    table.close()
    return table


def scanned(page):
    [image] = page.root.all(".bill img")
    saved = page.follow("Save the code").response
    assert saved.headers["Content-Disposition"].startswith("attachment")
    assert saved.data == page.client.get(image.attrs["src"]).response.data
    [code] = zxingcpp.read_barcodes(Image.open(BytesIO(saved.data), formats=["PNG"]))
    return code.bytes.decode()


def by_square(text):
    packed = base64.b32hexdecode(text + "0" * (-len(text) % 8))
    lzma1 = {"id": lzma.FILTER_LZMA1, "lc": 3, "lp": 0, "pb": 2, "dict_size": 2**17}
    size = int.from_bytes(packed[2:4], "little")
    data = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[lzma1]).decompress(packed[4:], size)
    assert int.from_bytes(data[:4], "little") == binascii.crc32(data[4:])
    return data[4:].decode().split("\t")


def copied(page):
    return [
        x.attrs["data-copy"]
        for x in page.root.all("button")
        if "data-copy" in x.attrs and "data-share" not in x.attrs
    ]


def bill(table, payer="p2"):
    return table.get(f"/bill?payer={payer}&payee=p1")


def test_a_slovak_account_gets_pay_by_square_in_plain_ascii_with_no_due_date(client):
    table = owing(client, ("Anna", "Oma 🌸", "C", "D"))
    give_account(table, iban=" iban: sk31 1200\xa00000-1987 42637541", holder="Ľuba Weiß-Łøg 🌸")
    page = table.get("/summary").follow("Oma 🌸 → Anna")
    fields = by_square(scanned(page))
    assert fields[3:6] == ["2.90", "EUR", ""]
    assert (fields[10], fields[12], fields[16]) == ("Lorum Oma", SK, "Luba Weiss-Log")
    assert copied(page) == [SK, "2.90"]
    assert copied(client.get(f"{page.url}&lang=sk")) == [SK, "2,90"]


def test_a_czech_account_gets_qr_platba_that_no_name_can_add_to(client):
    table = owing(client, ("Jiří", "B*AM:9%", "C", "D"), "5 Kč")
    give_account(table, iban=CZ, holder="Ž" * 70)
    assert scanned(bill(table)).split("*") == [
        *("SPD", "1.0", f"ACC:{CZ}", "AM:100.00", "CC:CZK"),
        *("RN:" + "Z" * 35, "MSG:Lorum B%2AAM%3A9%25"),
    ]


@pytest.mark.parametrize(("iban", "holder"), [(DE, "Jörg Weiß"), (HU, "Kő"), (DE, "🂡" * 70)])
def test_another_euro_account_gets_epc(client, iban, holder):
    table = owing(client, chip_value="0,5")
    give_account(table, iban=iban, holder=holder)
    lines = scanned(bill(table)).split("\n")
    assert lines[:4] == ["BCD", "002", "1", "SCT"]
    assert lines[5:8] == [holder[:27], iban, "EUR10"]


@pytest.mark.parametrize(
    ("iban", "chip", "amount"),
    [
        (HU, "50 Ft", "1000"),
        (SK, "5 Kč", "100"),
        (CZ, "900000 Kč", "18000000"),
        ("CH9300762011623852957", "1.00", "20"),  # Outside the EEA, EPC needs a BIC.
    ],
)
def test_what_no_code_can_say_can_be_copied(client, iban, chip, amount):
    table = owing(client, chip_value=chip)
    give_account(table, iban=iban)
    assert (bill(table).root.all("img"), copied(bill(table))) == ([], [iban, amount])
    assert table.get("/pay-code.png?payer=p2&payee=p1").status == 404


def test_a_stored_account_with_no_holder_is_copied_and_its_owner_is_asked(app, client):
    table = owing(client)
    store = app.extensions["evenings"]
    store.run(store.open(table.token)[0], "old", SetPayNote("p1", PayTo(iban=SK)), Seen())
    page = bill(table)
    assert (page.root.all("img"), copied(page)[0]) == ([], SK)
    assert "Anna, please add it." in page.text


@pytest.mark.parametrize(
    ("typed", "iban"),
    [
        ("11773016-11111018-00000000", HU),
        ("11773016 – 11111018", HU),
        ("117730161111101800000000", HU),
        ("19-2000145399/0800", CZ),
        (" 000019-2000145399 / 0800", CZ),
    ],
)
def test_a_home_account_number_is_read_as_people_write_it(typed, iban):
    assert parse_account(typed) == iban


def test_a_wrong_account_is_told_why_and_stays_as_typed(table):
    form = table.get("/people/p1/pay-note")
    for typed, cause in [
        (SK[:-1], "from SK has 24 characters, and this has 23"),
        (SK[:-1] + "2", "check digits"),
        ("19-2000145398/0800", "no Czech account"),
        ("11773016-11111019", "Hungarian account number"),
        ("IBAN", "starts with its country"),
        (SK[:-1] + "é", "has “É”"),
        (SK, "Add the name on the account"),
    ]:
        page = form.press(iban=typed, note="Thanks")
        assert cause in page.said
        assert page.form().values["iban"] == typed
    assert "Add the IBAN" in form.press(holder="Anna").said
    assert form.press(iban=SK, holder="Anna").said == "Choose who may see it."


def test_a_watcher_is_told_to_ask_for_an_account_that_is_not_shown(client):
    table = owing(client)
    watcher = table.watched()
    give_account(table, note="Secret", holder="Hidden")
    assert "Ask Anna for it." in bill(watcher).text
    for below in ("/summary", "/history", "/record.json", "/bill?payer=p2&payee=p1"):
        text = watcher.get(below).response.text
        assert not any(secret in text for secret in ("SK31", "Secret", "Hidden")), below
    assert watcher.get("/pay-code.png?payer=p2&payee=p1").status == 404
    table.do("/people/p1/pay-note", shown="watch")
    assert by_square(scanned(bill(watcher)))[12] == SK


def test_play_again_and_a_record_keep_the_account(client):
    table = owing(client)
    give_account(table, shown="watch")
    again = Table(client, table.do("/summary", "Deal again").path)
    copy = client.table_from(table.get("/record.json").response.data)
    for each in (again, copy):
        values = each.get("/people/p1/pay-note").form().values
        assert (values["iban"].replace(" ", ""), values["shown"]) == (SK, "watch")


def test_a_bills_code_is_for_that_bill_and_the_tabs_for_all_between_the_two(client):
    first, group = grouped(client)
    second = played(next_session(group), ANNAS_BIG)
    give_account(first)
    assert by_square(scanned(bill(second)))[3] == "2.00"
    for tab in client.get(group.path), second.on_another_phone().get("/standings"):
        assert by_square(scanned(tab.follow("Béla → Anna")))[3] == "4.00"


def test_in_a_group_only_its_link_or_the_giver_replaces_an_account(client):
    table, group = grouped(client)
    anna, guest = table.on_another_phone(), table.on_another_phone()
    stale = guest.get("/people/p1/pay-note")
    give_account(anna)
    refused = stale.press(iban=DE, holder="Guest", shown="score")
    assert refused.said.startswith("Only the phone that gave this account")
    assert (guest.get("/people/p1/pay-note").status, copied(bill(guest))[0]) == (422, SK)
    give_account(anna, iban=HU)
    group.follow("Anna").follow("Pay me at").press(iban=CZ)
    assert copied(bill(guest))[0] == CZ and "Last changed on" in bill(guest).text
    history = client.get(f"{group.path}/history")
    assert history.text.count("note changed: Anna") == 3 and "SK31" not in history.text


@pytest.mark.parametrize("is_grouped", [False, True])
def test_an_account_that_was_cleared_leaves_every_page_and_download(client, is_grouped):
    table = owing(client)
    give_account(table)
    before = table.evening.version
    if is_grouped:
        table.do("/group", name="Fridays")
    table.do("/people/p1/pay-note", iban="", holder="")
    copy = Table(client, table.do(f"/imported?events={before}", "").path.removesuffix("/sheet"))
    for _ in range(1 + is_grouped):
        for below in ("/summary", "/history", "/record.json", "/bill?payer=p2&payee=p1"):
            assert not any("SK31" in x.get(below).response.text for x in (table, copy)), below
        table.do("/group/leave", "Take out")


def test_the_group_remembers_an_account_through_a_merge_and_a_restart(client):
    first, group = grouped(client)
    second = played(next_session(group, {"name-1": "Ana"}, "Someone new"), ANNAS_BIG)
    give_account(second, iban=DE)
    merge = client.get(f"{group.path}/merge")
    ids = {option.text: option.attrs["value"] for option in merge.root.all("option")}
    merge.press(spelling=ids["Ana"], into=ids["Anna"])
    client.app.extensions["groups"] = Groups(client.app.extensions["evenings"])  # A restart.
    assert scanned(bill(first)).split("\n")[5:8] == ["Anna Malá", DE, "EUR2"]


def test_the_summary_is_told_of_what_changes_it_and_a_watcher_of_nothing_else(app, client):
    table, group = grouped(client)
    phones = [table, table.watched()]

    def polls():
        pages = [each.get("/summary").root.all("#page")[0] for each in phones]
        return [f"{page.attrs['data-news']}&held={page.attrs['data-version']}" for page in pages]

    def changed(urls):
        return [each.client.get(url).status == 200 for each, url in zip(phones, urls, strict=True)]

    held = polls()
    assert changed(held) == [False, False]
    Client(app).get(f"{group.path}/rename").press(name="Mondays")
    assert changed(held) == [True, False]
    held = polls()
    Client(app).get(group.path).press("Mark as paid")
    assert changed(held) == [True, True]
    assert changed(polls()) == [False, False]


def test_the_read_only_link_shows_an_account_only_if_its_owner_chose_so(app, client):
    table, group = grouped(client)
    give_account(table, note="Secret")
    link = group.follow("Read-only link").press("Make")
    reader, path = Client(app), urlsplit(link.texts("textarea")[-1]).path
    how = reader.get(path).follow("Béla → Anna")
    for page in reader.get(path), how, reader.get(path).follow("Anna"):
        assert page.status == 200 and "SK31" not in page.response.text and "Secret" not in page.text
    assert reader.get(how.url.replace("between", "pay-code.png")).status == 404
    table.do("/people/p1/pay-note", shown="watch")
    assert by_square(scanned(reader.get(how.url)))[12] == SK
