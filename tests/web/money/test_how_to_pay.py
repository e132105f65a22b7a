"""My own result, where to be paid, and the codes that banks read."""

import base64
import binascii
import lzma
from io import BytesIO
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image

from companion.store.groups import Groups
from tests.support.client import ANNAS_BIG, Client, Table
from tests.web.money.test_settling_up import due, grouped, next_session

SK, CZ, DE = "SK3112000000198742637541", "CZ6508000000192000145399", "DE89370400440532013000"
HU = "HU42117730161111101800000000"


def owing(client, names=("Anna", "Béla", "Cyril", "Dóra"), chip_value="0,1450", **fields):
    """Each of the others owes the first 20 chips."""
    table = client.start(names, chip_value=chip_value, **fields)
    table.save(ANNAS_BIG)
    table.close()
    return table


def as_player(table, player):
    return table.get("/summary").press(f"player={player}")


def mine(page):
    return page.texts("#mine")[0]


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


def test_a_slovak_account_gets_pay_by_square(client):
    table = owing(client)
    table.do("/people/p1/pay-note", iban=" iban: sk31 1200\xa00000-1987 42637541", holder="Ľuba Ď")
    page = as_player(table, "p2")
    fields = by_square(scanned(page))
    assert fields[3:5] == ["2.90", "EUR"]
    assert (fields[10], fields[12], fields[16]) == ("Lorum Bela", SK, "Luba D")
    assert copied(page) == [SK, "2.90"]
    assert copied(table.get("/summary?lang=sk")) == [SK, "2,90"]


def test_a_czech_account_gets_qr_platba_that_no_name_can_add_to(client):
    table = owing(client, ("Jiří", "B*AM:9%", "C", "D"), "5 Kč")
    table.do("/people/p1/pay-note", iban=CZ, holder="Ž" * 70)
    assert scanned(as_player(table, "p2")).split("*") == [
        *("SPD", "1.0", f"ACC:{CZ}", "AM:100.00", "CC:CZK"),
        *("RN:" + "Z" * 35, "MSG:Lorum B%2AAM%3A9%25"),
    ]


@pytest.mark.parametrize(("iban", "holder"), [(DE, "Jörg Weiß"), (HU, ""), (DE, "🂡" * 70)])
def test_another_euro_account_gets_epc(client, iban, holder):
    table = owing(client, chip_value="0,5")
    table.do("/people/p1/pay-note", iban=iban, holder=holder)
    lines = scanned(table.get("/summary").follow("How to pay")).split("\n")
    assert lines[:4] == ["BCD", "002", "1", "SCT"]
    assert lines[5:8] == [holder[:27] or "Anna", iban, "EUR10"]


@pytest.mark.parametrize(
    ("iban", "chip", "amount"),
    [(HU, "50 Ft", "1000"), (SK, "5 Kč", "100"), (CZ, "900000 Kč", "18000000")],
)
def test_what_no_code_can_say_can_be_copied(client, iban, chip, amount):
    table = owing(client, chip_value=chip)
    table.do("/people/p1/pay-note", iban=iban)
    page = as_player(table, "p2")
    assert (page.root.all("img"), copied(page)) == ([], [iban, amount])
    assert table.get("/pay-code.png?payer=p2&payee=p1").status == 404


def test_a_wrong_iban_is_told_why_and_stays_as_typed(table):
    form = table.get("/people/p1/pay-note")
    for typed, cause in [
        (SK[:-1], "from SK has 24 characters, and this has 23"),
        (SK[:-1] + "2", "check digits"),
        ("19-2000145399/0800", "starts with its country"),
        ("IBAN", "starts with its country"),
        (SK[:-1] + "é", "has “É”"),
    ]:
        page = form.press(iban=typed, note="Thanks")
        assert cause in page.said
        assert page.form().values["iban"] == typed
    assert "Add the IBAN" in form.press(holder="Anna").said


def test_a_watcher_is_asked_who_they_are_and_sees_an_account_only_if_it_is_shown(client):
    table = owing(client)
    watcher = table.watched()
    table.do("/people/p1/pay-note", iban=SK, note="Secret", holder="Hidden")
    version = table.evening.version
    assert mine(watcher.get("/summary")).startswith("Whose phone is this?")
    page = as_player(watcher, "p3").press("player=p2")
    assert page.path.endswith("/summary") and "You owe Anna €2.90" in mine(page)
    assert "I have paid" not in page.text and table.evening.version == version
    for below in (
        *("/summary", "/history", "/record.json", "/sheet.csv"),
        *("/how-to-pay?payer=p2&payee=p1", "/people/p1/pay-note"),
    ):
        text = watcher.get(below).response.text
        assert not any(secret in text for secret in ("SK31", "Secret", "Hidden")), below
    assert watcher.get("/pay-code.png?payer=p2&payee=p1").status == 404
    table.do("/people/p1/pay-note", shown="watch")
    assert by_square(scanned(watcher.get("/summary")))[12] == SK


def test_play_again_and_a_record_keep_the_account(client):
    table = owing(client)
    table.do("/people/p1/pay-note", iban=SK, shown="watch")
    again = Table(client, table.do("/summary", "Play again").path)
    copy = client.table_from(table.get("/record.json").response.data)
    for each in (again, copy):
        values = each.get("/people/p1/pay-note").form().values
        assert (values["iban"].replace(" ", ""), values["shown"]) == (SK, "watch")


def two_evenings(client):
    first, group = grouped(client, chip_value="0,05")
    second = next_session(group)
    second.save(ANNAS_BIG)
    second.close()
    return first, second, group


def test_in_a_group_i_owe_my_whole_line_and_a_watcher_sees_the_evenings_part(client):
    first, second, group = two_evenings(client)
    first.do("/people/p1/pay-note", iban=SK, shown="watch")
    page = as_player(second, "p2")
    assert "You owe Anna €2.00 €1.00 of it is from this evening." in mine(page)
    assert by_square(scanned(page))[3] == "2.00"
    watcher = second.watched()
    assert "€2.00" not in as_player(watcher, "p2").text
    assert by_square(scanned(watcher.get("/summary")))[3] == "1.00"
    assert by_square(scanned(client.get(group.path).follow("How to pay")))[3] == "2.00"

    payment = page.form("I have paid")
    payment.send()
    paid = payment.send()
    assert "You owe nothing" in mine(paid) and "Paid → Anna €2.00" in mine(paid)
    assert due(client.get(group.path)) == ["Cyril → Anna €2.00", "Dóra → Anna €2.00"]
    assert "You owe Anna €2.00" in mine(paid.press("Undo"))
    assert "You are owed €6.00" in mine(as_player(second, "p1"))


def test_a_debt_from_other_evenings_alone_can_be_paid_and_undone_here(client):
    _, second, group = two_evenings(client)
    page = as_player(second, "p2").press("Mark as paid")
    assert "You owe Anna €1.00 From other evenings." in mine(page)
    paid = page.form("I have paid").send().press("Yes, count it again")
    assert "You owe nothing" in mine(paid)
    assert "Béla → Anna €1.00" not in due(client.get(group.path))
    assert "You owe Anna €1.00" in mine(paid.press("Undo"))


def test_the_group_remembers_an_account_through_a_merge_a_rename_and_a_restart(client):
    first, group = grouped(client, chip_value="0,05")
    second = next_session(group, {"name-1": "Ana"})
    second.save(ANNAS_BIG)
    second.close()
    second.do("/people/p1/pay-note", iban=DE)
    merge = client.get(f"{group.path}/merge")
    ids = {option.text: option.attrs["value"] for option in merge.root.all("option")}
    merge.press(spelling=ids["Ana"], into=ids["Anna"])
    first.do("/people/p1/rename", name="Anička")
    client.app.extensions["groups"] = Groups(client.app.extensions["evenings"])  # A restart.
    assert scanned(as_player(first, "p2")).split("\n")[5:8] == ["Anička", DE, "EUR2"]
    member = client.get(f"{group.path}/member?who={ids['Anna']}")
    assert "SK31 1200" in member.follow("Pay me at").press(iban=SK).text
    assert copied(as_player(second, "p2"))[0] == SK
    assert "SK31" not in as_player(second.watched(), "p2").response.text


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
    table, group = grouped(client, chip_value="0,05")
    table.do("/people/p1/pay-note", iban=SK, note="Secret")
    link = group.follow("Read-only link").press("Make")
    reader, path = Client(app), urlsplit(link.texts("textarea")[-1]).path
    assert path != group.path
    how = client.get(group.path).follow("How to pay").url.replace(group.path, path)
    member = next(url for url in reader.get(path).links() if "/member?" in url)
    for url in (path, how, member):
        page = reader.get(url)
        assert page.status == 200 and "SK31" not in page.response.text and "Secret" not in page.text
    assert reader.get(how.replace("how-to-pay", "pay-code.png")).status == 404
    table.do("/people/p1/pay-note", shown="watch")
    assert by_square(scanned(reader.get(path).follow("How to pay")))[12] == SK
    assert reader.get(member.replace("/member", "/pay-to")).status == 403
