"""The start form, the home page, the sample evening and the calculator."""

from tests.support.client import (
    ANNAS_BIG,
    NAMES,
    NOBODY_CLEAN,
    Client,
    Table,
    counts,
    on_both_databases,
)


def test_a_session_starts_at_a_secret_link_with_its_house_rules(client):
    table = client.start(dealer=2, big_stake="1 000", stack=50, title=" Friday  night ")
    play = table.get()
    assert len(table.token) >= 22
    assert play.turn == "Round 1 · Cyril leads"
    assert play.texts(".tile")[:2] == ["Anna 0 holds 50", "Béla deals 0 holds 50"]
    assert table.get("/table").heading == "Friday night"
    assert table.get("/rules").texts("mark") == ["1000"]


def test_the_first_dealer_is_drawn_by_lot(client, monkeypatch):
    monkeypatch.setattr("secrets.choice", lambda players: players[2])
    assert client.start(dealer="").get().turn == "Round 1 · Dóra leads"


def test_a_faulty_start_is_named_in_the_form_and_stores_nothing(client):
    for fields, cause in [
        ({"name-1": "", "name-2": "  "}, "from 3 to 8 people"),
        ({"chip_value": "5"}, "is that in cents? Write 0.05 if it is, or else 5 EUR."),
        ({"name-4": " aNNa "}, "Player 4: Two players are called aNNa."),
        ({"name-1": "x" * 41}, "Player 1: A name can have at most 40 characters."),
        ({"name-4": ""}, "Player 4 is to deal first, but has no name."),
        ({"game": "hungarian", "series": 101}, "from 1 to 100 series"),
        ({"big_stake": 0}, "Stake of a big: a whole number from 1 to 1000000."),
        ({"stack": 1_000_001}, "a whole number from 1 to 1000000."),
        ({"title": "x" * 81}, "Title: at most 80 characters."),
        ({"chip_value": "1,000"}, "Does “1,000” mean 1000 or 1,00?"),
        ({"chip_value": "1", "currency": "euro"}, "A currency is a code of three letters"),
        ({"game": "hungarian", "list": "full", "all_bad": ["", "obers"]}, "tick two or more."),
        (
            {"game": "hungarian", "list": "full", "settlement": "kassza", "train": "reward"},
            "can't be combined",
        ),
        ({"game": "hungarian", "list": "own", "own-7": "quartel"}, "only once"),
    ]:
        page = client.start_form(**fields).send()
        assert (page.status, cause in page.said) == (422, True), page.said
        assert page.form("Start").values["name-3"] == "Cyril"
    assert "On this phone" not in client.get("/").text


@on_both_databases
def test_home_lists_only_what_this_phone_has_opened(app, table):
    table.get()
    stranger = Client(app)
    stranger.start(NAMES[4:]).get()
    assert {link for link in table.client.get("/").links() if link[:3] == "/s/"} == {table.path}
    assert table.path not in stranger.get("/").links()
    stranger.get(table.path)
    assert table.path in stranger.get("/").links()


def test_playing_again_keeps_the_people_and_the_latest_rules(table):
    table.save(NOBODY_CLEAN)
    table.do("/house-rules", big_stake=30)
    table.do("/people/p2/rename", name="Bea")
    again = table.close().press("Deal again")
    assert again.path != table.path
    assert again.texts(".tile .who") == ["Anna", "Bea", "Cyril", "Dóra"]
    assert again.texts(".tile b") == ["0"] * 4
    assert again.follow("Rules").texts("mark") == ["30"]


def test_the_sample_evening_can_be_read_but_not_changed(client):
    summary = client.get("/").follow("See a sample evening")
    assert "14 rounds" in summary.text
    assert summary.follow("Sheet").follow("Regular").follow("Replay").heading == "Round 1 · 1/8"
    assert client.post("/s/sample/reopen").status == 403
    assert client.post("/s/sample/me", {"player": "p9", "key": "k"}).status == 422


def test_the_calculator_explains_at_a_link_and_stores_nothing(app, monkeypatch):
    monkeypatch.delitem(app.extensions, "evenings")
    client = Client(app)
    result = client.get("/calculator").press("Enter the result", {"name-1": "Eva"}, pot=15)
    assert result.press("Calculate").said == "Still to enter: Ober of leaves · 8"
    page = result.press("Calculate", counts("hearts", 0, 2, 6, 0), leaf_ober="p4", acorn_ober="p2")
    assert client.http.get_cookie("lorum") is None
    shared = Client(app).get(page.texts("textarea")[0])
    assert shared.texts(".headline") == ["Eva takes the pot of 35"]
    assert shared.texts(".changes li") == ["Eva +35", "B −6", "C −6", "D −8"]

    setup = {"game": "hungarian", "as": "red_king", "settlement": "kassza", "pot": 5}
    page = shared.press("Change", setup).press("Calculate", taker="p3", trick="announced")
    assert page.texts(".headline") == ["Points: C 64"]
    assert "In the pot afterwards 69" in page.text


@on_both_databases
def test_a_start_form_sent_twice_starts_one_session(client):
    form = client.start_form()
    first, second = form.send(), form.send()
    assert first.path == second.path
    Client(client.app).get(f"{first.path}/replace-link").press("Replace")
    assert form.send().status == 404


def test_starting_the_same_table_again_offers_the_first_until_a_round_is_played(client):
    first = client.start()
    asked = client.start_form(big_stake=30).send()
    assert asked.follow("Open that session").path == first.path
    another = asked.form("Start another")
    second = another.send()
    assert first.path != second.path == another.send().path
    assert second.follow("Rules").texts("mark") == ["30"]
    assert client.start_form(NAMES[4:]).send().status == 200
    assert Client(client.app).start_form().send().status == 200
    for path in (first.path, second.path):
        Table(client, path).save(NOBODY_CLEAN)
    assert client.start_form().send().status == 200


@on_both_databases
def test_a_record_uploaded_again_offers_the_first_session_or_a_copy_of_the_file(table):
    table.save(NOBODY_CLEAN)
    client, record = table.client, table.get("/record.json").response.data
    first = client.table_from(record)
    first.save(NOBODY_CLEAN)
    for data in (record, b"\xef\xbb\xbf" + record.replace(b"\n", b"\r\n")):
        offer = client.upload(data)
        assert offer.follow("Open that session").path == f"{first.path}/sheet"
    copy = offer.press("Make a copy").path
    assert client.get(offer.url).press("Make a copy").path == copy != f"{first.path}/sheet"
    assert Table(client, copy.removesuffix("/sheet")).chips == table.chips != first.chips
    assert client.upload(record).press("Make a copy").path != copy


def test_an_upload_hands_no_link_to_a_phone_that_did_not_have_it(table):
    record = table.get("/record.json").response.data
    first = table.client.table_from(record)
    assert first.watched().client.table_from(record).token not in (table.token, first.token)
    new = first.on_another_phone().do("/replace-link", "Replace")
    own = table.client.table_from(record)
    assert own.token not in new.path
    assert own.token in table.client.upload(record).path
    own.do("/delete", "Delete")
    assert table.client.upload(record).said == "Imported as a new session."


def test_a_session_is_added_to_one_group_however_often_it_is_asked(table):
    form = table.get("/group").form().fill(name="Fridays")
    group = form.send()
    again = form.fill(name="Saturdays").send()
    assert (again.path, again.said) == (group.path, "This session is in a group already.")
    unclear = table.client.start().get("/group").press(name="Sundays", link=group.path)
    assert (unclear.status, unclear.said[:21]) == (422, "Do just one of these:")


def test_home_leads_with_what_the_app_is_and_then_with_the_evening_in_progress(client):
    assert "Who pays what?" in client.get("/").texts("#welcome")[0]
    table = client.start()
    table.get()
    client.start(NAMES[4:]).close()
    home = client.get("/")
    assert not home.texts("#welcome")
    assert home.texts("#going-on li") == list(NAMES[:4])
    assert home.follow("Back to the table").heading == table.get().heading
    table.close()
    assert not client.get("/").texts("#going-on")


def test_the_table_page_offers_to_invite_first(table):
    for phone in (table, table.watched()):
        assert phone.get("/table").texts("main a")[0] == "Invite"


def test_a_blank_name_leaves_no_gap_and_the_dealer_stays_the_same_person(client):
    evening = client.start(["Anna", "", "Cyril", "Dóra"], dealer=3).evening
    assert list(evening.names.values()) == ["Anna", "Cyril", "Dóra"]
    assert evening.names[evening.start.dealer] == "Cyril"


def test_the_stake_is_said_back_and_the_length_is_in_rounds(client):
    def shown(names=NAMES[:4], **fields):
        form = client.start_form(names, **fields)
        form.values["edit"] = "1"
        page = form.send()
        return " | ".join(page.texts("#said-back") + page.texts("#length-full"))

    assert shown(stake="EUR 0.05") == "A big wins €3.00."
    assert shown(NAMES[:3], stake="EUR 0.05", big_stake=30) == "A big wins €3.00."
    assert (
        shown(game="hungarian", stake="EUR 0.1") == "Each penalty point costs you €0.30. | Full: 32"
    )
    assert shown(NAMES[:3], game="hungarian", list="six", play_for="points").endswith(
        "anything. | Full: 18"
    )
    assert client.start(game="hungarian", length="short").get().heading == "Round 1 of 8"


def test_home_and_table_have_at_most_twelve_controls(client):
    def controls(page):
        folded = {node for fold in page.root.all("details") for node in fold.all("a")}
        found = (
            page.root.all(f"{part} {tag}")
            for part in ("header", "main")
            for tag in ("a", "button", "summary")
        )
        return len({node for each in found for node in each} - folded)

    table = client.start(chip_value="0.05")
    for _ in range(2):
        table.save(ANNAS_BIG)
        table.close()
        home = client.get("/")
        table = Table(client, home.press("Deal again").path)
    assert len(home.texts("#news a")) == 5
    assert controls(home) <= 12
    assert controls(client.start(game="hungarian", stack=50).get("/table")) <= 12
