"""Never lose or double a round: resends, the back button, other phones, Undo and outages."""

from sqlalchemy import event

from companion.store import queries
from tests.support.client import (
    ANNA_CLEAN,
    ANNAS_BIG,
    NAMES,
    NOBODY_CLEAN,
    counts,
    on_both_databases,
)


@on_both_databases
def test_a_resend_counts_once_even_after_later_rounds(table):
    form = table.get().form().fill(NOBODY_CLEAN)
    form.send()
    table.save(ANNAS_BIG)
    assert form.send().said == "That round had been saved already. It counts once."
    assert table.chips == [57, -28, -25, -24, 20]


def test_a_resent_form_that_no_longer_fits_is_not_called_a_fault(client):
    table = client.start(NAMES[:5])
    table.do("", "Store the bid only", contract="big", bidder="p1")
    hands = {"hand-p1": "HA", "hand-p2": "H7", "hand-p3": "H8", "hand-p4": "H9"}
    for make in (
        lambda: table.do("/claim", "Judge", hands).form(),
        lambda: table.get("/foul").form("Call the foul").fill(by="p1"),  # Who then sits out.
        lambda: table.get("/people/join").form().fill(name="Zita", replaces="p2"),
    ):
        form = make()
        form.send()
        version = table.evening.version
        again = form.send()
        assert (again.status, table.evening.version) == (200, version)
        assert again.said == "This has been entered already."


def test_back_and_another_result_is_no_second_round(table):
    page = table.get()
    page.press("Save", NOBODY_CLEAN)
    again = page.press("Save", ANNA_CLEAN)
    assert again.status == 409
    assert table.chips == [-3, -8, -5, -4, 20]
    again.press("Add mine after it")  # It was the next round after all.
    assert table.chips == [37, -14, -11, -12, 0]


def test_the_same_round_from_two_phones_is_saved_once(table):
    other = table.on_another_phone().get()
    table.save(NOBODY_CLEAN)
    page = other.press("Save", NOBODY_CLEAN)
    assert page.said == "Round 1 was saved already, with the same result."
    assert table.chips == [-3, -8, -5, -4, 20]


def challenge(table, refused):
    assert refused.press("Challenge it", challenger="p2").said.startswith("Your version stands")
    [raised] = table.evening.open_challenges()
    assert raised.player == "p2"
    return table.get(f"/challenges/{raised.challenge}")


def test_a_rival_round_is_offered_as_a_challenge(table):
    other = table.on_another_phone().get()
    table.save(NOBODY_CLEAN)
    page = other.press("Save", ANNA_CLEAN)
    assert "Round 1 was saved meanwhile, with another result." in page.text
    case = challenge(table, page)
    assert "Ober of leaves · 8 Béla Dóra" in case.texts(".differs")
    case.press("Use the other version").press("Confirm")
    assert table.chips == [20, -6, -6, -8, 0]


def test_a_rival_of_a_foul_challenges_the_foul(table):
    other = table.on_another_phone().get()
    table.do("/foul", "Call the foul", by="p2")
    case = challenge(table, other.press("Save", ANNA_CLEAN))
    case.press("Use the other version").press("Confirm")
    assert table.chips == [20, -6, -6, -8, 0]


def test_a_rival_of_a_king_recorded_by_tricks_can_be_challenged(hungarian):
    hungarian.do("/schedule", "next=red_king:0")
    other = hungarian.on_another_phone().get()
    hungarian.tap("tricks", "winner", "p1 p1 p1").press("winner=p2", cards="HK")
    case = challenge(hungarian, other.press(taker="p3"))
    case.press("Use the other version").press("Confirm")
    assert hungarian.points == [0, 0, 8, 0]


def test_a_rename_or_an_older_correction_is_no_conflict(table):
    table.save(ANNAS_BIG)
    other = table.on_another_phone().get()
    table.do("/people/p1/rename", name="Anka")
    table.do(table.round(1) + "/correct", "Show", made="False").press("Confirm")
    assert other.press("Save", NOBODY_CLEAN).status == 200
    assert table.chips == [-63, 12, 15, 16, 20]


def test_a_stale_form_is_told_what_happened_and_keeps_its_entries(table):
    other = table.on_another_phone().get()
    table.do("/dealer", dealer="p2")
    page = other.press("Save", NOBODY_CLEAN)
    assert (page.status, "(Dealer: Dóra → Béla)" in page.said) == (409, True)
    assert page.press().turn == "Round 2 · Dóra leads"
    assert table.chips == [-3, -8, -5, -4, 20]


def test_a_tally_never_lands_in_another_contract(hungarian):
    hungarian.do("/schedule", "next=fifth_trick:0")
    other = hungarian.on_another_phone().get()
    hungarian.do("/schedule", "Skip")
    assert other.press(taker="p1").status == 409
    assert hungarian.points == [0, 0, 0, 0]


def test_a_closed_session_takes_no_round_until_it_is_reopened(table):
    form = table.get().form().fill(ANNAS_BIG)
    summary = table.close()
    assert form.send().texts("h2") == ["The session was closed before this round was saved."]
    assert table.chips == [0, 0, 0, 0, 0]
    summary.press("Reopen")
    form.send()
    assert table.chips == [60, -20, -20, -20, 0]


def test_two_undos_take_back_one_round_which_can_be_restored(table):
    mine = table.save(NOBODY_CLEAN, ANNAS_BIG)
    theirs = table.on_another_phone().get()
    undone = mine.press("Undo")
    assert theirs.press("Undo").said == "This was already undone or voided."
    assert table.chips == [-3, -8, -5, -4, 20]
    assert undone.heading == "Round 2 · Big: Anna"
    assert undone.press("Restore").turn == "Round 3 · Cyril leads"
    assert table.chips == [57, -28, -25, -24, 20]


def test_a_stale_undo_or_restore_leaves_the_newer_round_alone(table):
    first = table.save(NOBODY_CLEAN)
    undone = table.save(ANNAS_BIG).press("Undo")
    table.on_another_phone().save(ANNAS_BIG)
    assert undone.press("Restore").said.startswith("The table has moved on")
    assert first.press("Undo").said.startswith("Something else has been done since.")
    assert table.chips == [57, -28, -25, -24, 20]


def test_the_address_of_a_refused_form_leads_back_to_play(table):
    refused = table.get().press()
    assert table.client.get(refused.url).path == table.path


def test_an_outage_before_the_link_is_known_keeps_the_form(hungarian, monkeypatch):
    form = hungarian.get().form().fill(counts("hearts", 5, 0, 0, 3))
    with monkeypatch.context() as outage:
        outage.setattr(queries, "find_link", lambda db, *_: _break_connection(db))
        page = form.send()
        fragment = form.send(headers={"HX-Request": "true"})
    assert (page.status, page.heading) == (503, "Not saved yet")
    assert (fragment.status, fragment.response.mimetype) == (503, "text/plain")
    assert hungarian.points == [0, 0, 0, 0]
    page.press("Try again")
    form.send()
    assert hungarian.points == [5, 0, 0, 3]


def _break_connection(connection):
    @event.listens_for(connection.engine, "do_execute", once=True)
    def refuse(*_):
        raise connection.dialect.loaded_dbapi.OperationalError("disk is full")

    connection.exec_driver_sql("SELECT 1")


def test_health_follows_the_database(client, monkeypatch):
    assert client.get("/health").response.text == "ok\n"
    monkeypatch.setattr(queries, "live_links", lambda db, *_: _break_connection(db))
    assert client.get("/health").status == 503
