"""Corrections, voids, forgotten rounds, adjustments and house rules, with their previews."""

from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NAMES, NOBODY_CLEAN, counts


def test_a_correction_first_shows_later_pots_and_hand_overs(table):
    table.save(NOBODY_CLEAN, ANNAS_BIG, ANNA_CLEAN)
    preview = table.do(table.round(1) + "/correct", "Show", counts("hearts", 3, 0, 0, 5))
    assert "Round 2 Pot: 20 → 0" in preview.text
    assert "Before: Anna takes the pot of 40" in preview.text
    assert "After: Anna takes the pot of 20" in preview.text
    assert preview.root.all(".ledger")[0].text == "Anna → Cyril 20 Dóra → Cyril 5"
    assert table.chips == [97, -34, -31, -32, 0]
    confirm = preview.press("Back").press("Show").form("Confirm")
    done = confirm.send()
    confirm.send()
    assert done.said == "Done. Hand over now: Anna 20, Dóra 5 → Cyril."
    assert table.chips == [77, -34, -6, -37, 0]
    entered, corrected = table.get(table.round(1)).texts(".log li")
    assert "UTC Entered" in entered and "Hearts: Anna 3, Cyril 5" in entered
    assert corrected.endswith("UTC Corrected Hearts: Anna 3, Cyril 5 → Anna 3, Dóra 5")


def test_an_outdated_preview_is_shown_again(table):
    table.save(NOBODY_CLEAN)
    preview = table.do(table.round(1) + "/correct", "Void")
    table.save(ANNA_CLEAN)
    again = preview.press("Confirm")
    assert again.said.startswith("The sheet has changed meanwhile.")
    assert table.chips == [37, -14, -11, -12, 0]
    again.press("Confirm")
    assert table.chips == [20, -6, -6, -8, 0]


def test_a_correction_does_not_silently_replace_another(table):
    table.save(ANNAS_BIG)
    editor = table.get(table.round(1) + "/correct")
    assert editor.press("Show").said == "That would change nothing."
    table.do(table.round(1) + "/correct", "Show", bidder="p2").press("Confirm")
    refused = editor.press("Show", made="False")
    assert "changed on another phone" in refused.said
    refused.press("Show").press("Confirm")
    assert table.chips == [-60, 20, 20, 20, 0]


def test_a_round_can_move_to_other_players(client):
    table = client.start(NAMES[:5])
    table.save(ANNAS_BIG)
    editor = table.get(table.round(1) + "/correct")
    assert editor.press("Change", {"seat-3": "p1"}).said == "Every seat needs a player of its own."
    editor.press("Change", {"seat-3": "p5"}).press("Show", made="True").press("Confirm")
    assert table.chips == [60, -20, -20, 0, -20, 0]


def test_a_round_can_move_to_another_contract(hungarian):
    hungarian.save(counts("hearts", 8, 0, 0, 0))
    editor = hungarian.get(hungarian.round(1) + "/correct").press("Change", {"as": "obers"})
    editor.press("Show", counts("obers", 0, 4, 0, 0), buyer="p3", price=2).press("Confirm")
    assert hungarian.points == [-2, 8, 2, 0]
    assert hungarian.get().texts("#contract b") == ["No hearts"]


def test_a_void_can_be_undone(table):
    table.save(NOBODY_CLEAN, ANNA_CLEAN)
    voided = table.do(table.round(1) + "/correct", "Void").press("Confirm")
    assert table.chips == [20, -6, -6, -8, 0]
    assert table.get("/sheet").texts(".note") == ["Voided: Regular"]
    voided.press("Restore").press("Confirm")
    assert table.chips == [37, -14, -11, -12, 0]


def test_a_forgotten_round_feeds_the_later_pot_once(table):
    table.save(ANNA_CLEAN)
    insert = table.round(1) + "/insert"
    theirs = table.on_another_phone().do(insert, "Show", NOBODY_CLEAN)
    table.do(insert, "Show", NOBODY_CLEAN).press("Confirm")
    assert theirs.press("Confirm").said == "The same was entered a moment ago."
    assert table.chips == [37, -14, -11, -12, 0]
    assert table.get().turn == "Round 3 · Cyril leads"


def test_an_adjustment_needs_a_reason_and_must_add_up(table):
    form = table.get("/adjust").form()
    assert form.fill(p1=5, p2="−5").send().said == "Reason: this can't be blank."
    assert "adds up to 1" in form.fill(p1=6, reason="A dropped chip").send().said
    assert "at most 500 characters" in form.fill(p1=5, reason="x" * 501).send().said
    form.fill(reason="A dropped chip").send()
    form.send()
    assert table.chips == [5, -5, 0, 0, 0]


def test_a_hungarian_adjustment_scores_points(hungarian):
    hungarian.do("/adjust", p2=3, reason="Talking")
    assert (hungarian.points, hungarian.chips) == ([0, 3, 0, 0], [3, -9, 3, 3])


def test_new_stakes_apply_from_the_next_round(table):
    table.save(ANNAS_BIG)
    assert table.get("/house-rules").press().said == "That would change nothing."
    table.do("/house-rules", big_stake=1)
    table.save(ANNAS_BIG)
    assert table.chips == [63, -21, -21, -21, 0]


def test_stakes_from_an_earlier_round_hold_for_all_later_ones(table):
    table.save(ANNAS_BIG, ANNAS_BIG)
    table.do("/house-rules", big_stake=1)
    table.save(ANNAS_BIG)
    first, second, _ = table.evening.numbers
    table.do("/house-rules", since=second).press("Confirm")
    assert table.chips == [66, -22, -22, -22, 0]
    table.do("/house-rules", small_stake=5, big_stake=3)
    table.save(ANNAS_BIG)
    table.do("/house-rules", since=first, big_stake=2).press("Confirm")
    assert table.chips == [24, -8, -8, -8, 0]
    assert table.get("/rules").texts("mark") == ["2", "5"]


def test_correcting_the_first_rules_settles_every_round_again(hungarian):
    hungarian.save(counts("hearts", 5, 0, 0, 3))
    assert "only from the start" in hungarian.get("/house-rules").press(settlement="kassza").said
    preview = hungarian.do("/house-rules?since=start", settlement="kassza")
    assert hungarian.chips == [-12, 8, 8, -4]
    preview.press("Confirm")
    assert hungarian.chips == [-5, 0, 0, -3, 8]
    assert "Everyone pays the differences → Into a kassza" in hungarian.get("/history").text


def test_undo_goes_back_round_by_round_and_restore_comes_forward(table):
    page = table.save(NOBODY_CLEAN, ANNAS_BIG).press("Undo").press("Undo")
    assert table.chips == [0, 0, 0, 0, 0]
    page = page.press("Restore")
    assert table.chips == [-3, -8, -5, -4, 20]
    assert page.press("Restore").turn == "Round 3 · Cyril leads"


def test_once_the_evening_has_ended_a_correction_moves_bills_and_not_chips(table):
    table.save(NOBODY_CLEAN, ANNA_CLEAN)
    table.close()
    preview = table.do(table.round(1) + "/correct", "Show", counts("hearts", 3, 0, 0, 5))
    assert preview.press("Confirm").said == "Done. Summary has the new bills."
    assert table.get().press("Undo").said.endswith(". Summary has the new bills.")
