"""A claim, in a round that was being recorded or in one that wasn't."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.evening import drafting, topics
from companion.evening import events as e
from companion.evening.commands.base import Command
from companion.evening.events import IN_PLAY, Event
from companion.evening.state import Evening
from companion.evening.topics import TURN
from companion.rules.cards import Card
from companion.rules.entries import Player, Round
from companion.rules.judge import claim_verdict, examine, follow_plays
from companion.rules.referee.claims import BEATABLE, Verdict
from companion.rules.referee.infractions import known_hands


@dataclass(frozen=True)
class Claim(Command):
    """Judge it before the session is locked: the search is slow, and its verdict is cached."""

    hands: Mapping[Player, tuple[Card, ...]]
    leader: Player | None = None  # These two are what recorded plays would have told.
    trick: tuple[Card, ...] = ()

    depends_on = (TURN, topics.draft(IN_PLAY))

    def judged(self, evening: Evening) -> tuple[Round, Verdict, list[Event]]:
        """The round to save, the verdict, and the events that store it."""
        round_ = drafting.draft_of(evening).round
        context = evening.context(round_)
        play = follow_plays(context)
        hands = known_hands(play, self.hands) if round_.plays or not self.trick else self.hands
        whole_deck = sum(map(len, hands.values())) == len(context.deck)
        if round_.plays or (whole_deck and self.leader == round_.bidder and not round_.tricks):
            claimed = replace(round_, plays=round_.plays or (), unplayed=hands, claim=True)
            verdict = examine(evening.context(claimed)).verdict
            assert verdict
            return claimed, verdict, [drafting.saved(claimed)]
        # A record can't hold a claim without its plays, so the verdict is saved as a tally.
        leader = context.seated(self.leader)
        verdict = claim_verdict(context, hands, leader, self.trick)
        result = replace(round_.unplayed_yet(), tally={"made": verdict.kind != BEATABLE})
        entered = drafting.saved(result)
        position = e.ClaimJudged(id=entered.id, hands=dict(hands), leader=leader, trick=self.trick)
        return result, verdict, [entered, position]

    def decide(self, evening: Evening) -> list[Event]:
        return self.judged(evening)[2]
