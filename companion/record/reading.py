"""Reading a record and settling it, round by round."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from companion.evening.checks import check_note
from companion.record.shape import Shape, check_keys_once, is_rulebook, parse_json, validated
from companion.rules.accounts import ledger
from companion.rules.accounts.ledger import Line, Standing
from companion.rules.cards import PASS, SEAT_COUNTS, Card, deck_for
from companion.rules.context import RoundContext
from companion.rules.entries import (
    Adjustment,
    Foul,
    Lead,
    Round,
    RuleChange,
    Trick,
    with_players,
    with_trick_numbered,
)
from companion.rules.house import OPTIONS, HouseRules, rules_of
from companion.rules.judge import with_all_hands
from companion.rules.limits import MOST_CLAIMS, MOST_PLAYERS, MOST_ROUNDS
from companion.rules.names import check_name, name_key, tidy
from companion.rules.options import OneOf
from companion.rules.refusal import Refusal

FORMAT = 1
OURS = "companion"  # Our key in `meta`.


class _Head(Shape):
    format: int
    game: str
    players: list[str]
    rulebook: dict[str, Any] | None = None
    rules: dict[str, Any] | None = None
    rounds: list[Any]
    closed: bool = False
    meta: dict[str, Any] | None = None


class _Round(Shape):
    contract: str
    forehand: str
    seats: tuple[str, ...] | None = None
    rules: dict[str, Any] | None = None
    bidder: str | None = None
    bids: tuple[tuple[str, str], ...] | None = None
    lead: Lead | None = None
    announced: bool = False
    doubled: tuple[str, ...] | None = None
    tally: dict[str, Any] | None = None
    tricks: tuple[Trick, ...] | None = None
    plays: tuple[tuple[str, str], ...] | None = None
    unplayed: dict[str, tuple[str, ...]] | None = None
    claim: bool = False
    foul: Foul | None = None
    meta: dict[str, Any] | None = None


class _Adjustment(Shape):
    adjust: dict[str, int]
    reason: str
    meta: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Item:
    """One element of `rounds`. Its players are their names."""

    line: Line
    rule_change: RuleChange | None
    meta: Mapping[str, Any]


@dataclass(frozen=True)
class Record:
    players: tuple[str, ...]
    rules: HouseRules
    items: tuple[Item, ...]
    closed: bool
    meta: Mapping[str, Any]
    final: Standing


def read_record(data: bytes, on_claims: Callable[[int], None] | None = None) -> Record:
    """Read and settle a record. `on_claims` is told how many searches come, and may refuse."""
    document = parse_json(data)
    if is_rulebook(document):
        raise Refusal("is_rulebook")
    check_keys_once(document)
    version = document.get("format")
    if type(version) is int and version != FORMAT:
        raise Refusal("newer_format", text=str(version)[:20])
    # The rounds are checked one by one, so that a message can name the one at fault.
    rounds, meta = document.get("rounds"), document.get("meta")
    bare = document | {"rounds": []} if isinstance(rounds, list) else document
    head = validated(_Head, bare, meta.get(OURS) if isinstance(meta, dict) else None)
    rounds = document["rounds"]
    if len(rounds) > MOST_ROUNDS:
        raise Refusal("too_many_rounds", most=MOST_ROUNDS)
    claims = sum(isinstance(each, dict) and each.get("claim") is True for each in rounds)
    if claims > MOST_CLAIMS:
        raise Refusal("too_many_claims", most=MOST_CLAIMS)
    if on_claims and claims:
        on_claims(claims)

    game: Any = OneOf(tuple(OPTIONS)).read("game", _word(head.game))
    rules = rules_of(game, _rule_values(head.rules or {}), head.rulebook)
    players = _read_players(head.players)
    rules.book.check_deck(deck_for(len(players), rules.removed))
    by_key = {name_key(name): name for name in players}

    def spelt(name: str) -> str:
        if name in players:
            return name
        if not tidy(name):
            raise Refusal("blank_name")
        return by_key.get(name_key(name), tidy(name))

    standing = ledger.opening(players, rules)
    items = []
    for number, node in enumerate(rounds, 1):
        try:
            items.append(_read_item(node, standing, spelt))
        except Refusal as cause:
            raise Refusal("in_round", number=number, cause=cause) from None
        standing = items[-1].line.after
    final = ledger.closed(standing) if head.closed else standing
    return Record(players, rules, tuple(items), head.closed, head.meta or {}, final)


def _word(text: str) -> str:
    return text.strip().lower()


def _card(text: str) -> Card:
    return PASS if _word(text) == PASS else text.strip().upper()


def _rule_values(values: Mapping[str, Any]) -> dict[str, Any]:
    def tidied(value: Any) -> Any:
        if isinstance(value, list):
            return tuple(map(tidied, value))
        return _word(value) if isinstance(value, str) else value

    return {key: tidied(value) for key, value in values.items()}


def _read_players(typed: list[str]) -> tuple[str, ...]:
    least = min(SEAT_COUNTS)
    if not least <= len(typed) <= MOST_PLAYERS:
        raise Refusal("player_count", least=least, most=MOST_PLAYERS)
    players = tuple(map(tidy, typed))
    for index, name in enumerate(players):
        check_name(name, players[:index])
    return players


def _read_item(node: object, standing: Standing, spelt: Callable[[str], str]) -> Item:
    if not isinstance(node, dict):
        raise Refusal("round_not_object")
    if "adjust" in node or ("reason" in node and "contract" not in node):
        read = validated(_Adjustment, node)
        check_note(read.reason)
        adjustment = with_players(Adjustment(read.adjust, tidy(read.reason)), spelt)
        return Item(ledger.settle(standing, adjustment), None, read.meta or {})
    given = validated(_Round, node)
    if given.seats is None and not standing.seats:
        raise Refusal("seats_missing")
    change = RuleChange(_rule_values(given.rules)) if given.rules else None
    if change:
        standing = ledger.settle(standing, change).after
    round_ = Round(
        contract=_word(given.contract),
        forehand=given.forehand,
        seats=standing.seats if given.seats is None else given.seats,
        bidder=given.bidder,
        bids=given.bids and tuple((player, _word(call)) for player, call in given.bids),
        lead=given.lead,
        announced=given.announced,
        doubled=tuple(map(_word, given.doubled or ())),
        tally=given.tally,
        tricks=given.tricks
        and tuple(replace(trick, cards=tuple(map(_card, trick.cards))) for trick in given.tricks),
        plays=given.plays and tuple((player, _card(card)) for player, card in given.plays),
        unplayed=given.unplayed
        and {player: tuple(map(_card, cards)) for player, cards in given.unplayed.items()},
        claim=given.claim,
        foul=given.foul,
    )
    if round_ != with_trick_numbered(round_):  # Only the app's own history has a middle trick.
        raise Refusal("not_an_integer", key="trick")
    round_ = with_players(round_, spelt)
    line = ledger.settle(standing, round_)
    # At the table a last hand is inferred. In a file, a missing card is more likely a slip.
    if round_.claim and round_ != with_all_hands(RoundContext(round_, standing.rules)):
        raise Refusal("claim_needs_hands")
    return Item(line, change, given.meta or {})
