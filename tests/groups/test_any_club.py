"""Two phones, one perhaps behind the times, do anything at all to a group and its sessions."""

from collections import Counter
from dataclasses import dataclass, field, replace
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
from companion.evening.commands.people import Rename
from companion.evening.commands.settling import Close, Reopen
from companion.evening.fold import replay
from companion.evening.reports.debts import debts_of
from companion.evening.topics import Seen
from companion.groups import enrolling, state
from companion.groups.commands.members import Merge, RenameMember, Unmerge
from companion.groups.commands.paying import MarkPaidOnTab, UnmarkPaidOnTab
from companion.groups.ledger import Ledger
from companion.record.exporting import write_record
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.rules.refusal import Refusal
from companion.settings import Settings
from companion.store.evenings import Evenings
from companion.store.groups import Groups
from tests.evening.memory import InMemory
from tests.support.records import quick

KEYS = map(str, count())
CHIPS = "slovak"


@dataclass
class Night:
    """A session on paper. People are numbers, whatever they are called."""

    access: object
    people: dict
    won: Counter = field(default_factory=Counter)
    counts: bool = False


def pairs(payments):
    return +Counter({each[:2]: each.amount for each in payments})


class Club(RuleBasedStateMachine):
    def __init__(self, evenings):
        super().__init__()
        self.evenings, self.groups, self.turns = evenings, Groups(evenings), count()

    @initialize(size=st.sampled_from([4, 6, 14]))
    def found(self, size):
        self.labels = {person: f"Person {person}" for person in range(size)}
        self.nights, self.paid, self.into, self.link = [], {}, {}, None
        self.play(Random(size))
        self.stale = self.group

    @property
    def group(self):
        return self.groups.open(self.link.token, "")[1]

    def real(self, person):
        return self.real(self.into[person]) if person in self.into else person

    def people_by_member(self, group):
        by_label = {label: person for person, label in self.labels.items()}
        return {member: by_label[name] for member, name in group.names.items()}

    def run(self, store, access, command):
        try:
            return store.run(access, next(KEYS), command, Seen()).after
        except Refusal:
            return None

    @rule(seed=st.integers(0, 2**32))
    def go_on(self, seed):
        random = Random(f"{seed} {next(self.turns)}")
        if random.random() < 0.6:
            self.stale = self.group
        acts = [self.play, self.pay, self.pay, self.pay, self.unpay, self.correct, self.reopen]
        random.choice([*acts, self.rename, self.merge, self.leave_and_come_back])(random)

    def play(self, random):
        apart = [person for person in self.labels if person not in self.into]
        if len(apart) < 3:
            return
        people = random.sample(apart, min(4, len(apart)))
        log = InMemory(size=len(people), names=[self.labels[each] for each in people]).log
        token = self.evenings.create(log, self.link and self.link.log_id)
        if not self.link:
            founded = self.groups.found("Club", self.evenings.open(token)[0])
            self.link = self.groups.open(founded, "")[0]
        self.nights.append(
            Night(self.evenings.open(token)[0], dict(zip("abcd", people, strict=False)))
        )
        self.score(self.nights[-1], random)
        self.close(self.nights[-1])

    def score(self, night, random):
        amounts = {player: random.randint(-9, 9) for player in night.people}
        amounts["a"] -= sum(amounts.values())
        if self.run(self.evenings, night.access, Adjust(amounts, "chips")):
            night.won.update({night.people[player]: n for player, n in amounts.items()})

    def close(self, night):
        self.run(self.evenings, night.access, Close())
        night.counts = True

    def reopen(self, random):
        self.run(self.evenings, random.choice(self.nights).access, Reopen())

    def correct(self, random):
        night = random.choice(self.nights)
        self.run(self.evenings, night.access, Reopen())
        self.score(night, random)
        self.close(night)

    def pay(self, random):
        """On the tab or on a summary, as a phone last saw it, and then from a second phone."""
        tab, session = self.stale.ledger.tabs[CHIPS], random.choice([None, *self.stale.counted])
        due = tab.due_from(session) if session else tab.debts.due
        if not due:
            return
        payer, payee, coins = random.choice(due)
        coins = random.choice([coins, random.randint(1, coins)])
        before, command = self.group, MarkPaidOnTab(CHIPS, payer, payee, Decimal(coins), session)
        if not (after := self.run(self.groups, self.link, command)):
            return
        for page in (session, None):
            assert not self.run(self.groups, self.link, replace(command, session=page))
        people = self.people_by_member(before)
        self.paid[list(after.payments)[-1]] = people[payer], people[payee], coins
        left = pairs(after.ledger.tabs[CHIPS].debts.due) + Counter({(payer, payee): coins})
        assert left == pairs(before.ledger.tabs[CHIPS].debts.due), "Another debt changed."

    def unpay(self, random):
        payment = random.choice([None, *self.stale.payments])
        if payment and self.run(self.groups, self.link, UnmarkPaidOnTab(payment)):
            del self.paid[payment]

    def rename(self, random):
        night, label, group = random.choice(self.nights), f"Name {next(KEYS)}", self.group
        player = random.choice(list(night.people))
        person = self.real(night.people[player])
        if random.random() < 0.5:
            member = group.members_of(night.access.log_id)[player]
            assert self.run(self.groups, self.link, RenameMember(member, label))
            self.labels[person] = label
            return
        if group.evenings[night.access.log_id].names[player] == self.labels[person]:
            self.labels[person] = label
        self.groups.store_links(night.access)
        assert self.run(self.evenings, night.access, Rename(player, label))

    def merge(self, random):
        group = self.group
        people = self.people_by_member(group)
        one, other = random.sample(list(people), 2)
        if not self.run(self.groups, self.link, Merge(one, other)):
            return
        self.into[people[one]] = people[other]
        if random.random() < 0.5:
            self.agrees_with_the_paper()
            assert self.run(self.groups, self.link, Unmerge(one))
            del self.into[people[one]]

    def leave_and_come_back(self, random):
        night = random.choice(self.nights)
        shown = self.group.ledger.debts_in(night.access.log_id)
        self.groups.release(night.access)
        alone, evening = self.evenings.open(night.access.token)
        assert_owes_the_same(evening, shown)
        self.groups.admit(self.link.token, alone)

    @invariant()
    def agrees_with_the_paper(self):
        owed, group = Counter(), self.group
        for night in self.nights:
            for person, chips in night.won.items():
                owed[self.real(person)] += chips
        for payer, payee, coins in self.paid.values():
            owed[self.real(payer)] += coins
            owed[self.real(payee)] -= coins
        people, tab = self.people_by_member(group), group.ledger.tabs[CHIPS]
        shown = {people[member]: n for member, n in tab.debts.outstanding.items() if n}
        assert shown == {person: n for person, n in owed.items() if n}
        assert self.paid.keys() <= {each.id for each in tab.debts.made}

    @invariant()
    def every_page_gives_the_same_debts(self):
        group, on_summaries = self.group, Counter()
        for session in group.counted:
            members = group.members_of(session)
            for payer, payee, coins in group.ledger.debts_in(session).due:
                on_summaries[members[payer], members.get(payee, payee)] += coins
        tab = group.ledger.tabs[CHIPS]
        assert on_summaries + pairs(tab.due_from(None)) == pairs(tab.debts.due)
        night = self.nights[len(group.log) % len(self.nights)]
        record = write_record(
            self.evenings.open(night.access.token)[1], settled=self.groups.settled_of(night.access)
        )
        copy = replay(events_from(read_record(record.encode())).log)
        assert_owes_the_same(copy, group.ledger.debts_in(night.access.log_id))


def assert_owes_the_same(evening, shown):
    """Without the group, whoever owed someone from another evening owes someone from this one."""
    alone = debts_of(evening).outstanding
    if all(each.payee in alone for each in shown.due):
        assert alone == shown.outstanding
    assert all(min(owed, 0) >= min(shown.outstanding[p], 0) for p, owed in alone.items())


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


def _by_name_alone(roster, session, names, plays_elsewhere):
    roster.links.pop(session, None)
    return enrolling.enrolment(roster, session, names, plays_elsewhere)


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (MarkPaidOnTab, "repeats", lambda *_: False),
        (state, "enrolment", _by_name_alone),
        (Ledger, "settled_here", lambda *_: []),
    ],
    ids=["two phones both count", "a rename makes another person", "a copy forgets the tab"],
)
def test_a_planted_fault_is_caught(run_club, monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises((AssertionError, KeyError)):
        run_club(50)
