"""What is played next: the dealer, the Hungarian schedule and the sale of the lead."""

from tests.support.client import counts

HEARTS = counts("hearts", 5, 0, 0, 3)


def due(page):
    after = page.texts("#contract small")
    return page.heading, page.texts("#contract b")[0], f"{page.leader} leads", *after


def test_the_three_orders(client):
    for order, contract, starter, next_up in [
        ("series", "No Obers", "Anna leads", "then No tricks"),
        ("moving", "No Obers", "Béla leads", "then No tricks"),
        ("fourfold", "No hearts", "Béla leads", "then No hearts"),
    ]:
        page = client.start(game="hungarian", order=order).save(HEARTS)
        assert due(page) == ("Round 2 of 32", contract, starter, next_up)


def test_skipping_and_playing_out_of_order(hungarian):
    page = hungarian.do("/schedule", "Skip")
    assert due(page) == ("Round 1 of 47", "No Obers", "Anna leads", "then No tricks")
    page = hungarian.do("/schedule", "next=no_hearts:2")
    assert due(page) == ("Round 1 of 47", "No hearts", "Cyril leads", "then No Obers")
    assert due(page.press("Save", HEARTS))[:3] == ("Round 2 of 47", "No Obers", "Anna leads")
    assert hungarian.get("/schedule").texts("tr")[1:3] == ["No hearts ✕ 1", "No Obers now"]
    played = hungarian.post("/schedule", {"next": "no_hearts:2"})
    assert played.said.startswith("Cyril has led that turn of No hearts already, in round 1.")


def test_a_void_puts_its_round_back_on_the_schedule(hungarian):
    hungarian.save(HEARTS, counts("obers", 4, 0, 0, 0))
    hungarian.do(hungarian.round(1) + "/correct", "Void").press("Confirm")
    assert due(hungarian.get()) == ("Round 2 of 48", "No hearts", "Anna leads", "then No tricks")


def test_the_end_of_the_schedule_offers_the_close_and_undo_reopens_play(client):
    table = client.start(game="hungarian", list="own", **{f"own-{i}": "" for i in range(8)})
    for _ in range(15):
        table.post("/skip")
    assert due(table.get()) == ("Round 1 of 1", "Lórum", "Dóra leads")
    page = table.save(counts("left", 0, 1, 2, 3))
    assert "End the evening" in page.text
    insert = table.get(table.round(1) + "/insert").form("Show")
    assert insert.values["hearts-p4"] == ""  # The first that was skipped.
    assert page.press("Undo").heading == "Round 1 of 1"


def test_the_lead_is_sold_for_points(hungarian):
    page = hungarian.get().follow("Sell the lead").press(buyer="p3", price=2)
    assert page.leader == "Cyril" and "Cyril bought the lead for 2" in page.texts("#aim")[0]
    page.press("Save", HEARTS)
    assert hungarian.points == [3, 0, 2, 3]
    assert "lead sold" in hungarian.get("/sheet").text
    assert "Cyril bought the lead 2" in hungarian.get(hungarian.round(1)).text
    assert hungarian.get("/lead").press(buyer="p1").status == 422
    hungarian.tap("cards", "card", "L7")
    assert "is being recorded" in hungarian.get("/lead").press(buyer="p2").said


def test_another_first_dealer_moves_the_whole_series(hungarian):
    assert due(hungarian.do("/dealer", dealer="p2"))[2] == "Cyril leads"
    assert due(hungarian.save(HEARTS))[:3] == ("Round 2 of 48", "No Obers", "Cyril leads")


def test_each_game_has_only_its_own_pages(table, hungarian):
    pages = [table.get("/schedule"), table.get("/lead"), table.post("/skip")]
    assert [page.status for page in [*pages, hungarian.get("/calls")]] == [404] * 4


def test_no_turn_counts_twice_by_a_correction_a_restore_or_another_dealer(hungarian):
    taken = "Anna has led that turn of No hearts already"
    hungarian.save(HEARTS, counts("obers", 4, 0, 0, 0))
    first, second = hungarian.round(1), hungarian.round(2)
    other = hungarian.get(f"{second}/correct?as=no_hearts").press("Show", HEARTS)
    assert other.said.startswith(f"{taken}, in round 1.")

    hungarian.do(first + "/correct", "Void").press("Confirm")
    hungarian.save(HEARTS)
    assert hungarian.get(first).press("Restore").said.startswith(f"{taken}, in round 2.")

    hungarian.do("/dealer", dealer="p1")
    page = hungarian.do("/dealer", dealer="p4")
    assert due(page)[:3] == ("Round 3 of 48", "No tricks", "Anna leads")


def test_a_closed_sessions_schedule_has_no_round_now(hungarian):
    assert "now" in hungarian.get("/schedule").texts("td")
    hungarian.close()
    assert "now" not in hungarian.get("/schedule").texts("td")
