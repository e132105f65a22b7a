"""A trick contract of a points game, composed of clauses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.rules.accounts.prices import Count
from companion.rules.accounts.scoring import taken
from companion.rules.cards import Card
from companion.rules.context import RoundContext
from companion.rules.contracts.clauses import Cards, EveryTrick, OneTrick
from companion.rules.contracts.fitting import holdings, tricks_for
from companion.rules.contracts.points import PointsContract
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Player, Tally, Trick
from companion.rules.refusal import Refusal


@dataclass(eq=False, kw_only=True)
class Counting(PointsContract, TrickContract):
    hand: int | None = None  # If fewer cards are dealt than the deck allows.
    ends_after: int | None = None  # A trick.

    def hand_size(self, context: RoundContext) -> int:
        return self.hand or super().hand_size(context)

    def most_tricks(self, context: RoundContext) -> int:
        return self.ends_after or self.hand_size(context)

    def can_stop(self, tricks: Sequence[Trick], context: RoundContext) -> bool:
        if self.is_built_in:  # Their rules say when they end.
            return self.is_over(tricks, context)
        most = self.most_tricks(context)
        return all(clause.is_complete(tricks, context, most) for clause in self.clauses)

    def check(self, tally: Tally, context: RoundContext) -> None:
        most = self.most_tricks(context)
        winners: dict[int, Player] = {}
        for one in self.clauses_of(OneTrick):
            if winners.setdefault(one.number(most), tally[one.key]) != tally[one.key]:
                raise Refusal("trick_won_twice", number=one.number(most))
        named = Counter(winners.values())
        told = [Counter[Player](tally[each.key]) for each in self.clauses_of(EveryTrick)]
        if any(each != told[0] for each in told):
            raise Refusal("tricks_differ")
        for player in named - told[0] if told else ():
            raise Refusal("too_few_for_named", player=player)
        wanted = tuple(
            (each.in_play(context), tuple(taken(tally[each.key]).items()))
            for each in self.clauses_of(Cards)
        )
        tricks = tuple(told[0].items()) if told else None
        _check_fit(wanted, context.seats, tuple(winners.values()), tricks, most)

    def counts(self, context: RoundContext) -> tuple[Count, ...]:
        return tuple(clause.price() for clause in self.clauses)

    def is_narrowed_to(self, key: str | None) -> bool:
        return not self.is_built_in and any(clause.key == key for clause in self.clauses)


_Counts = tuple[tuple[Player, int], ...]


@lru_cache(maxsize=4096)
def _check_fit(
    wanted: tuple[tuple[frozenset[Card], _Counts], ...],
    seats: tuple[Player, ...],
    named: tuple[Player, ...],
    tricks: _Counts | None,
    most: int,
) -> None:
    """Refuse counts that no deal can give. Cached, as every fold asks again."""
    refusal, told = Refusal("counts_clash"), Counter(dict(tricks or ()))
    sets = [(each, dict(counts)) for each, counts in wanted]
    # Whoever has the least room in their tricks most needs the cards that count several times.
    load = {seat: sum(x.get(seat, 0) for _, x in sets) / (told[seat] or 1) for seat in seats}
    for cards in holdings(sets, sorted(seats, key=lambda seat: -load[seat])):
        needed = tricks_for(cards, len(seats)) | Counter(named)
        if tricks is not None and (short := list(needed - told)):
            refusal = Refusal("cards_dont_fit", player=short[0], count=told[short[0]])
        elif needed.total() > most:
            refusal = Refusal("needs_more_tricks", most=most)
        else:
            return
    raise refusal
