"""What is played next: the dealer, the Hungarian schedule, and the sale of the lead."""

from dataclasses import dataclass, replace

from companion.evening import drafting
from companion.evening import events as e
from companion.evening.checks import check_no_taps, check_open
from companion.evening.commands.base import OnThisTurn
from companion.evening.events import Draft, Event
from companion.evening.state import Evening
from companion.evening.turns import check_unplayed
from companion.rules.entries import Lead, Player, Round
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Turn, passed_on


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
        seated = e.Seated(seating=seating)
        if evening.plan:
            turn, new_turn = evening.turn_of(round_), evening.turn_of(redealt)
            check_unplayed(evening, new_turn)
            if is_out_of_order(evening):
                return [e.Picked(round=redealt)]
            # The contracts keep their order, and every forehand to come moves on with this one.
            onward = passed_on(
                [t for t in evening.plan if t not in evening.played],
                new_turn[1] - turn[1],
                len(round_.seats),
            )
            plan, skipped = (
                tuple(onward.get(t, t) for t in turns)
                for turns in (evening.plan, sorted(evening.skipped))
            )
            seated = e.Seated(seating=seating, plan=plan, skipped=skipped)
        changed = e.DealerChanged(dealer=self.dealer, instead_of=round_.dealer)
        return [changed, seated, e.Drafted(draft=Draft(redealt) if redealt.bidder else None)]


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
