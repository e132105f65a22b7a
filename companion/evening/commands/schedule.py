"""What is played next: the dealer, the schedule, and the sale of the lead."""

from dataclasses import dataclass, replace

from companion.evening import drafting, replanning
from companion.evening import events as e
from companion.evening.checks import check_no_taps, check_open
from companion.evening.commands.base import OnThisTurn
from companion.evening.events import Draft, Event
from companion.evening.state import Evening
from companion.evening.turns import check_unplayed
from companion.rules.entries import Lead, Player, Round
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Turn, lap_of, passed_on, place


def _before_its_first_card(evening: Evening) -> Round:
    check_no_taps(evening)
    return drafting.draft_of(evening).round


def is_out_of_order(evening: Evening) -> bool:
    """Whether the round in progress was picked from the schedule. A new dealer is for it alone."""
    turn = evening.in_play and evening.turn_of(evening.in_play.round)
    return bool(evening.plan) and [turn] != evening.turns_left[:1]


@dataclass(frozen=True)
class ChangeDealer(OnThisTurn):
    dealer: Player

    def decide(self, evening: Evening) -> list[Event]:
        round_ = _before_its_first_card(evening)
        if evening.context(round_).seated(self.dealer) == round_.dealer:
            return []
        # The contract and a standing bid stay. The calls and a sold lead went by the old forehand.
        redealt = replace(round_, forehand=round_.after(self.dealer), bids=None, lead=None)
        seating = evening.seating.with_dealer(self.dealer)
        moved: list[Event] = [e.Seated(seating=seating)]
        if evening.choices and not is_out_of_order(evening):
            moved.append(replanning.for_chooser(evening, evening.seat_of(redealt)))
        elif evening.plan:
            turn, seats = evening.turn_of(round_), len(round_.seats)
            if is_out_of_order(evening):
                check_unplayed(evening, evening.turn_of(redealt))
                return [e.Picked(round=redealt)]
            seat = evening.seat_of(redealt)
            check_unplayed(evening, (turn[0], place(seat, lap_of(turn))))
            # The contracts keep their order, and every forehand to come moves on with this one.
            unplayed = [each for each in evening.plan if each not in evening.played]
            onward = passed_on(unplayed, evening.played, seat - evening.seat_of(round_), seats)
            plan, skipped = ([onward.get(x, x) for x in y] for y in (evening.plan, evening.skipped))
            moved.append(replanning.rescheduled(plan, skipped))
        changed = e.DealerChanged(dealer=self.dealer, instead_of=round_.dealer)
        return [changed, *moved, e.Drafted(draft=Draft(redealt) if redealt.bidder else None)]


@dataclass(frozen=True)
class PickTurn(OnThisTurn):
    turn: Turn

    def decide(self, evening: Evening) -> list[Event]:
        check_open(evening)
        check_no_taps(evening)
        check_unplayed(evening, self.turn)
        if self.turn not in evening.plan:
            raise Refusal("not_on_schedule")
        if evening.in_play and evening.turn_of(evening.in_play.round) == self.turn:
            return []
        return [e.Picked(round=evening.round_for(self.turn))]


@dataclass(frozen=True)
class ChooseContract(OnThisTurn):
    """Where forehand chooses."""

    contract: str

    def decide(self, evening: Evening) -> list[Event]:
        round_ = _before_its_first_card(evening)
        due = evening.turn_of(round_)
        chosen = self.contract, due[1]
        check_unplayed(evening, chosen)
        if self.contract not in evening.choices:
            raise Refusal("not_on_schedule")
        if chosen == due and not evening.awaits_choice:
            return []
        picked = replace(round_, contract=self.contract, announced=False, doubled=())
        return [e.Picked(round=picked), replanning.for_choice(evening, round_, self.contract)]


@dataclass(frozen=True)
class AddSeries(OnThisTurn):
    def decide(self, evening: Evening) -> list[Event]:
        check_open(evening)
        if not evening.start.schedule or evening.turns_left:
            raise Refusal("moved_on")
        return [replanning.with_another_series(evening, evening.start.schedule)]


@dataclass(frozen=True)
class SkipTurn(OnThisTurn):
    def decide(self, evening: Evening) -> list[Event]:
        contract, seat = evening.turn_of(_before_its_first_card(evening))
        return [e.Skipped(contract=contract, seat=seat)]


@dataclass(frozen=True)
class SellLead(OnThisTurn):
    lead: Lead | None

    def decide(self, evening: Evening) -> list[Event]:
        draft = drafting.draft_of(evening)
        if draft.round.plays or draft.values:  # They began with the starter as it stood.
            check_no_taps(evening)
        if self.lead == draft.round.lead:
            return []
        sold = replace(draft.round, lead=self.lead)
        kept = drafting.advanced(evening, replace(draft, round=sold))
        return [e.LeadSold(round=sold.unplayed_yet()), *kept]
