"""What is played next: the dealer, the Hungarian schedule, and the sale of the lead."""

from dataclasses import dataclass, replace

from companion.evening import drafting
from companion.evening import events as e
from companion.evening.checks import check_no_taps, check_open
from companion.evening.commands.base import OnThisTurn
from companion.evening.events import Draft, Event
from companion.evening.state import Evening
from companion.rules.entries import Lead, Player, Round
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Turn


def _before_its_first_card(evening: Evening) -> Round:
    check_no_taps(evening)
    return drafting.draft_of(evening).round


@dataclass(frozen=True)
class ChangeDealer(OnThisTurn):
    dealer: Player

    def decide(self, evening: Evening) -> list[Event]:
        round_ = _before_its_first_card(evening)
        if evening.context(round_).seated(self.dealer) == round_.dealer:
            return []
        # The contract and a standing bid stay. The calls and a sold lead went by the old forehand.
        redealt = replace(round_, forehand=round_.after(self.dealer), bids=None, lead=None)
        return [e.DealerChanged(dealer=self.dealer), e.Drafted(draft=Draft(redealt))]


@dataclass(frozen=True)
class PickTurn(OnThisTurn):
    turn: Turn

    def decide(self, evening: Evening) -> list[Event]:
        check_open(evening)
        check_no_taps(evening)
        if self.turn not in {*evening.turns_left, *evening.skipped} or self.turn in evening.played:
            raise Refusal("not_on_schedule")
        return [e.Drafted(draft=Draft(evening.round_for(self.turn)))]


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
        return drafting.advanced(
            evening, replace(draft, round=replace(draft.round, lead=self.lead))
        )
