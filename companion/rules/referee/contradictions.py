"""Whether a tally can still follow from the part of its round that was recorded.

Nobody is assumed to play legally from here on: a revoke is for the referee to name.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product

from companion.rules.accounts.scoring import taken
from companion.rules.cards import ACORN_OBER, HEARTS, LEAF_OBER, Card, winning_card
from companion.rules.context import RoundContext
from companion.rules.contracts.clauses import Cards, EveryTrick, OneTrick
from companion.rules.contracts.fitting import holdings, tricks_for
from companion.rules.contracts.questions import WhichTrick
from companion.rules.contracts.slovak import Regular
from companion.rules.contracts.tricks import TrickContract, captor, winner_of
from companion.rules.entries import Player, Round, Tally, Trick
from companion.rules.judge import examine, follow_plays
from companion.rules.play.train import TRAIN_THRESHOLDS, TrainPlay
from companion.rules.play.tricks import TrickPlay
from companion.rules.referee.infractions import Shown, unseen_cards
from companion.rules.refusal import Refusal

_SHORT = {"hearts": "tally_hearts_short", "obers": "tally_obers_short"}


def check_follows(context: RoundContext, recorded: Round) -> None:
    """Refuse a tally that can't follow from what was recorded.

    `context` holds the round with its tally. Its bid may be another than `recorded` has.
    """
    tally = examine(context).tally
    contract = context.contract
    try:
        replayed = replace(context.round.unplayed_yet(), plays=recorded.plays)
        play = follow_plays(replace(context, round=replayed))
    except Refusal:
        raise Refusal("tally_other_bid") from None
    if not isinstance(play, TrickPlay):
        if "left" in tally:
            _check_layout(tally, play.tally(), play.held)
        return
    tricks = recorded.tricks or play.tricks
    if any(play.contract.is_over(tricks[:count], context) for count in range(len(tricks))):
        raise Refusal("tally_other_bid")
    # Tricks that were tapped for a big or small list no cards, so they may have held any.
    cards_known = recorded.plays or recorded.contract == contract.key
    goal = _Goal(play.contract, context, tally, () if cards_known else tricks)
    goal.check(tricks)
    endings = _ways_to_end(play, recorded.unplayed or {})
    if play.trick and not any(goal.allows([*tricks, ending]) for ending in endings):
        raise Refusal("tally_table", cards=tuple(play.trick))


def _ways_to_end(play: TrickPlay, shown: Shown) -> Iterator[Trick]:
    """What the trick on the table can become: its winner, and its cards that count."""
    unseen, counting = unseen_cards(play, shown), play.contract.counting_cards(play.context)
    order = play.context.round.in_order_from(next(iter(play.trick.values())))
    pools = [
        [*shown.get(seat, ()), *(unseen if len(shown.get(seat, ())) < play.held[seat] else ())]
        for seat in order[len(play.trick) :]
    ]
    tried = set()
    for rest in product(*pools):
        cards = (*play.trick, *rest)
        ending = order[cards.index(winning_card(cards))], counting.intersection(cards)
        if ending not in tried and len(set(rest)) == len(rest):
            tried.add(ending)
            yield Trick(ending[0], tuple(ending[1]))


class _Goal:
    """The tally of a trick contract, to be reached from some tricks."""

    def __init__(
        self, contract: TrickContract, context: RoundContext, tally: Tally, blank: Sequence[Trick]
    ) -> None:
        self.contract, self.context, self.tally = contract, context, tally
        self.blank = Counter(trick.winner for trick in blank)
        self.cards = contract.clauses_of(Cards)
        single = [each for each in self.cards if len(each.cards) == 1]
        self.captors: dict[Card, Player] = {min(each.cards): tally[each.key] for each in single}
        self.most = most = contract.most_tricks(context)
        self.winners = {x.number(most): tally[x.key] for x in contract.clauses_of(OneTrick)}
        every = contract.clauses_of(EveryTrick)
        self.won: Mapping[Player, int] | None = tally[every[0].key] if every else None

    def allows(self, tricks: Sequence[Trick]) -> bool:
        try:
            self.check(tricks)
        except Refusal:
            return False
        return True

    def check(self, tricks: Sequence[Trick]) -> None:
        for card, player in self.captors.items():
            if (other := captor(tricks, card)) and other != player:
                raise Refusal("tally_card", card=card, player=player, other=other)
        for number, player in self.winners.items():
            if (other := winner_of(tricks, number)) and other != player:
                raise Refusal("tally_winner", number=number, player=player, other=other)
        known = self.contract.known_from(tricks, self.context)
        if self.contract.has_bidder and "made" in known and known["made"] != self.tally["made"]:
            raise Refusal("tally_bid_decided", number=len(tricks), player=tricks[-1].winner)
        left = self._tricks_left(tricks)
        needed = self._tricks_needed(tricks)
        if self.won:
            so_far = Counter(trick.winner for trick in tricks)
            for player, more in _rest(self.won, so_far, "tally_tricks_short").items():
                if needed[player] > more:
                    raise Refusal("tally_needs_tricks", player=player)
        if needed.total() > left:
            raise Refusal("tally_out_of_reach", count=left)
        if isinstance(self.contract, Regular) and "all_tricks" in self.tally:
            self._check_sweep(tricks, spare=left - needed.total())

    def _tricks_left(self, tricks: Sequence[Trick]) -> int:
        """How many tricks are left, up to the latest in which the tally lets the round end."""
        asked = (x for x in self.contract.questions(self.context) if isinstance(x, WhichTrick))
        told = next((self.tally.get(each.key) for each in asked), None)
        over = self.contract.is_over(tricks, self.context)
        if told is None:
            return 0 if over else self.most - len(tricks)
        earliest, latest = (told, told) if told in (1, self.most) else (2, self.most - 1)
        if not (earliest <= len(tricks) <= latest if over else len(tricks) < latest):
            raise Refusal("tally_king_fell" if over else "tally_king_late", number=len(tricks))
        return 0 if over else latest - len(tricks)

    def _tricks_needed(self, tricks: Sequence[Trick]) -> Counter[Player]:
        """The fewest more tricks that each player must win."""
        to_come, wanted = frozenset(self.contract.cards_to_come(tricks, self.context)), []
        for each in self.cards:
            so_far = taken(each.answer_from(tricks, self.context, self.most))
            code = _SHORT.get(each.code, "tally_count_short")
            rest = _rest(taken(self.tally[each.key]), so_far, code, each.key)
            wanted.append((each.cards & to_come, rest))
        ways = list(holdings(wanted, self.context.seats))
        if not ways:
            raise Refusal("counts_clash")
        named: Counter[Player] = Counter(
            player for number, player in self.winners.items() if number > len(tricks)
        )
        size, won = len(self.context.seats), Counter(trick.winner for trick in tricks)
        needs = [(tricks_for(way, size) - self.blank) | named for way in ways]
        allowed = Counter[Player](self.won) - won
        return min(needs, key=lambda need: ((need - allowed).total(), need.total()))

    def _check_sweep(self, tricks: Sequence[Trick], spare: int) -> None:
        taker = self.captors[LEAF_OBER]
        other = next((trick.winner for trick in tricks if trick.winner != taker), None)
        if self.tally["all_tricks"] and other:
            raise Refusal("tally_no_sweep", player=taker, other=other)
        has_all = self.tally["hearts"][taker] == len(HEARTS) and self.captors[ACORN_OBER] == taker
        if has_all and not (self.tally["all_tricks"] or other or spare):
            raise Refusal("tally_is_sweep", player=taker)


def _rest(
    told: Mapping[Player, int], so_far: Mapping[Player, int], code: str, key: str = ""
) -> dict[Player, int]:
    """What each player has yet to get of a count that only grows."""
    for player, found in so_far.items():
        if found > told.get(player, 0):
            raise Refusal(code, key=key, player=player, count=told.get(player, 0), found=found)
    return {player: count - so_far.get(player, 0) for player, count in told.items()}


def _check_layout(tally: Tally, known: Tally, held: Mapping[Player, int]) -> None:
    if "passes" in tally:
        _rest(tally["passes"], known["passes"], "tally_passes_short")
    for player, found in known.get("left", held).items():
        count = tally["left"][player]
        if count > found or (count < found and "left" in known):
            raise Refusal("tally_left", player=player, count=count, found=found)
    for told, other in zip(tally.get("order", ()), known.get("order", ()), strict=False):
        if told != other:
            raise Refusal("tally_order", player=told, other=other)


def check_train(train: TrainPlay, crossed: Sequence[Player]) -> None:
    """Refuse a train that can't have been `crossed` by these players, as the tally says."""
    for threshold, player, other in zip(TRAIN_THRESHOLDS, crossed, train.crossed, strict=False):
        if player != other:
            raise Refusal("tally_threshold", total=threshold, player=player, other=other)
    stock = train.cards_by_value()

    @cache
    def reaches(total: int, turn: Player, counts: tuple[int, ...]) -> bool:
        passed = sum(total > threshold for threshold in TRAIN_THRESHOLDS)
        return passed == len(TRAIN_THRESHOLDS) or any(
            reaches(
                total + value,
                train.context.round.after(turn),
                (*counts[:at], counts[at] - 1, *counts[at + 1 :]),
            )
            for at, value in enumerate(stock)
            if counts[at] and (total + value <= TRAIN_THRESHOLDS[passed] or turn == crossed[passed])
        )

    if not reaches(train.total, train.turn or "", tuple(map(len, stock.values()))):
        raise Refusal("tally_train")
