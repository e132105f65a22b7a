"""The list of contracts, by game."""

from collections.abc import Mapping

from companion.rules.contracts import hungarian, slovak
from companion.rules.contracts.base import Contract
from companion.rules.house import HUNGARIAN, SLOVAK, Game
from companion.rules.refusal import Refusal

CONTRACTS: Mapping[Game, Mapping[str, Contract]] = {
    SLOVAK: {contract.key: contract for contract in slovak.CONTRACTS},
    HUNGARIAN: {contract.key: contract for contract in hungarian.CONTRACTS},
}
SEAT_COUNTS: Mapping[Game, tuple[int, ...]] = {SLOVAK: (3, 4), HUNGARIAN: (4,)}


def contract_of(game: Game, key: str) -> Contract:
    if key not in CONTRACTS[game]:
        raise Refusal("unknown_contract", key=key[:60])
    return CONTRACTS[game][key]


def check_seat_count(game: Game, count: int) -> None:
    if count not in SEAT_COUNTS[game]:
        raise Refusal("seat_count", count=count)
