"""Whatever a table does, its snapshot equals a replay and its record carries everything."""

from contextlib import suppress
from copy import copy
from dataclasses import fields, replace
from decimal import Decimal
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from companion.evening import events as e
from companion.evening.event_json import as_json
from companion.evening.fold import replay
from companion.evening.reports.bills import billing_of
from companion.evening.reports.story import story_of
from companion.rules.entries import Adjustment, RuleChange
from companion.rules.refusal import Refusal
from companion.rules.simulate import play_at_random
from tests.evening.memory import InMemory
from tests.support.records import CONTRACTS, quick

SEEDS = st.integers(0, 2**32).map(Random)
CHANGES = {
    "slovak": [{"big_stake": 3}, {"all_points": "share"}],
    "hungarian": [{"first_last_short": True}, {"lorum_play_on": True}, {"take_all": 4}],
}


def frozen(evening):
    """The state, with its containers copied. What they hold is immutable."""
    return [copy(getattr(evening, field.name)) for field in fields(evening)]


def history(evening):
    return [(as_json(each.event), each.at) for each in evening.log]


class AnyHistory(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(list(CONTRACTS)), size=st.integers(4, 6), pot=st.booleans())
    def start(self, game, size, pot):
        rules = {"settlement": "kassza"} if pot and game == "hungarian" else {}
        self.table = InMemory(game, size, rules)

    @property
    def evening(self):
        return self.table.evening

    def attempt(self, *events):
        earlier, state = self.evening, frozen(self.evening)
        with suppress(Refusal):
            self.table.do(*events)
        assert frozen(earlier) == state
        assert sum(self.evening.final.balances.values()) + self.evening.final.pot == 0

    def dealt(self, random, round_):
        contract = random.choice(list(CONTRACTS[self.evening.game].values()))
        bidder = random.choice(round_.seats) if contract.has_bidder else None
        fresh = replace(round_.unplayed_yet(), contract=contract.key, bidder=bidder)
        return play_at_random(self.evening.context(fresh), random)

    def entered(self, entry, before=None):
        return e.Entered(id=f"r{self.evening.version}", entry=entry, before=before)

    @rule(random=SEEDS)
    def play(self, random):
        for _ in range(random.randrange(3)):
            self.attempt(self.entered(self.dealt(random, self.table.due())))
        if random.random() < 0.5:
            whole = self.dealt(random, self.table.due())
            begun = replace(whole, plays=whole.plays[: random.randrange(3)], unplayed=None)
            self.attempt(e.Drafted(draft=e.Draft(begun)))

    @precondition(lambda self: self.evening.order)
    @rule(random=SEEDS)
    def mend(self, random):
        target = random.choice([self.evening.order[-1], random.choice(self.evening.order)])
        other = self.dealt(random, self.table.due())
        events = [
            e.Voided(id=target),
            e.Voided(id=target, undo=True),
            e.Restored(id=target),
            e.Corrected(id=target, entry=other),
            self.entered(other, before=target),
            e.Challenged(challenge="c1", id=target, player="a", note="no", version=other),
            e.ChallengeSettled(challenge="c1", upheld=False),
        ]
        for event in random.sample(events, 2):
            self.attempt(event)

    @rule(random=SEEDS)
    def arrange(self, random):
        players = list(self.evening.names)
        one, two = random.sample(players, 2)
        change = random.choice(CHANGES[self.evening.game])
        choices = [
            [self.entered(RuleChange(change))],
            [self.entered(Adjustment({one: 3, two: -3}, "two\nlines"))],
            [e.RulesCorrected(rules=change)],
            [e.Reseated(people=random.sample(players, random.randint(3, len(players))))],
            [e.Named(player=random.choice("ag"), name=random.choice(["Zita", "Zoltán"]))],
            [e.DealerChanged(dealer=one)],
            [e.Skipped(contract="obers", seat=random.randrange(4))],
            [e.Ruled(choice="redeal")],
            [e.Closed()],
            [e.Reopened()],
            [
                e.Closed(),
                e.Paid(payment="p1", payer=one, payee=two, amount=Decimal(2)),
                e.Reopened(),
            ],
        ]
        for events in random.sample(choices, 2):
            self.attempt(*events)

    def teardown(self):
        if not hasattr(self, "table"):
            return
        evening = self.evening
        assert replay(self.table.log) == evening
        story_of(evening)

        imported = self.table.reimported()
        assert not imported.remarks
        again = replay(imported.log)
        assert history(again) == history(evening)
        for name in ("final", "lines", "seating", "in_play", "turns_left", "challenges", "closed"):
            assert getattr(again, name) == getattr(evening, name), name
        assert billing_of(again) == billing_of(evening)


TestAnyHistory = AnyHistory.TestCase
TestAnyHistory.settings = quick(60, stateful_step_count=12)
