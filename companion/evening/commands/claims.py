"""A claim, in a round that was being recorded or in one that wasn't."""

from dataclasses import dataclass, replace

from companion.evening import drafting, topics
from companion.evening import events as e
from companion.evening.commands.base import Command
from companion.evening.commands.rounds import check_ruled
from companion.evening.events import IN_PLAY, Event
from companion.evening.state import Evening
from companion.evening.topics import TURN
from companion.rules.cards import Card
from companion.rules.entries import Player
from companion.rules.referee.claiming import laid_down
from companion.rules.referee.infractions import Shown


@dataclass(frozen=True)
class Claim(Command):
    """Preview it before the session is locked: the search is slow, and its verdict is cached."""

    hands: Shown
    leader: Player | None = None  # These two are what recorded plays would have told.
    trick: tuple[Card, ...] = ()

    depends_on = (TURN, topics.draft(IN_PLAY))

    def decide(self, evening: Evening) -> list[Event]:
        check_ruled(evening)
        round_ = drafting.draft_of(evening).round
        context = evening.context(round_)
        position = laid_down(context, self.hands, self.leader, self.trick)
        if round_.plays or position.is_whole_deal(context):
            plays = round_.plays or position.on_table(context)
            return [
                drafting.saved(replace(round_, plays=plays, unplayed=position.hands, claim=True))
            ]
        # A record can't hold a claim without its plays, so the verdict is saved as a tally.
        tally = {"made": position.verdict(context).made}
        entered = drafting.saved(replace(round_.unplayed_yet(), tally=tally), round_.tricks)
        judged = e.ClaimJudged(
            id=entered.id, hands=position.hands, leader=position.leader, trick=position.trick
        )
        return [entered, judged]
