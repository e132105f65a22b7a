"""A claim, in a round that was being recorded or in one that wasn't."""

from dataclasses import dataclass, replace

from companion.evening import drafting, topics
from companion.evening import events as e
from companion.evening.commands.base import Command
from companion.evening.commands.rounds import check_ruled
from companion.evening.commands.rulings import Choice, ruled
from companion.evening.events import IN_PLAY, Draft, Event
from companion.evening.state import Evening
from companion.evening.topics import TURN
from companion.rules.cards import Card
from companion.rules.entries import Foul, Player
from companion.rules.judge import examine
from companion.rules.referee.claiming import laid_down
from companion.rules.referee.infractions import Shown
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class Claim(Command):
    """Preview it before the session is locked: the search is slow, and its verdict is cached."""

    hands: Shown
    leader: Player | None = None  # These two are what recorded plays would have told.
    trick: tuple[Card, ...] = ()
    ruling: Choice | None = None  # On the first infraction that the hands prove.

    depends_on = (TURN, topics.draft(IN_PLAY))

    def decide(self, evening: Evening) -> list[Event]:
        check_ruled(evening)
        draft = drafting.draft_of(evening)
        round_ = draft.round
        context = evening.context(round_)
        position = laid_down(context, self.hands, self.leader, self.trick)
        if round_.plays or position.is_whole_deal(context):
            plays = round_.plays or position.on_table(context)
            shown = replace(round_, plays=plays, unplayed=position.hands)
            return self._with_ruling(evening, replace(draft, round=shown))
        # A record can't hold a claim without its plays, so the verdict is saved as a tally.
        tally = {"made": position.verdict(context).made}
        entered = drafting.saved(replace(round_.unplayed_yet(), tally=tally), round_.tricks)
        judged = e.ClaimJudged(
            id=entered.id, hands=position.hands, leader=position.leader, trick=position.trick
        )
        return [entered, judged]

    def _with_ruling(self, evening: Evening, draft: Draft) -> list[Event]:
        claimed = replace(draft.round, claim=True)
        proven = drafting.unruled(draft, examine(evening.context(claimed)))
        if not proven:
            return [drafting.saved(claimed)]
        if not self.ruling:
            raise Refusal("rule_first", player=proven[0].player)
        ruling, fouled = ruled(self.ruling, proven[0], claimed), Foul(proven[0].player)
        if self.ruling == "redeal":
            return [ruling]
        return [
            ruling,
            drafting.saved(replace(draft.round, foul=fouled) if self.ruling == "foul" else claimed),
        ]
