"""Several phones, some behind the times, give random commands to one stored session."""

import sys
from collections import Counter
from copy import deepcopy
from dataclasses import replace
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

from companion.evening import turns
from companion.evening.commands import corrections, people, schedule
from companion.evening.commands.chips import BuyChips
from companion.evening.commands.rounds import SaveRound
from companion.evening.commands.rulings import CallFoul, Redeal
from companion.evening.commands.settling import Close, Reopen
from companion.evening.commands.taps import AddTrick, TakeBack
from companion.evening.commands.undo import Redo, Undo
from companion.evening.event_json import as_json
from companion.evening.events import IN_PLAY
from companion.evening.fold import replay
from companion.evening.topics import Seen
from companion.record.exporting import write_record
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.rules.entries import Foul, Lead
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Schedule
from companion.rules.table.seating import Seating
from companion.settings import Settings
from companion.store.evenings import Evenings
from tests.evening.memory import InMemory
from tests.evening.model import Paper, Row
from tests.store.scoring import replayed
from tests.support.records import quick

TABLES = [(game, size) for game in ("slovak", "hungarian") for size in range(3, 9)]
ORDERS = st.sampled_from(["series", "moving", "fourfold", "chosen"])
LENGTHS = st.sampled_from([{}, {}, {"series": 1}, {"series": 6}, {"limit": 99}])
KEYS = map(str, count())


def seen_on(screen):
    """As a phone that has confirmed whatever it was warned of."""
    return Seen(screen.version, screen.turn_token, screen.last_step)


def state_of(evening):
    """All that a player could notice, but for the history and the round in progress."""
    due = evening.due_round()
    return {
        "sheet": [(i, line.entry, line.after) for i, line in evening.lines.items()],
        "table": (evening.names, evening.seating, due, evening.turns_left, evening.skipped),
        "chips": (evening.final, evening.closed, evening.purchases),
    }


def result_for(round_, game, random):
    """The round with a result, and that result as the paper has it."""
    one, two, three, *rest = random.sample(round_.seats, len(round_.seats))
    round_ = replace(round_.unplayed_yet(), bidder=None, bids=None)
    if game == "slovak" and random.random() < 0.4:
        sign = random.choice([1, -1])
        chips = dict.fromkeys(round_.others(one), -20 * sign) | {one: 20 * sign * (2 + len(rest))}
        big = replace(round_, contract="big", bidder=one, tally={"made": sign > 0})
        return big, Row("", chips, round_.seats)
    if game == "slovak":
        fourth = random.choice([three, two, *rest])
        hearts = Counter({one: 3}) + Counter({fourth: 5})
        tally = {"hearts": dict(hearts), "leaf_ober": two, "acorn_ober": three}
        counts = hearts + Counter({two: 8, three: 4})
        return replace(round_, contract="regular", tally=tally), Row("", counts, round_.seats, True)
    left = {one: 6, two: 1, three: 1}
    tally, points = {
        "no_hearts": ({"hearts": {one: 8}}, {one: 8}),
        "obers": ({"obers": {one: 3, two: 1}}, {one: 6, two: 2}),
        "no_tricks": ({"tricks": {one: 8 if rest else 10}}, {one: 8 if rest else 10}),
        "lorum": ({"left": left, "passes": {}}, left),
    }[round_.contract]
    return replace(round_, tally=tally), Row("", with_lead(points, round_), round_.seats)


def with_lead(points, round_):
    points = Counter(points)
    if round_.lead:
        points.update({round_.lead.buyer: round_.lead.price, round_.forehand: -round_.lead.price})
    return points


class Phones(RuleBasedStateMachine):
    def __init__(self, store):
        super().__init__()
        self.store, self.access, self.turns = store, None, count()

    @initialize(table=st.sampled_from(TABLES), order=ORDERS, length=LENGTHS)
    def start(self, table, order, length):
        game, size = table
        plan = Schedule((), order, **length) if game == "hungarian" else None
        log = InMemory(game, size, schedule=plan, stack=100).log
        self.access, self.evening = self.store.open(self.store.create(log))
        self.paper, self.screens = Paper(game, set(self.evening.names)), [self.evening] * 3
        self.before, self.after = [], []  # The paper and the state on either side of each step.

    def screen(self, random):
        """What one of the phones shows. One time in four, it has missed the latest news."""
        phone = random.randrange(3)
        if random.random() < 0.75:
            self.screens[phone] = self.evening
        return self.screens[phone]

    def send(self, command, seen, key=None):
        """Whether anything was stored."""
        try:
            outcome = self.store.run(self.access, key or next(KEYS), command, seen)
        except Refusal:
            return False
        self.evening = outcome.after
        return outcome.after.version > outcome.before.version

    def intend(self, command, screen, random, by_back=True, is_step=True):
        """Send it, and then once more in one of the ways in which people do."""
        key, was = next(KEYS), (deepcopy(self.paper), state_of(self.evening))
        self.earlier = self.evening
        seen = replace(seen_on(screen), previewed=self.evening.last_step)
        if not self.send(command, seen, key):
            return False
        echoes = {
            "a resend": (seen, key),
            "a second phone": (replace(seen, previewed=self.evening.last_step), None),
            "Back and Save": (seen_on(self.evening), None),
        }
        way = random.choice(list(echoes)[: 3 if by_back else 2])
        assert not self.send(command, *echoes[way]), f"{way} counted twice: {command}"
        if is_step:
            self.before, self.after = [*self.before, was], []
        return True

    @property
    def new_entry(self):
        return next(i for i in self.evening.order if i not in self.earlier.slots)

    @rule(seed=st.integers(0, 2**32))
    def go_on(self, seed):
        """One rule for all, so that every run mixes every kind of command."""
        random = Random(f"{seed} {self.evening.version} {next(self.turns)}")
        acts = [self.play, self.play, self.prepare, self.correct, self.void_or_restore, self.undo]
        acts += [self.move_chips, self.come_and_go, self.swap, self.close_or_rename]
        (self.close_or_rename if self.paper.closed and seed % 2 else random.choice(acts))(random)

    def play(self, random):
        for _ in range(random.randint(1, 4)):
            screen = self.screen(random)
            if not screen.in_play:
                return
            shown = screen.in_play.round
            round_, row = result_for(replace(shown, lead=None), screen.game, random)
            command = SaveRound(round_)
            if screen.plan and random.random() < 0.2:
                command, row.scores = CallFoul(Foul(shown.dealer, 5)), {shown.dealer: 5}
            if self.intend(command, screen, random, by_back=False):
                saved = self.evening.round(self.new_entry)
                assert (saved.seats, saved.forehand) == (shown.seats, shown.forehand)
                assert not screen.plan or saved.contract == shown.contract
                scores = with_lead(row.scores, self.earlier.in_play.round)
                self.paper.rows.append(replace(row, id=self.new_entry, scores=scores))
                self.paper.seated.append(saved.seats)

    def prepare(self, random):
        screen = self.screen(random)
        if not screen.in_play:
            self.intend(schedule.AddSeries(), screen, random)
            return
        due, tap = screen.in_play.round, random.random() < 0.3
        is_bid = (self.evening.in_play or screen.in_play).round.bidder  # A trick could end it.
        if tap and not is_bid:
            self.send(AddTrick(IN_PLAY, due.dealer), seen_on(screen))
            if random.random() < 0.8:
                self.send(TakeBack(IN_PLAY), seen_on(self.evening))
            return
        commands = [schedule.ChangeDealer(random.choice(due.seats)), Redeal()]
        if screen.plan:
            commands += [schedule.SkipTurn(), schedule.PickTurn(random.choice(screen.plan))]
            commands += [schedule.SellLead(Lead(due.dealer, 2))]
            commands += [schedule.ChooseContract(key) for key in screen.choices]
        self.intend(random.choice(commands), screen, random, by_back=False)

    def correct(self, random):
        screen = self.screen(random)
        if not screen.numbers:
            return
        entry_id = random.choice(list(screen.numbers))
        base, inserts = screen.round(entry_id), random.random() < 0.5
        base = corrections.forgotten_round(screen, entry_id) if inserts else base
        if screen.plan and random.random() < 0.5:
            contract, forehand = random.choice(screen.plan)[0], random.choice(base.seats)
            base = replace(base, contract=contract, forehand=forehand, lead=None)
        round_, row = result_for(base, screen.game, random)
        command = corrections.InsertRound if inserts else corrections.CorrectRound
        if self.intend(command(entry_id, round_), screen, random):
            at = [each.id for each in self.paper.rows].index(entry_id)
            row.id = self.new_entry if inserts else entry_id
            self.paper.rows[at : at + (not inserts)] = [row]

    def void_or_restore(self, random):
        screen = self.screen(random)
        rows = [row for row in self.paper.rows if row.id in screen.slots]
        if not rows:
            return
        row = random.choice([rows[-1], random.choice(rows)])
        command = corrections.Restore if screen.slots[row.id].voided else corrections.Void
        if self.intend(command(row.id), screen, random):
            row.void = not row.void
            if self.evening.seating.people != self.earlier.seating.people:
                came_back = self.paper.seated[-1:] == [row.seats] and row.void
                self.paper.seated = self.paper.seated[:-1] if came_back else []

    def move_chips(self, random):
        screen = self.screen(random)
        one, two = random.sample(screen.standing.seats or screen.seating.chairs, 2)
        if random.random() < 0.5:
            if self.intend(BuyChips(one, 50), screen, random):
                self.paper.bought[one] += 50
        elif self.intend(corrections.Adjust({one: 3, two: -3}, "a slip"), screen, random):
            self.paper.rows.append(Row(self.new_entry, {one: 3, two: -3}))

    def come_and_go(self, random):
        screen, name = self.screen(random), f"Guest {random.randrange(6)}"
        one = random.choice(screen.seating.people)
        command, leaves = random.choice(
            [
                (people.Join(name, after=one), set()),
                (people.Join(name, replaces=one), {one}),
                (people.Leave(one), {one}),
            ]
        )
        if self.intend(command, screen, random):
            joins = isinstance(command, people.Join)
            comes = {p for p, called in self.evening.names.items() if joins and called == name}
            self.paper.present, self.paper.seated = (self.paper.present - leaves) | comes, []

    def swap(self, random):
        screen = self.screen(random)
        pair = random.sample(random.choice([screen.seating.chairs, screen.seating.people]), 2)
        if screen.numbers and random.random() < 0.3:
            since = random.choice(list(screen.numbers))
            if self.intend(people.SwapResults(*pair, since), screen, random):
                self.paper.swap(*pair, since)
                self.paper.seated = []
        elif self.intend(people.SwapSeats(*pair), screen, random):
            if not set(pair) <= set(self.earlier.seating.chairs):
                self.paper.seated = []
            elif not screen.plan:
                assert self.evening.due_round().dealer == self.earlier.due_round().dealer

    def close_or_rename(self, random):
        screen = self.screen(random)
        if self.paper.closed or random.random() < 0.2:
            if self.intend(Reopen() if screen.closed else Close(), screen, random):
                self.paper.closed = not self.paper.closed
        else:
            self.intend(people.Rename("a", random.choice(["Anna", "Anka"])), screen, random)

    def undo(self, random):
        for _ in range(random.randint(1, 3)):
            screen, redoes = self.screen(random), random.random() < 0.3
            steps = screen.undone if redoes else screen.steps
            now = deepcopy(self.paper), state_of(self.evening)
            command = steps and (Redo if redoes else Undo)(steps[-1].seq)
            if command and self.intend(command, screen, random, is_step=False):
                source, target = (self.after, self.before) if redoes else (self.before, self.after)
                self.paper, state = source.pop()
                target.append(now)
                assert state_of(self.evening) == state
            elif command and screen is self.evening:
                assert screen.in_play.has_taps, "Only a round being recorded stops Undo."

    @invariant()
    def agrees_with_the_paper(self):
        evening, paper = self.evening, self.paper
        assert sum(evening.final.balances.values()) + evening.final.pot == 0
        totals = {player: n for player, n in evening.standing.totals.items() if n}
        assert (totals, evening.standing.pot) == paper.totals()
        assert list(evening.lines) == [row.id for row in paper.rows if not row.void]
        assert +Counter(evening.bought) == paper.bought
        assert (set(evening.seating.people), evening.closed) == (paper.present, paper.closed)
        paper.check_sit_outs()

    @invariant()
    def no_turn_is_played_twice(self):
        evening = self.evening
        if evening.plan:
            played = [evening.turn_at(entry_id) for entry_id in evening.numbers]
            skipped = evening.skipped - set(played)  # A correction may fill a skipped turn.
            turns = [*played, *evening.turns_left, *skipped]
            assert len(set(turns)) == len(turns) and set(turns) >= set(evening.plan)
            assert evening.turns_left or not evening.is_open_ended
            assert not evening.in_play or evening.turn_of(evening.in_play.round) not in played

    def teardown(self):
        if not self.access or sys.exception():  # The first fault is the one to report.
            return
        evening = self.evening
        assert replayed(self.store, self.access) == evening
        imported = events_from(read_record(write_record(evening).encode()))
        assert not imported.remarks
        again = replay(imported.log)
        assert (state_of(again), again.in_play) == (state_of(evening), evening.in_play)
        assert [as_json(x.event) for x in again.log] == [as_json(x.event) for x in evening.log]
        assert (len(again.steps), len(again.undone)) == (len(self.before), len(self.after))


@pytest.fixture
def store(tmp_path):
    evenings = Evenings(Settings(tmp_path).database())
    yield evenings
    evenings.engine.dispose()


def run_phones(store, examples):
    """Its steps are seeds, which don't shrink."""
    options = {"phases": [Phase.generate], "report_multiple_bugs": False, "stateful_step_count": 40}
    run_state_machine_as_test(lambda: Phones(store), settings=quick(examples, **options))


def test_whatever_the_phones_do_agrees_with_the_paper(store):
    run_phones(store, 40)


def _swapped_by_chair(seating, one, other):
    return seating.reseated(seating.renamed({one: other, other: one}).people)


@pytest.mark.parametrize(
    ("owner", "name", "fault", "caught_by"),
    [
        (BuyChips, "repeats", lambda *_: False, "intend"),
        (turns, "check_played_once", lambda *_: None, "no_turn_is_played_twice"),
        (Seating, "swapped", _swapped_by_chair, "swap|check_sit_outs"),
    ],
    ids=["Back buys chips again", "a turn counts twice", "a swap moves the deal"],
)
def test_a_planted_fault_is_caught(store, monkeypatch, owner, name, fault, caught_by):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError) as caught:
        run_phones(store, 200)
    assert caught.traceback[-1].name in caught_by.split("|")
