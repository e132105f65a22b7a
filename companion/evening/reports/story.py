"""What is worth telling about an evening, and each player's statement."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.evening.state import Evening
from companion.rules.accounts.ledger import closing_shares
from companion.rules.accounts.settlement import Transfer
from companion.rules.entries import Player


@dataclass(frozen=True)
class Peak:
    amount: int
    entry_id: str
    players: tuple[Player, ...]


@dataclass
class Story:
    pots: list[Peak] = field(default_factory=list)  # Every pot that was won.
    swing: Peak | None = None  # The most chips that a player won or lost in one round.
    bids_made: Counter[Player] = field(default_factory=Counter)
    bids_failed: Counter[Player] = field(default_factory=Counter)
    clean: Counter[Player] = field(default_factory=Counter)
    leaf_obers: Counter[Player] = field(default_factory=Counter)
    by_contract: defaultdict[str, Counter[Player]] = field(
        default_factory=lambda: defaultdict(Counter)
    )

    @property
    def biggest_pot(self) -> Peak | None:
        return max(self.pots, key=lambda pot: pot.amount, default=None)


def story_of(evening: Evening) -> Story:
    story = Story()
    for entry_id, round_, line in evening.rounds():
        transfers = line.settlement.transfers
        if won := [each for each in transfers if each.reason.code == "pot_won"]:
            winners = tuple(each.payee for each in won)
            story.pots.append(Peak(sum(each.chips for each in won), entry_id, winners))
        chips = {p: line.after.balances[p] - line.before.balances[p] for p in round_.seats}
        for player, amount in chips.items():
            if abs(amount) > (abs(story.swing.amount) if story.swing else 0):
                story.swing = Peak(amount, entry_id, (player,))
        if round_.bidder:
            (story.bids_made if chips[round_.bidder] > 0 else story.bids_failed)[round_.bidder] += 1
        if evening.rules.book.scores_points:
            story.by_contract[round_.contract].update(line.change)
        if round_.foul or not line.progress:
            continue
        if catcher := line.progress.tally.get("leaf_ober"):
            story.leaf_obers[catcher] += 1
        scored = {each.payer for each in transfers if each.reason.code == "captured"} | {
            each.player
            for each in line.settlement.scores
            if not each.reason.code.startswith("lead")
        }
        if scored:
            story.clean.update(player for player in round_.seats if player not in scored)
    return story


@dataclass(frozen=True)
class Posting:
    entry_id: str | None  # None: the close.
    transfer: Transfer
    chips: int
    balance: int


def statement(evening: Evening, player: Player) -> Iterator[Posting]:
    """Every chip in and out, adding up to the player's balance."""
    moves: list[tuple[str | None, Transfer]] = [
        (entry_id, transfer)
        for entry_id, line in evening.lines.items()
        for transfer in line.settlement.transfers
    ]
    if evening.closed:
        moves += [(None, share) for share in closing_shares(evening.standing)]
    balance = 0
    for entry_id, transfer in moves:
        if player in (transfer.payer, transfer.payee):
            chips = transfer.chips if transfer.payee == player else -transfer.chips
            balance += chips
            yield Posting(entry_id, transfer, chips, balance)
