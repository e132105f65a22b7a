"""Two phones, one perhaps behind the times, do anything at all to a group and its sessions."""

import csv
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from random import Random

import pytest
from hypothesis import Phase
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from companion.evening.commands.corrections import Adjust
from companion.evening.commands.people import Join, Rename
from companion.evening.commands.settling import Close, Reopen
from companion.evening.fold import replay
from companion.evening.reports.bills import billing_of
from companion.evening.topics import Seen
from companion.groups import seats, state
from companion.groups.commands.members import Merge, RenameMember, TieSeats, Unmerge
from companion.groups.commands.paying import Net, RecordPayment
from companion.groups.played import counted
from companion.record.exporting import write_record
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.record.sheets.writing import debts_csv
from companion.rules.refusal import Refusal
from companion.settings import Settings
from companion.store import payments
from companion.store.evenings import Evenings
from companion.store.groups import Groups
from tests.evening.memory import InMemory
from tests.support.records import quick

KEYS = map(str, count())
CHIPS = "slovak"


@dataclass
class Night:
    """A session on paper. People are numbers, whatever they are called."""

    token: str
    people: dict  # By player.
    won: Counter = field(default_factory=Counter)  # By player.


def debts(group):
    tab = group.tabs.get(CHIPS)
    return {frozenset(each[:2]): each for each in (tab.due if tab else ())}


class Club(RuleBasedStateMachine):
    def __init__(self, evenings):
        super().__init__()
        self.evenings, self.groups, self.turns = evenings, Groups(evenings), count()
        self.payments = payments.Payments(evenings, self.groups)

    @initialize(size=st.sampled_from([4, 6, 14]))
    def found(self, size):
        self.labels = {person: f"Person {person}" for person in range(size)}
        self.nights, self.ticks, self.paid, self.into, self.link = [], {}, {}, {}, None
        self.play(Random(size))
        self.stale = self.group

    @property
    def group(self):
        return self.groups.open(self.link.token, "")[1]

    def at(self, night):
        return self.evenings.open(night.token)[0]

    def real(self, person):
        return self.real(self.into[person]) if person in self.into else person

    def people_by_member(self, group):
        by_label = {label: person for person, label in self.labels.items()}
        return {member: by_label[name] for member, name in group.names.items()}

    def away_from(self, night):
        there = set(map(self.real, night.people.values()))
        return [x for x in self.labels if x not in self.into and x not in there]

    def run(self, where, command):
        store, link = (self.evenings, self.at(where)) if where else (self.groups, self.link)
        with suppress(Refusal):
            return store.run(link, next(KEYS), command, Seen()).after
        return None

    @rule(seed=st.integers(0, 2**32))
    def go_on(self, seed):
        random, before = Random(f"{seed} {next(self.turns)}"), self.group
        if random.random() < 0.6:
            self.stale = before
        acts = [self.play, self.tick, self.tick, self.untick, self.pay, self.unpay, self.correct]
        acts += [self.rename, self.substitute, self.hand_on, self.merge, self.net, self.leave]
        night = random.choice(acts)(random)
        if night:  # An evening never changes a debt between two people unless both played it.
            session, after = self.at(night).log_id, self.group
            tables = [
                {*x.members_of(session).values()} for x in (before, after) if session in x.evenings
            ]
            old, new = debts(before), debts(after)
            for pair in old | new:
                assert old.get(pair) == new.get(pair) or any(pair <= each for each in tables)

    def play(self, random):
        apart = [person for person in self.labels if person not in self.into]
        if len(apart) < 3:
            return None
        people = random.sample(apart, min(4, len(apart)))
        log = InMemory(size=len(people), names=[self.labels[each] for each in people]).log
        token = self.evenings.create(log, self.link and self.link.log_id)
        if not self.link:
            founded = self.groups.found("Club", self.evenings.open(token)[0])
            self.link = self.groups.open(founded, "")[0]
        self.nights.append(Night(token, dict(zip("abcd", people, strict=False))))
        return self.score(self.nights[-1], random)

    def score(self, night, random):
        amounts = {player: random.randint(-9, 9) for player in night.people}
        amounts["a"] -= sum(amounts.values())
        if self.run(night, Adjust(amounts, "chips")):
            night.won.update(amounts)
        self.run(night, Close())
        return night

    def correct(self, random):
        night = random.choice(self.nights)
        self.run(night, Reopen())
        return self.score(night, random)

    def substitute(self, random):
        night = random.choice(self.nights)
        if not (away := self.away_from(night)) or len(night.people) > 6:
            return None
        person, leaver = random.choice(away), self.run(night, Reopen()).seating.chairs[0]
        if after := self.run(night, Join(self.labels[person], leaver)):
            (player,) = after.names.keys() - night.people.keys()
            night.people[player] = person
        return self.score(night, random)

    def tick(self, random):
        """A bill as a phone last saw it, and then the same from a second phone."""
        night = random.choice(self.nights)
        link = self.at(night)
        tab = self.stale.tab_of(link.log_id)
        if not (bills := [x for x in tab.bills_of(link.log_id) if x.open] if tab else []):
            return None
        bill = random.choice(bills)
        paid, done = [(*bill.players, Decimal(bill.open))], 0
        for _phone in range(2):
            with suppress(Refusal):
                self.payments.pay(link, next(KEYS), Seen(), paid)
                done += 1
        assert done < 2
        if done:
            made = list(self.evenings.open(night.token)[1].payments)[-1]
            self.ticks[made] = night, *bill.players, bill.open
        return night

    def untick(self, random):
        if not self.ticks:
            return None
        made = random.choice(list(self.ticks))
        night, *_ = self.ticks.pop(made)
        bills = billing_of(self.evenings.open(night.token)[1]).bills
        self.payments.undo(self.at(night), next(KEYS), [made])
        assert billing_of(self.evenings.open(night.token)[1]).bills == bills
        return night

    def pay(self, random):
        before = self.group
        two, coins = random.sample(list(before.names), 2), random.randint(1, 12)
        if after := self.run(None, RecordPayment(CHIPS, *two, Decimal(coins))):
            people = self.people_by_member(before)
            self.paid[list(after.entries)[-1]] = *map(people.get, two), coins
            others = [{k: v for k, v in debts(x).items() if k != set(two)} for x in (before, after)]
            assert others[0] == others[1]

    def unpay(self, random):
        entry = random.choice(["", *self.stale.entries])
        with suppress(Refusal):
            self.payments.undo(self.link, next(KEYS), [entry])
            self.paid.pop(entry, None)

    def net(self, random):
        if tab := self.stale.tabs.get(CHIPS):
            self.run(None, Net.of(CHIPS, tab))

    def rename(self, random):
        night, label, group = random.choice(self.nights), f"Name {next(KEYS)}", self.group
        player = random.choice(list(night.people))
        if random.random() < 0.5:
            assert self.run(
                None, RenameMember(group.members_of(self.at(night).log_id)[player], label)
            )
            self.labels[self.real(night.people[player])] = label
        else:
            assert self.run(night, Rename(player, label))
        assert debts(self.group) == debts(group)

    def hand_on(self, random):
        night, group = random.choice(self.nights), self.group
        members = {person: member for member, person in self.people_by_member(group).items()}
        if not (away := [person for person in self.away_from(night) if person in members]):
            return None
        person, player, new = random.choice(away), random.choice(list(night.people)), next(KEYS)
        tie = TieSeats(self.at(night).log_id, {new: (self.labels[person], members[person])})
        if self.run(None, tie) and self.run(night, Rename(player, self.labels[person], new)):
            night.people[player] = person
        return night

    def merge(self, random):
        people = self.people_by_member(self.group)
        one, other = random.sample(list(people), 2)
        if not self.run(None, Merge(one, other)):
            return
        self.into[people[one]] = people[other]
        if random.random() < 0.5:
            self.agrees_with_the_paper()
            assert self.run(None, Unmerge(one))
            del self.into[people[one]]

    def leave(self, random):
        night, before = random.choice(self.nights), self.group
        self.groups.release(self.at(night))
        self.groups.admit(self.link, self.at(night))
        assert debts(self.group) == debts(before)

    @invariant()
    def agrees_with_the_paper(self):
        owed, group = Counter(), self.group
        for night in self.nights:
            for player, chips in night.won.items():
                owed[self.real(night.people[player])] += chips
        ticks = [(x.people[a], x.people[b], coins) for x, a, b, coins in self.ticks.values()]
        for payer, payee, coins in [*ticks, *self.paid.values()]:
            owed[self.real(payer)] += coins
            owed[self.real(payee)] -= coins
        people, tab = self.people_by_member(group), group.tabs.get(CHIPS)
        shown = {people[member]: n for member, n in tab.balances.items()} if tab else {}
        assert shown == {person: n for person, n in owed.items() if n}
        assert not any(sum(played.results.values()) for played in counted(group))

    @invariant()
    def every_page_gives_the_same_debts(self):
        group = self.group
        rows = csv.DictReader(debts_csv(group).decode("utf-8-sig").splitlines())
        in_file = {(row["payer"], row["payee"]): int(row["amount"]) for row in rows}
        assert in_file == {(group.names[a], group.names[b]): n for a, b, n in debts(group).values()}
        night = self.nights[len(group.log) % len(self.nights)]
        link, evening = self.evenings.open(night.token)
        shown, on_summary = self.payments.bills(link, evening), Counter()
        if not group.tab_of(link.log_id):
            return
        for payer, payee, coins in shown.from_other_evenings():
            on_summary[group.names[payer], group.names[payee]] += coins
        for bill in shown.bills:
            on_summary[group.names[bill.payment.payer], group.names[bill.payment.payee]] += (
                bill.open
            )
        there = {group.names[member] for member in shown.members.values()}
        assert +on_summary == {pair: n for pair, n in in_file.items() if there & set(pair)}
        record = write_record(evening, settled=shown.settled_on_tab)
        copy = billing_of(replay(events_from(read_record(record.encode())).log))
        assert all(copy.unpaid(*bill.players) == bill.unpaid for bill in shown.bills)


@pytest.fixture
def run_club(tmp_path):
    evenings = Evenings(Settings(tmp_path).database())
    options = {"phases": [Phase.generate], "report_multiple_bugs": False, "stateful_step_count": 25}
    yield lambda examples: run_state_machine_as_test(
        lambda: Club(evenings), settings=quick(examples, **options)
    )
    evenings.engine.dispose()


def test_whatever_the_phones_do_every_page_gives_the_same_debts(run_club):
    run_club(12)


def _by_name_alone(roster, session, evening):
    if (
        roster.links.get(session)
        and not evening.names.items() <= roster.links[session].names.items()
    ):
        del roster.links[session]
    return seats.ties_for(roster, session, evening)


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (payments, "_check_due", lambda *_: None),
        (state, "ties_for", _by_name_alone),
        (state, "settled_on_tab", lambda *_: []),
    ],
    ids=["two phones both count", "a rename makes another person", "a copy forgets the tab"],
)
def test_a_planted_fault_is_caught(run_club, monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises((AssertionError, KeyError)):
        run_club(50)
