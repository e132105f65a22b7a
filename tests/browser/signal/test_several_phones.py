"""Phones that follow one session."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import Gate

pytestmark = pytest.mark.thorough
PLACES = """() => [...document.querySelectorAll("#entry button, #entry summary")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => each.getBoundingClientRect())
  .map(({ x, y, width, height }) => [x, y, width, height])"""


def test_the_standing_bid_and_new_scores_reach_other_phones(new_phone, anna, bela):
    anna.go("/invite")
    link = anna.page.get_by_label("Watching link").input_value()
    watcher = new_phone()
    watcher.page.goto(link)
    anna.go().pick(contract="big", bidder="p3")
    for phone in (bela, watcher):
        phone.shows("h1", "Cyril")
    assert bela.entered() == ["Bidder: Cyril"]
    anna.pick(made=True)
    anna.save()
    for phone in (anna, bela, watcher):
        phone.stands_at("-20 -20 +60 -20")
        phone.shows("#announcer[aria-live]", "Anna -20, Béla -20, Cyril +60, Dóra -20, Pot 0")
        phone.signals("live")
    assert bela.entered() == []


def test_updates_leave_a_half_filled_form_alone_and_move_no_button(anna, bela):
    bela.regular("p2", "p2", 0, 8)
    answers, places = bela.entered(), bela.page.evaluate(PLACES)

    anna.pick(contract="big", bidder="p3")
    bela.shows("h1", "Cyril")
    assert (bela.entered(), bela.page.evaluate(PLACES)) == (answers, places)

    anna.pick(made=True)
    anna.save()
    bela.stands_at("-20 -20 +60 -20")
    bela.shows(".message", ["Another phone has saved round 1."])
    assert (bela.entered(), bela.page.evaluate(PLACES)) == (answers, places)


def test_of_two_versions_of_a_round_one_is_saved_and_the_other_offered_as_a_challenge(anna, bela):
    anna.regular("p2", "p4", 3, 0, 5)
    bela.regular("p2", "p1", 3, 0, 5)
    anna.save()
    bela.save()
    bela.shows(".infraction", "Round 1 was saved meanwhile, with another result.")
    bela.shows(".pot", ["Pot 20"])
    bela.fill(challenger="p2")
    bela.tap("[value=challenge]")
    bela.shows(".message", "Your version stands as a challenge.")
    bela.open_round(1)
    bela.follow("Entered differently on two phones")
    assert bela.texts(".differs td") == ["Dóra", "Anna"]
    assert len(anna.rounds()) == 1


def test_the_same_round_from_two_phones_counts_once(anna, bela):
    for phone in (anna, bela):
        phone.regular("p2", "p4", 3, 0, 5)
    anna.save()
    bela.save()
    bela.shows(".message", "Round 1 was saved already, with the same result.")
    assert bela.entered() == []
    assert len(anna.rounds()) == 1


def test_a_trick_tapped_on_two_phones_counts_once(anna, bela):
    anna.go("?by=tricks")
    refreshes = Gate(bela.go("?by=tricks").page, "**/s/*by=tricks")
    anna.pick(winner="p3")
    refreshes.wait()
    bela.pick(winner="p3")  # It does not wait for the refresh.
    bela.shows(".problem", "This was changed on another phone meanwhile.")
    bela.shows(".tricks li", ["1. Cyril"])


def tap_as_the_news_is_drawn(phone, selector):
    """Move the clock of the taps to a third of a second after the latest refresh."""
    phone.page.evaluate("sessionStorage.finger = document.documentElement.dataset.newsAt")
    phone.tap_after(330, phone.spot(selector))
    phone.settle()


def test_a_trick_counts_once_though_the_other_phone_redraws_under_the_finger(anna, bela):
    bela.go("?by=tricks")
    anna.go("?by=tricks").pick(winner="p3")
    bela.shows(".tricks li", ["1. Cyril"])
    tap_as_the_news_is_drawn(bela, "[name=winner][value=p3]")
    bela.shows(".problem", "This was changed on another phone meanwhile.")
    assert bela.texts(".tricks li") == ["1. Cyril"]
    bela.pick(winner="p3")
    bela.shows(".tricks li", ["1. Cyril", "2. Cyril"])


def test_a_trick_counts_once_though_the_other_phone_was_still_ticking_its_cards(anna, bela):
    bela.go("?by=tricks").pick(cards="H7")
    anna.go("?by=tricks").pick(cards="H7", winner="p3")
    bela.shows(".tricks li", ["1. Cyril"])
    bela.shows_cards(".tricks", "H7")
    bela.pick(winner="p3")
    bela.shows(".problem", "This was changed on another phone meanwhile.")
    assert bela.texts(".tricks li") == ["1. Cyril"]


def test_undo_on_two_phones_does_not_restore_what_the_first_has_undone(anna, bela):
    anna.regular("p2", "p4", 3, 0, 5)
    anna.save()
    bela.stands_at("-3 -8 -5 -4")
    anna.tap("#undo button")
    bela.stands_at("0 0 0 0")
    tap_as_the_news_is_drawn(bela, "#redo button")
    bela.shows(".message", "This was changed on another phone meanwhile.")
    assert bela.rounds() == []


def test_a_replaced_link_says_so_and_is_no_longer_offered(anna, bela):
    bela.go("/invite?role=score")
    expect(bela(".code:visible")).to_have_count(1)
    anna.go("/replace-link").press("Replace the scoring link")
    bela.signals("link replaced")
    bela.shows("#toast", "Ask someone at the table for the new one.")
    expect(bela(".code:visible, textarea:visible")).to_have_count(0)


def test_the_replaced_link_of_a_group_is_no_longer_offered(anna, bela):
    anna.go("/group").fill(name="Fridays")
    with anna.page.expect_navigation():
        anna("button.primary").first.click()
    group = anna.page.url
    bela.page.goto(f"{group}/invite")
    anna.page.goto(f"{group}/replace-link")
    anna.press("Shut someone out")
    bela.shows("h1", "Link replaced")


def test_no_chip_appears_or_vanishes_among_six_people_with_a_leaver(new_phone, phone):
    first = phone.start(["Anna", "Béla", "Cyril", "Dóra", "Emil", "Fero"])
    second = new_phone().join(first)

    def play(scorer, follower, totals, pot):
        """Nobody is clean: the four who play pay 11, 5, 2 and 2 into the pot."""
        players = [each.get_attribute("value") for each in scorer("[name=leaf_ober]").all()]
        scorer.regular(players[0], players[1], 3, 1, 2)
        scorer.save()
        for each in (scorer, follower):
            each.stands_at(totals, pot)
        assert sum(map(int, scorer.texts(".tile b"))) == -pot

    play(first, second, "-11 -5 -2 -2 0 0", 20)
    play(second, first, "-22 -10 -4 -2 -2 0", 40)
    second.go("/people/p2/leave").shows("main", "Béla owes 10 chips.")
    second.press("Béla leaves")
    first.stands_at("-22 -4 -2 -2 0", 40)
    first.pick(contract="small", bidder="p6", made=True)
    first.save()
    second.go("/summary").press("End the evening")
    first.shows("main", "This session is closed.")
    # The four of the last round share the pot, and Béla stays where he left off.
    first.go("/sheet")
    assert first.texts("tfoot tr:last-child td") == ["-22", "-10", "-4", "-2", "-2", "+40", "0"]


def test_a_deleted_session_says_so(anna, bela):
    anna.go("/delete").press("Delete this session")
    bela.signals("deleted")
    bela.shows(".message", "This session has been deleted.")


def test_a_page_that_does_not_refresh_itself_says_when_it_is_outdated(anna, bela):
    bela.go("/adjust").signals("live")
    anna.pick(contract="big", bidder="p3")
    bela.signals("outdated")


def test_play_again_takes_the_open_phones_along_and_leaves_later_ones_a_link(anna, bela):
    old = anna.session
    anna.pick(contract="small", bidder="p4", made=True)
    anna.save()
    anna.go("/summary").press("End the evening")
    with bela.page.expect_navigation():
        anna.press("Deal again")
    assert bela.arrived().session == anna.arrived().session != old
    with bela.page.expect_response("**/version*"):
        bela.page.goto(old)
    bela.follow("Go to the next session")
    assert bela.arrived().session == anna.session
