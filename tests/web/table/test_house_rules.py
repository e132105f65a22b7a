"""Rules that are changed, moved or corrected, and the facts that rounds then need."""

import pytest

from companion.rules.house import HouseRules
from tests.support.client import ANNAS_BIG, NOBODY_CLEAN
from tests.support.records import A, B, each, played, tallied, tricks
from tests.web.sheet.test_corrections import at_every_depth, round_of, table_with

FLAT = {"red_king": "flat"}
KING = tallied("red_king", taker=B)
LORUM = tallied("lorum", left=each(0, 1, 2, 3)) | {"forehand": B}


def answer(page, **fields):
    """The page for one round's missing facts, whose fields have a prefix."""
    form = page.form("Next")
    prefix = f"fact-{form.values.getlist('answered')[-1]}-"
    return form.fill({prefix + name.replace("__", "-"): v for name, v in fields.items()}).send()


def stakes(table):
    """Of a big and a small, in each round."""
    rules = (line.before.rules for _, _, line in table.evening.rounds())
    return [(each.big_stake, each.small_stake) for each in rules]


POINT = "Chips for each point of a regular round 1"


@pytest.fixture
def doubled(table):
    """Six rounds, at 40, 20 and 20 from the fourth."""
    table.save(*[ANNAS_BIG] * 3)
    table.do("/house-rules", big_stake=40, small_stake=20, sweep_stake=20)
    table.save(*[ANNAS_BIG] * 3)
    return table


def since(table, number):
    return list(table.evening.numbers)[number - 1]


def test_what_the_form_shows_holds_from_the_chosen_round(doubled):
    preview = doubled.do("/house-rules", small_stake=30, since=since(doubled, 2))
    assert f"From round 2 on {POINT} Stake of a big 40 Stake of a small 30" in preview.text
    preview.press("Confirm")
    assert stakes(doubled) == [(20, 10), *[(40, 30)] * 5]


def test_the_form_fills_in_the_rules_of_a_round_and_keeps_what_was_typed(doubled):
    form = doubled.do("/house-rules", "Fill in", small_stake=30, since=since(doubled, 2))
    assert (form.form().values["big_stake"], form.form().values["small_stake"]) == ("20", "30")
    preview = form.press()
    assert f"Rounds 2 to 3 {POINT} Stake of a big 20 Stake of a small 30" in preview.text
    assert f"From round 4 on {POINT} Stake of a big 40 Stake of a small 30" in preview.text
    preview.press("Back").press().press("Confirm")
    assert stakes(doubled) == [(20, 10), *[(20, 30)] * 2, *[(40, 30)] * 3]


def test_the_same_stakes_from_a_later_round_move_the_change(doubled):
    assert "change nothing" in doubled.get("/house-rules").press(since=since(doubled, 4)).said
    doubled.do("/house-rules", since=since(doubled, 6)).press("Confirm")
    assert stakes(doubled) == [*[(20, 10)] * 5, (40, 20)]


@pytest.mark.parametrize("closed", [False, True])
def test_a_change_is_edited_moved_and_voided_from_its_line(doubled, closed):
    def line():
        links = doubled.get("/sheet").root.all(".note a")
        (live,) = (link for link in links if not link.all("del"))
        return doubled.client.get(live.attrs["href"])

    if closed:
        doubled.close()
    line().follow("Correct").press(small_stake=10).press("Confirm")
    assert stakes(doubled) == [*[(20, 10)] * 3, *[(40, 10)] * 3]
    for number in (2, 5):
        line().follow("Correct").press(since=since(doubled, number)).press("Confirm")
        assert stakes(doubled) == [*[(20, 10)] * (number - 1), *[(40, 10)] * (7 - number)]
    line().press("Void").press("Confirm")
    assert stakes(doubled) == [(20, 10)] * 6


@pytest.mark.parametrize("closed", [False, True])
def test_missing_facts_are_asked_round_by_round_and_stored_in_one_step(client, closed):
    rules = FLAT | {"pass_points": 0}
    table = table_with(client, "hungarian", KING, LORUM, rules=rules, closed=closed)
    steps = len(table.evening.steps)
    first = table.do(
        "/house-rules?since=start", red_king="scale", pass_points="1", lorum_play_on="True"
    )
    assert first.texts("h2") == ["Round 1 · Red King · Anna leads"]
    assert answer(first).said == "Still to enter: In which trick"
    second = client.get(answer(first, trick="1").url)
    preview = answer(second, passes__p4=2, order__1="p3", order__2="p2")
    # The preview's Back keeps the answers, and asks them again.
    preview = answer(answer(client.get(preview.url).press("Back").press()))
    assert table.points == [0, 9, 2, 3]
    confirm = preview.form("Confirm")
    confirm.send()
    confirm.send()
    assert table.points == [0, 18, 2, 11]
    assert len(table.evening.steps) == steps + 1
    assert "tally" not in table.get("/history").text + table.get(table.round(1)).text


def test_one_undo_takes_back_rules_and_facts(client):
    table = table_with(client, "hungarian", KING, rules=FLAT)
    answer(table.do("/house-rules?since=start", red_king="scale"), trick="8").press("Confirm")
    assert table.points == [0, 32, 0, 0]
    table.do("", "Undo")
    assert (table.evening.first_rules.red_king, round_of(table).tally) == ("flat", {"taker": "p2"})


def test_answers_that_the_new_rules_do_not_take_are_dropped_unasked(client):
    tally = {"tricks": each(8, 0, 0, 0), "obers": each(4, 0, 0, 0), "taker": A}
    rules = {"all_bad": ["no_tricks", "obers", "red_king"]}
    table = table_with(client, "hungarian", tallied("all_bad", **tally), rules=rules)
    table.do("/house-rules?since=start", all_bad=["no_tricks", "obers"]).press("Confirm")
    assert list(round_of(table).tally) == ["tricks", "obers"]


def test_tricks_that_no_longer_fit_give_way_to_a_tally(client):
    table = table_with(client, "hungarian", played("first_last", tricks=tricks("a b b b b b b c")))
    asked = table.do("/house-rules?since=start", first_last_short="True")
    assert "What was recorded doesn't fit" in asked.text
    answer(asked).press("Confirm")
    assert round_of(table).tally == {"first": "p1", "last": "p3"}


@pytest.mark.parametrize(
    ("key", "old", "new", "facts"),
    [
        ("lorum", {}, {"lorum_play_on": True}, None),
        ("lorum", {"lorum_play_on": True}, {"lorum_play_on": False}, {}),
        ("quartel", {}, {"quartel_wraps": True}, {}),
        ("first_last", {"first_last_short": True}, {"first_last_short": False}, {}),
        ("all_bad", {}, {"all_bad": ["obers", "first_last"]}, {"first": "p1", "last": "p1"}),
    ],
)
def test_a_rule_can_be_back_dated_over_every_depth(client, key, old, new, facts):
    rounds = at_every_depth("hungarian", key, HouseRules("hungarian").with_values(old), 3)
    table = table_with(client, "hungarian", *rounds, rules=old)
    if facts is None:
        left = round_of(table).tally["left"]
        _, second, third, _ = sorted(left, key=left.get)
        facts = {"order__1": second, "order__2": third}
    typed = {rule: value if isinstance(value, list) else str(value) for rule, value in new.items()}
    page = table.do("/house-rules", "Save", typed, since=since(table, 1))
    for _ in rounds:
        if "Confirm" not in page.text:
            page = answer(page, **facts)
    assert page.press("Confirm").status == 200
    assert table.evening.rules == HouseRules("hungarian").with_values(new)


def test_voiding_a_change_asks_for_what_its_rounds_then_lack(client):
    table = table_with(client, "hungarian", KING | {"rules": FLAT})
    answer(table.do(f"/rounds/{table.evening.order[0]}", "Void"), trick="1").press("Confirm")
    assert table.points == [0, 16, 0, 0]


def test_a_void_round_is_asked_about_when_it_is_restored(client):
    table = table_with(client, "hungarian", KING, rules=FLAT)
    king = table.round(1)
    table.do(king + "/correct", "Void").press("Confirm")
    table.do("/house-rules?since=start", red_king="scale").press("Confirm")
    assert "“" not in table.get(king).text
    answer(table.do(king, "Restore"), trick="announced").press("Confirm")
    assert table.points == [0, 64, 0, 0]


def test_a_challenges_version_is_asked_about_when_it_is_upheld(client):
    table = table_with(client, "hungarian", KING, rules=FLAT)
    case = table.do(
        table.round(1) + "/correct", "We don't agree", player="p2", note="No", taker="p3"
    )
    answer(table.do("/house-rules?since=start", red_king="scale"), trick="1").press("Confirm")
    answer(client.get(case.url).press("Use the other version"), trick="8").press("Confirm")
    assert (table.points, table.evening.open_challenges()) == ([0, 0, 32, 0], [])


def test_a_round_corrected_meanwhile_is_not_overwritten_by_an_answer(client):
    table = table_with(client, "hungarian", KING, rules=FLAT)
    asked = table.do("/house-rules?since=start", red_king="scale")
    table.on_another_phone().do(table.round(1) + "/correct", "Show", taker="p3").press("Confirm")
    assert "changed on another phone" in answer(asked, trick="1").said
    assert table.points == [0, 0, 8, 0]


@pytest.mark.parametrize(("winners", "points"), [("p1 p2", [4, 4, 0, 0]), ("p1 p2 p3", [0] * 4)])
def test_the_round_in_progress_ends_or_starts_again_under_shorter_rules(hungarian, winners, points):
    hungarian.do("/schedule", "next=first_last:0")
    hungarian.tap("tricks", "winner", winners)
    hungarian.do("/house-rules?since=start", first_last_short="True").press("Confirm")
    assert hungarian.points == points
    assert not hungarian.evening.in_play.has_taps


def test_tricks_in_progress_go_only_after_a_warning_when_more_cards_count(client):
    table = client.start(game="hungarian", list="full", all_bad=["no_tricks", "red_king"])
    table.do("/schedule", "next=all_bad:0")
    table.tap("tricks", "winner", "p1 p2")
    warned = table.do("/house-rules", all_bad=["no_tricks", "obers"])
    assert table.evening.in_play.has_taps
    warned.press("Confirm")
    assert (table.evening.in_play.round.contract, table.evening.in_play.has_taps) == (
        "all_bad",
        False,
    )
    table.do("", "Undo")
    assert len(table.evening.in_play.round.tricks) == 2


def test_all_stakes_are_doubled_once_for_two_taps_and_halved_again(table):
    assert "Halve" not in table.get("/house-rules").text
    first, second = (table.get("/house-rules").form("Double all") for _ in range(2))
    first.send(), first.send(), second.send()
    table.save(NOBODY_CLEAN, ANNAS_BIG)
    assert table.chips == [114, -56, -50, -48, 40]
    table.do("/house-rules", "Halve all")
    assert table.evening.rules == table.evening.first_rules
