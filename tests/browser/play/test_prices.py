"""The phone's script and Python settle the same rounds alike, from the same prices."""

import json
from dataclasses import asdict, replace
from random import Random

import pytest

from companion.rules.accounts.scoring import settled
from companion.rules.accounts.settlement import POT, net_chips, net_points
from companion.rules.context import RoundContext
from companion.rules.contracts import questions as q
from companion.rules.entries import Lead, Round
from companion.rules.house import BUILT_IN_GAMES, OPTIONS, rules_of
from companion.rules.options import Number, OneOf
from companion.rules.refusal import Refusal
from tests.support.rulebooks import invented

ROUNDS = 20_000
DISAGREEING = """async (cases) => {
  const url = document.querySelector("script[src$='signal.js']").src;
  const { settle } = await import(new URL("scoring.js", url));
  const plain = (amounts) => Object.entries(amounts).filter(([, each]) => each).sort();
  const gist = (x) => [plain(x.chips), plain(x.points), x.outcome, x.players, x.won].join("|");
  const differs = (x) => gist(settle(x.prices, x.played, x.before)) !== gist(x.wanted);
  return JSON.parse(cases).filter(differs);
}"""


def any_rules(random):
    def value(option):
        if isinstance(option, Number):
            return random.randint(option.least, 9)
        is_one = isinstance(option, OneOf)
        return random.choice(option.values) if is_one else random.sample(option.values, 3)

    while (game := random.choice([*BUILT_IN_GAMES, None])) is not None:
        try:
            return rules_of(game, {key: value(each) for key, each in OPTIONS[game].items()})
        except Refusal:
            continue
    return invented(random)


def any_tally(context, random):
    """One player has everything far more often than at a table."""
    seats, tally = context.seats, {}
    takers = random.choice([seats, seats, seats[:1]])
    for asked in context.contract.questions(context):
        if isinstance(asked, q.Split):
            taken = random.choices(takers, k=asked.total)
            answer = {seat: taken.count(seat) for seat in seats}
        elif isinstance(asked, q.CardsLeft):
            answer = {seat: random.randint(1, 8) for seat in seats} | {random.choice(seats): 0}
        elif isinstance(asked, q.Numbers):
            answer = {seat: random.randint(max(asked.least, -5), 5) for seat in seats}
        elif isinstance(asked, q.OrderOut):
            answer = sorted(seats, key=lambda seat: tally["left"][seat] and random.random())
        elif isinstance(asked, q.WhoEach):
            answer = random.choices(takers, k=len(asked.thresholds))
        elif isinstance(asked, q.WhichTrick):
            answer = random.choice([1, 2, "middle", asked.last])
        else:
            answer = random.choice(takers if isinstance(asked, q.Who) else [True, False])
        if asked.needed(tally):
            tally[asked.key] = answer
    return tally


def case(rules, key, random):
    seats, contract = ("p1", "p2", "p3", "p4")[: random.choice([3, 4])], rules.book.contract(key)
    forehand, other = random.sample(seats, 2)
    round_ = Round(
        contract=key,
        forehand=forehand,
        seats=seats,
        bidder=other if contract.has_bidder else None,
        lead=Lead(other, 2) if rules.book.sells_lead and random.random() < 0.2 else None,
        doubled=tuple(each for each in contract.doublable() if random.random() < 0.5),
    )
    totals, pot = {seat: random.randint(0, 12) for seat in seats}, random.randint(0, 50)
    context = RoundContext(round_, rules, totals)
    tally = told = any_tally(context, random)
    if contract.can_be_announced and "trick" in tally and random.random() < 0.3:
        context = replace(context, round=replace(round_, announced=True))
        told = tally | {"trick": "announced"}
    prices = contract.prices(context)
    result = settled(prices, tally, context, pot)
    return {
        "prices": asdict(prices),
        "played": asdict(round_) | {"tally": told},
        "before": {"points": totals, "chips": {POT: pot}},
        "wanted": {
            "chips": net_chips(result.transfers),
            "points": net_points(result.scores),
            "outcome": result.outcome.code,
            "players": result.outcome.players,
            "won": sum(each.chips for each in result.transfers if each.reason.code == "pot_won"),
        },
    }


def cases(count):
    random, found = Random(7), []
    while len(found) < count:
        rules = any_rules(random)
        found += [case(rules, key, random) for key in rules.book.contracts for _ in range(4)]
    return found


@pytest.mark.parametrize("count", [1_000, pytest.param(ROUNDS, marks=pytest.mark.thorough)])
def test_the_script_agrees_with_python(phone, count):
    phone.page.goto("/")
    made = cases(count)
    assert len({each["wanted"]["outcome"] for each in made}) >= 12
    assert phone.page.evaluate(DISAGREEING, json.dumps(made))[:3] == []


def test_a_planted_price_is_found(phone):
    phone.page.goto("/")
    made = cases(200)
    planted = next(x for x in made if x["prices"]["counts"] and x["wanted"]["outcome"] == "points")
    for count in planted["prices"]["counts"]:
        count["points"] += 1
    planted["prices"]["override"] = None
    assert len(phone.page.evaluate(DISAGREEING, json.dumps(made))) == 1
