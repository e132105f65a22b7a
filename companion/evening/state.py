"""The state of a session. A snapshot is never changed once built, so threads may share it."""

from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import accumulate, chain, takewhile
from typing import Self

from companion.evening.events import (
    IN_PLAY,
    Challenged,
    Description,
    Draft,
    Event,
    Logged,
    Picked,
    RulesCorrected,
    Started,
)
from companion.evening.steps import Purchase, Slot, Step, Undoable, own_copy
from companion.evening.topics import TURN, Topic, TurnToken
from companion.rules.accounts import ledger
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.ledger import Line, Standing
from companion.rules.accounts.settlement import Account
from companion.rules.context import RoundContext
from companion.rules.contracts.slovak import REGULAR
from companion.rules.entries import Player, Round
from companion.rules.house import Game, HouseRules
from companion.rules.refusal import Refusal
from companion.rules.table import schedule
from companion.rules.table.schedule import Turn


@dataclass(kw_only=True)
class Evening(Undoable):
    start: Started
    started_at: datetime
    version: int = 0
    log: list[Logged[Event]] = field(default_factory=list)  # Without the drafts.
    order: list[str] = field(default_factory=list)
    slots: dict[str, Slot] = field(default_factory=dict)
    drafts: dict[str, Draft] = field(default_factory=dict)

    # What outlasts an Undo.
    ever_named: dict[Player, str]
    first_closed_on: datetime | None = None
    pay_notes: dict[Player, PayTo] = field(default_factory=dict)
    claim_count: int = 0
    played_again: int = 0  # How often.

    steps: tuple[Step, ...] = ()  # What Undo can take back, the latest last,
    undone: tuple[Step, ...] = ()  # and what it has.
    moved: Mapping[Account, int] = field(default_factory=dict)  # Chips, by the last step or Undo.

    changed: dict[Topic, int] = field(default_factory=dict)  # The version at which each did.

    # Derived by the ledger, for the entries that aren't void, in order.
    standing: Standing
    lines: dict[str, Line] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)  # Of the rounds only.
    settled_up_to: int = 0  # The lines of `order[:settled_up_to]` are right.

    def copy(self) -> Self:
        return type(self)(**{x: own_copy(getattr(self, x)) for x in self.__dataclass_fields__})

    @property
    def description(self) -> Description:
        return Description(self.date, self.title, self.note)

    @property
    def game(self) -> Game:
        return self.first_rules.game

    @property
    def rules(self) -> HouseRules:
        return self.standing.rules

    @property
    def points_only(self) -> bool:
        """Whether the table plays for nothing. Its chips are reckoned, but never shown or owed."""
        return self.wants_points_only and not self.rules.has_pot

    @property
    def makes_debts(self) -> bool:
        return not self.points_only and bool(self.rate or not self.start.in_tournament)

    @property
    def rounds_planned(self) -> int | None:
        if not self.start.schedule or self.is_open_ended:
            return self.start.rounds
        return self.round_count + (1 + len(self.turns_after_this) if self.in_play else 0)

    @property
    def stack(self) -> int | None:
        return None if self.points_only else self.first_stack

    @cached_property
    def as_if_closed(self) -> Standing:
        return ledger.closed(self.standing)

    @property
    def final(self) -> Standing:
        return self.as_if_closed if self.closed else self.standing

    @property
    def present(self) -> tuple[Player, ...]:
        """The people at the table: by seat, or in a fixed order while some sit out in turn."""
        if not self.seating.bench:
            return self.seating.chairs
        return tuple(player for player in self.names if player in self.seating.people)

    def slot(self, entry_id: str) -> Slot:
        if entry_id not in self.slots:
            raise Refusal("unknown_round")
        return self.slots[entry_id]

    def round(self, entry_id: str) -> Round:
        entry = self.slot(entry_id).entry
        if not isinstance(entry, Round):
            raise Refusal("unknown_round")
        return entry

    @property
    def round_count(self) -> int:
        return len(self.numbers)

    @property
    def last_step(self) -> int:
        """The version, but for taps on a pad."""
        return self.log[-1].seq

    def rounds(self) -> Iterator[tuple[str, Round, Line]]:
        for entry_id, line in self.lines.items():
            if isinstance(line.entry, Round):
                yield entry_id, line.entry, line

    @property
    def last_round_id(self) -> str | None:
        return next(reversed(self.numbers), None)

    def entries_from(self, entry_id: str) -> list[str]:
        return self.order[self.order.index(self.slot(entry_id).id) :]

    def is_latest_round(self, entry_id: str) -> bool:
        later = (self.slots[i] for i in self.entries_from(entry_id)[1:])
        return not any(isinstance(each.entry, Round) and not each.voided for each in later)

    def standing_before(self, entry_id: str) -> Standing:
        for index in reversed(range(self.order.index(entry_id))):
            if line := self.lines.get(self.order[index]):
                return line.after
        return ledger.opening(list(self.names), self.first_rules)

    @cached_property
    def places(self) -> dict[str, int]:
        """The number that each entry would have if it were a round that counts."""
        counted = accumulate((entry_id in self.numbers for entry_id in self.order), initial=1)
        return dict(zip(self.order, counted, strict=False))

    @cached_property
    def played(self) -> dict[Turn, str]:
        """The round that filled each turn of the schedule."""
        return {self.turn_at(entry_id): entry_id for entry_id in self.numbers}

    @cached_property
    def turns_left(self) -> list[Turn]:
        return [turn for turn in self.plan if turn not in self.played and turn not in self.skipped]

    def turn_at(self, entry_id: str) -> Turn:
        return self.round(entry_id).contract, self.slots[entry_id].seat or 0

    def holder_of(self, turn: Turn) -> Player:
        """Whose turn it is. One from when the table was larger may have a seat that is gone."""
        return self.seating.holders[schedule.seat_of(turn) % len(self.seating.holders)]

    def round_for(self, turn: Turn) -> Round:
        return Round(contract=turn[0], forehand=self.holder_of(turn), seats=self.seating.chairs)

    def seat_of(self, round_: Round) -> int:
        holders = self.seating.holders
        return (holders if round_.forehand in holders else round_.seats).index(round_.forehand)

    def turn_of(self, round_: Round) -> Turn:
        """The turn that it would fill. Not for the fold, which doesn't know yet what is played."""
        return self.free_turn(round_.contract, self.seat_of(round_))

    def free_turn(self, contract: str, seat: int) -> Turn:
        """The first that is open for that seat, or else a skipped one, or else a played one."""
        seats = len(self.seating.holders)
        own = (
            turn
            for turn in chain(self.turns_left, sorted(self.skipped - {*self.played}), self.plan)
            if turn[0] == contract and schedule.seat_of(turn) % seats == seat
        )
        return next(own, (contract, seat))

    @property
    def limit(self) -> int | None:
        return self.start.schedule.limit_under(self.rules) if self.start.schedule else None

    @property
    def is_open_ended(self) -> bool:
        return bool(self.start.schedule and self.start.schedule.is_open_ended(self.rules))

    @cached_property
    def choices(self) -> list[str]:
        """Where forehand chooses: the contracts that they have not played in this lap."""
        if not (self.start.schedule and self.start.schedule.order == "chosen" and self.in_play):
            return []
        return self.choices_at(self.turn_of(self.in_play.round)[1], {*self.skipped, *self.played})

    def choices_at(self, place: int, done: Container[Turn]) -> list[str]:
        listed = self.start.schedule
        keys = listed.contracts(self.rules) if listed and listed.order == "chosen" else ()
        return [key for key in keys if (key, place) not in done]

    @property
    def awaits_choice(self) -> bool:
        """Whether forehand has yet to choose. A sold lead starts a draft, but chooses nothing."""
        if len(self.choices) < 2 or IN_PLAY not in self.drafts:
            return len(self.choices) > 1
        since = takewhile(lambda step: step.saved not in self.numbers, reversed(self.steps))
        return not any(isinstance(x.event, Picked) for step in since for x in step.events)

    def due_round(self) -> Round | None:
        """The round that the rotation or the schedule calls for, if any is left."""
        if self.start.schedule:
            return self.round_for(self.turns_left[0]) if self.turns_left else None
        chairs = self.seating.chairs
        return Round(contract=REGULAR, forehand=chairs[self.seating.forehand], seats=chairs)

    @cached_property
    def in_play(self) -> Draft | None:
        due = None if IN_PLAY in self.drafts else self.due_round()
        return Draft(due) if due else self.drafts.get(IN_PLAY)

    @cached_property
    def turns_after_this(self) -> list[Turn]:
        this = self.in_play and self.turn_of(self.in_play.round)
        return [turn for turn in self.turns_left if turn != this]

    @property
    def turn_token(self) -> str:
        """A text that changes whenever a result typed for this round would belong to another."""
        since = self.changed.get(TURN, 0)
        if not self.in_play:
            return str(since)
        round_ = self.in_play.round
        scheduled = round_.contract if self.start.schedule else ""
        return str(TurnToken(str(since), scheduled, round_.forehand, round_.seats))

    def context(self, round_: Round, entry_id: str = IN_PLAY) -> RoundContext:
        """The round under the rules in force at that place on the sheet."""
        return RoundContext(
            round_, self.standing_before(entry_id).rules if entry_id else self.rules
        )

    def rules_that_had(self, contract: str) -> HouseRules | None:
        """The latest with this contract, which a void round may name after it has left the book."""
        for logged in reversed(self.log):
            if isinstance(event := logged.event, RulesCorrected) and (was := logged.was.rules):
                changed = was.with_rulebook(event.rulebook) if event.rulebook else was
                for rules in (changed, was):
                    if contract in rules.book.contracts:
                        return rules
        return None

    @property
    def contracts_in_use(self) -> list[str]:
        """Those on tonight's list, and any other that has been played."""
        plan = self.start.schedule
        listed = plan.contracts(self.rules) if plan else self.rules.book.contracts
        return list(dict.fromkeys([*listed, *(key for key, _ in self.played)]))

    @cached_property
    def rules_in_use(self) -> Collection[str]:
        return self.rules.bearing_on(self.contracts_in_use).keys()

    def open_challenges(self) -> list[Challenged]:
        return [each.raised for each in self.challenges.values() if each.upheld is None]

    def purchases_of(self, player: Player) -> list[Purchase]:
        return [each for each in self.purchases if player in (each.player, each.seller)]

    def chips_held(self, player: Player) -> int | None:
        if self.stack is None:
            return None
        return self.stack + self.bought.get(player, 0) + self.final.balances[player]

    def pot_sources(self, entry_id: str) -> list[tuple[str, int]]:
        """The earlier entries that make up the pot as this one found it, with their chips."""
        sources = []
        for earlier in reversed(self.order[: self.order.index(entry_id)]):
            if line := self.lines.get(earlier):
                paid_out = any(t.reason.code == "pot_won" for t in line.settlement.transfers)
                chips = line.after.pot - (0 if paid_out else line.before.pot)
                if chips:
                    sources.append((earlier, chips))
                if paid_out or not line.before.pot:
                    break
        return sources[::-1]
