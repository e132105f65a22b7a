"""A game: its contracts in order, how a round's contract is picked, and what ends it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from companion.rules.accounts.prices import Limit
from companion.rules.cards import Card
from companion.rules.contracts.base import Contract
from companion.rules.contracts.clauses import Cards
from companion.rules.contracts.tricks import TrickContract
from companion.rules.refusal import Refusal

Order = Literal["series", "moving", "fourfold", "chosen"]


@dataclass(frozen=True)
class Rulebook:
    contracts: Mapping[str, Contract]
    scores_points: bool = True  # Penalty points, and only then chips. Otherwise chips at once.
    has_bidding: bool = False  # The bids pick a round's contract. Otherwise a schedule does.
    sells_lead: bool = True
    limit: Limit | None = None
    name: str = ""  # Of a table's own.
    note: str = ""
    order: Order = "series"  # This and `series` are what a new table is offered.
    series: int | None = None
    against_kassza: str | None = None  # A contract's key, or "limit", that could overdraw one.

    def contract(self, key: str) -> Contract:
        if key not in self.contracts:
            raise Refusal("unknown_contract", key=key[:60])
        return self.contracts[key]

    def check_deck(self, deck: tuple[Card, ...]) -> None:
        """Refuse a count that the cards taken out for three players leave nothing of."""
        for contract in self.contracts.values():
            for clause in contract.clauses_of(Cards) if isinstance(contract, TrickContract) else ():
                if clause.cards.isdisjoint(deck):
                    cause = Refusal("cards_taken_out", key=clause.key)
                    raise Refusal("in_contract", key=contract.key, cause=cause)
