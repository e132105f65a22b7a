"""Three to eight people, who come, go and change places."""

from tests.support.client import ANNAS_BIG, NAMES, NOBODY_CLEAN, counts, regular


def playing(page):
    return " ".join(tile.split()[0] for tile in page.texts(".tile") if "sits out" not in tile)


def big_by_anyone(table):
    form = table.get().form()
    return form.fill(contract="big", bidder=form.choices["bidder"][0], made="True").send()


def test_three_play_without_the_low_bells(client):
    table = client.start(NAMES[:3])
    cards = [button.attrs.get("value") for _, button in table.get("?by=cards").buttons()]
    assert [card for card in ("B7", "B8", "B9") if card in cards] == ["B9"]
    table.save(regular((2, 3, 3), "p1", "p2"), ANNAS_BIG)
    assert table.chips == [30, -27, -23, 20]
    assert "needs from 3 to 8" in table.get("/people/p1/leave").press("Anna leaves").said
    table.do("/people/join", name="Dóra")
    assert playing(table.get()) == "Anna Béla Cyril Dóra"


def test_everyone_sits_out_equally_often(client):
    for count in range(5, 9):
        table = client.start(NAMES[:count])
        seated = " ".join(playing(big_by_anyone(table)) for _ in range(count)).split()
        assert sorted(seated) == sorted(NAMES[:count] * 4)


def test_a_ninth_person_and_a_name_in_use_are_refused(client):
    page = client.start(NAMES).get("/people/join")
    assert "needs from 3 to 8" in page.press(name="Ivo").said
    assert "is at the table already" in page.press(name="anna", replaces="p2").said
    assert "at most 40 characters" in page.press(name="x" * 41, replaces="p2").said


def test_a_leaver_is_told_the_balance_which_then_stays(table):
    table.save(NOBODY_CLEAN)
    page = table.do("/people/p2/leave", "Béla leaves")
    assert page.said.startswith("Béla owes 8 chips. The pot holds 20.")
    assert "this player gets 5 of it" in page.said
    table.save(ANNAS_BIG)
    table.close()
    assert table.chips == [44, -8, -18, -18, 0]


def test_a_leaver_keeps_the_share_if_no_round_follows(table):
    table.save(NOBODY_CLEAN)
    table.do("/people/p2/leave", "Béla leaves")
    table.close()
    assert table.chips == [2, -3, 0, 1, 0]


def test_who_comes_back_has_the_same_column(table):
    table.save(ANNAS_BIG)
    table.do("/people/p2/leave", "Béla leaves").follow("Comes back").press()
    table.save(ANNAS_BIG)
    assert table.chips == [120, -40, -40, -40, 0]


def test_a_substitute_takes_over_the_seats_schedule(hungarian):
    hungarian.save(counts("hearts", 8, 0, 0, 0))
    assert (
        hungarian.do("/people/join", name="Emil", replaces="p1").said
        == "Anna owes 24 chips. Dóra deals next."
    )
    page = hungarian.get()
    assert (page.heading, page.leader) == ("Round 2 of 48", "Emil")
    page.press("Save", {"obers-p5": 4})
    assert hungarian.chips == [-24, 16, 16, 16, -24]


def test_swapping_seats_changes_the_order_of_play_once(table):
    stale = table.on_another_phone().get("/people/p2/swap")
    table.do("/people/p2/swap", other="p4")
    assert "entered a moment ago" in stale.press(other="p4").said
    assert table.get().turn == "Round 1 · Cyril leads"  # Dóra still deals.
    assert table.save(ANNAS_BIG).turn == "Round 2 · Béla leads"


def test_a_rename_reaches_earlier_rounds(table):
    table.save(ANNAS_BIG)
    assert "another player's name" in table.get("/people/p1/rename").press(name="BÉLA").said
    table.do("/people/p1/rename", name="Anka")
    assert table.get(table.round(1)).texts(".headline") == ["Anka makes the big, +60"]


def test_a_phone_says_whose_it_is(table):
    assert table.do("/more", "Cyril").texts(".mine .who") == ["Cyril (you)"]
    table.save(ANNAS_BIG)
    other = table.on_another_phone()
    assert other.save(ANNAS_BIG).texts(".mine") == []
    newest, older, _ = other.get("/history").texts(".log li")
    assert "Entered Contract" in newest and "Entered · phone: Cyril" in older


def test_the_entry_form_follows_the_seats_and_the_sheet_keeps_its_columns(table):
    table.do("/people/p1/swap", other="p3")
    assert table.get().texts(".count") == ["Cyril", "Béla", "Anna", "Dóra"]
    assert table.get("/sheet").texts("thead a") == ["Anna", "Béla", "Cyril", "Dóra"]


def test_similar_long_names_stay_apart(client):
    names = ["Žofia Kráľovičová", "Žofia Kráľová", "Ľudovít Štúr", "Ďuro"]
    assert client.start(names).get().texts(".count") == ["Kráľovičo…", "Kráľová", "Ľudovít", "Ďuro"]
