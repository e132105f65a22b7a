"""Every contract's tally form, and what it refuses."""

from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NOBODY_CLEAN, counts, regular


def latest(page):
    return page.texts("#latest a")[0]


def pick(table, contract, seat=0):
    return table.do("/schedule", f"next={contract}:{seat}")


def test_every_slovak_outcome(table):
    all_twenty = regular((0, 8, 0, 0), "p2", "p2")
    sweep = regular(("", "", 8, ""), "p3", "p3")
    for tally, chips in [
        (NOBODY_CLEAN, [-3, -8, -5, -4, 20]),
        ({"contract": "small", "bidder": "p4", "made": "True"}, [-13, -18, -15, 26, 20]),
        (all_twenty | {"all_tricks": "False"}, [-13, -38, -15, 26, 40]),
        (sweep | {"all_tricks": "True"}, [-23, -48, 15, 16, 40]),
        (ANNAS_BIG | {"made": "False"}, [-83, -28, 35, 36, 40]),
        (ANNA_CLEAN, [-23, -34, 29, 28, 0]),
        (regular((1, "", 0, 0), "p1", "p2"), [-32, -45, 39, 38, 0]),
        (ANNAS_BIG | {"bidder": "p2"}, [-52, 15, 19, 18, 0]),
        ({"contract": "small", "bidder": "p3", "made": "False"}, [-42, 25, -11, 28, 0]),
    ]:
        table.save(tally)
        assert table.chips == chips


def test_saving_says_who_hands_what_to_whom_and_moves_the_deal(table):
    page = table.save(NOBODY_CLEAN, ANNA_CLEAN)
    assert (
        latest(page)
        == "Anna takes the pot of 40 Béla 6, Cyril 6, Dóra 8 → Pot · Pot 40 → Anna Why?"
    )
    assert page.turn == "Round 3 · Cyril leads"
    explained = table.get(table.round(2)).text
    assert "Béla → Pot 2 hearts + Ober of acorns (4) 6" in explained
    assert "In the pot already Round 1 : 20 20" in explained
    assert "When one player is clean" in explained


def test_an_impossible_slovak_tally_comes_back_as_typed(table):
    for fields, cause in [
        (regular((4, 5, 0, 0), "p1", "p2"), "The hearts add up to 9, but the deck has 8."),
        (regular((4, "", "", 0), "p1", "p2"), "Still to enter: Hearts"),
        (regular((8, 0, 0, 0), "p1", "p1"), "Still to enter:"),
        (regular((9, -1, 0, 0), "p1", "p2"), "Hearts, Béla: a whole number from 0"),
        (regular(("x", 8, 0, 0), "p1", "p2"), "Hearts, Anna: “x” is not a number."),
        (regular((4, 4, 0, 0), "p9", "p2"), "that is not one of the choices."),
        ({"contract": "big", "made": "True", "hearts-p1": ""}, "Still to enter: Bidder"),
    ]:
        page = table.get().press("Save", fields)
        assert (page.status, cause in page.said) == (422, True), page.said
        assert page.form().values["hearts-p1"] == str(fields["hearts-p1"])
    assert table.evening.version == 1


def test_every_hungarian_contract(hungarian):
    all_bad = counts("tricks", 4, 3, 1, 0) | counts("hearts", 6, 0, 2, 0) | {"taker": "p3"}
    crossed = {f"crossed-{i}": player for i, player in enumerate(["p2", "p1", "p2", "p4"])}
    for tally, scored in [
        (counts("hearts", 5, "", "", 3), "Points: Anna 5, Dóra 3"),
        (counts("obers", 0, 3, "", 0), "Points: Béla 6, Cyril 2"),
        (counts("tricks", 1, 2, 2, ""), "Points: Anna 1, Béla 2, Cyril 2, Dóra 3"),
        ({"first": "p4", "last": "p4"}, "Points: Dóra 8"),
        ({"taker": "p1"}, "Points: Anna 8"),
        ({"taker": "p2"}, "Points: Béla 8"),
        ({"taker": "p3"}, "Points: Cyril 8"),
        ({"taker": "p4"}, "Points: Dóra 8"),
        (crossed, "Points: Anna 2, Béla 4, Dóra 4"),
        (counts("left", 2, "", 4, 1), "Points: Anna 2, Cyril 4, Dóra 1"),
        (all_bad | counts("obers", 1, 3, 0, 0), "Points: Anna 12, Béla 9, Cyril 11"),
        (
            counts("left", 0, 1, 2, 3) | counts("passes", 1, "", 2, 3),
            "Points: Anna 1, Béla 1, Cyril 4, Dóra 6",
        ),
    ]:
        assert hungarian.save(tally).texts("#latest b") == [scored]
    assert hungarian.points == [31, 30, 31, 33]
    assert hungarian.chips == [1, 5, 1, -7]


def test_the_red_king_costs_by_its_trick(hungarian):
    for seat, (trick, points) in enumerate([(1, 16), (2, 24), (8, 56), ("announced", 120)]):
        pick(hungarian, "red_king", seat).press(taker="p3", trick=trick)
        assert hungarian.points == [0, 0, points, 0]


def test_an_impossible_hungarian_tally_is_refused_with_its_cause(hungarian):
    bad = counts("tricks", 7, 1, 0, 0) | counts("obers", 4, 0, 0, 0) | {"taker": "p1"}
    for contract, fields, cause in [
        ("obers", counts("obers", 3, 2, 0, 0), "The Obers add up to 5, but the deck has 4."),
        ("no_tricks", counts("tricks", 1, 1, 1, 1), "The tricks add up to 4"),
        ("first_last", {"first": "p1"}, "Still to enter:"),
        ("red_king", {"taker": "p1", "trick": 9}, "that is not one of the choices."),
        ("train", {"crossed-0": "p1"}, "Still to enter:"),
        ("quartel", counts("left", 0, 0, 1, 2), "More than one player went out"),
        ("all_bad", bad | counts("hearts", 1, 7, 0, 0), "Béla has more cards than fit"),
        ("lorum", counts("left", 1, 2, 3, 4), "Nobody went out"),
    ]:
        page = pick(hungarian, contract).press("Save", fields)
        assert (page.status, cause in page.said) == (422, True), page.said
    assert hungarian.points == [0, 0, 0, 0]


def test_house_rules_shape_the_forms_and_the_kassza_goes_to_the_first_out(client):
    rules = {"settlement": "kassza", "red_king": "flat", "pass_points": 0, "take_all": 3}
    table = client.start(game="hungarian", lorum_play_on="True", **rules)
    table.save(counts("hearts", 8, 0, 0, 0))
    assert table.chips == [0, -3, -3, -3, 9]
    king = pick(table, "red_king").form()
    assert "trick" not in king.choices
    king.fill(taker="p1").send()
    lorum = pick(table, "lorum").form().fill(counts("left", 2, 0, 1, 3))
    assert "passes-p1" not in lorum.choices
    assert "each player once" in lorum.fill({"order-1": "p2", "order-2": "p1"}).send().said
    lorum.fill({"order-1": "p4"}).send()
    assert table.points == [12, 3, 6, 6]
    assert table.chips == [-12, 24, -6, -6, 0]


def test_stacks_show_what_each_should_hold_and_buying_changes_no_score(client):
    table = client.start(stack=20)
    assert table.save(ANNAS_BIG).texts(".tile small") == ["holds 80", *["holds 0"] * 3]
    page = table.do("/chips", player="p3")
    assert page.texts(".tile small") == ["holds 80", "holds 0", "holds 20", "holds 0"]
    assert table.chips == [60, -20, -20, -20, 0]
    assert "more chips than they bought" in table.get("/chips").press(chips=-1).said


def test_names_that_begin_alike_get_different_letters(client):
    page = client.start(["Milan", "Michal", "Mária", "Anna"]).get()
    assert [x.attrs["data-initial"] for x in page.root.all(".who")] == ["Mi", "Mc", "Má", "A"]


def test_a_contract_can_be_chosen_once_the_lead_is_sold(client):
    table = client.start(game="hungarian", order="chosen")
    page = table.do("/lead", buyer="p3", price=2).press("contract=no_hearts")
    assert page.texts("#contract b") == ["No hearts"]
