"""The rules that a table plays by: its game, and the values of its house rules."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal, Self

from companion.rules.cards import REMOVED
from companion.rules.contracts import hungarian, slovak
from companion.rules.contracts.points import PointsContract
from companion.rules.limits import LARGEST_NUMBER, LONGEST_RULEBOOK
from companion.rules.options import Number, OneOf, Option, SomeOf
from companion.rules.refusal import Refusal
from companion.rules.rulebook.book import Rulebook
from companion.rules.rulebook.reading import read_rulebook

Game = Literal["slovak", "hungarian", "custom"]
SLOVAK: Game = "slovak"
HUNGARIAN: Game = "hungarian"
CUSTOM: Game = "custom"
BUILT_IN_GAMES = (SLOVAK, HUNGARIAN)

STAKES = ("point_stake", "big_stake", "small_stake", "sweep_stake")
_SWITCH = OneOf((True, False))
_FOR_POINTS: Mapping[str, Option] = {
    "settlement": OneOf(("differences", "kassza")),
    "first_trick_bans": _SWITCH,
    "take_all": Number(0),
    "quartel_wraps": _SWITCH,
    "first_last_points": OneOf((4, 5)),
    "first_last_short": _SWITCH,
    "red_king": OneOf(("scale", "flat")),
    "train": OneOf(("penalty", "reward")),
    "pass_points": OneOf((1, 0)),
    "lorum_play_on": _SWITCH,
    "all_bad": SomeOf(("no_tricks", "no_hearts", "obers", "red_king", "first_last")),
    "foul_points": Number(1),
    "removed": OneOf(tuple(REMOVED)),
}
OPTIONS: Mapping[Game, Mapping[str, Option]] = {
    SLOVAK: {
        **dict.fromkeys(STAKES, Number(1)),
        "all_points": OneOf(("carry", "share")),
        "small_must_beat": _SWITCH,
    },
    HUNGARIAN: _FOR_POINTS,
    CUSTOM: _FOR_POINTS,
}
# The built-in contracts that a rule is for. Any other rule is for the whole game.
ONLY_FOR = {
    **dict.fromkeys(("point_stake", "sweep_stake", "all_points"), ("regular",)),
    **dict.fromkeys(("small_stake", "small_must_beat"), ("small",)),
    "big_stake": ("big",),
    "first_trick_bans": ("no_hearts", "obers", "all_bad"),
    "take_all": ("no_hearts", "obers"),
    "quartel_wraps": ("quartel",),
    "first_last_points": ("first_last", "all_bad"),
    "first_last_short": ("first_last",),
    "red_king": ("red_king",),
    "train": ("train",),
    "pass_points": ("lorum",),
    "lorum_play_on": ("lorum",),
    "all_bad": ("all_bad",),
}
FIXED_AT_START = ("settlement",)


@dataclass(frozen=True)
class HouseRules:
    game: Game

    point_stake: int = 1
    big_stake: int = 20
    small_stake: int = 10
    sweep_stake: int = 10
    all_points: str = "carry"
    small_must_beat: bool = True

    settlement: str = "differences"
    first_trick_bans: bool = True
    take_all: int = 0
    quartel_wraps: bool = False
    first_last_points: int = 4
    first_last_short: bool = False
    red_king: str = "scale"
    train: str = "penalty"
    pass_points: int = 1
    lorum_play_on: bool = False
    all_bad: tuple[str, ...] = ("no_tricks", "no_hearts", "obers", "red_king")
    foul_points: int = 8
    removed: str = "bells"

    rulebook: str = ""  # A table's own, as JSON: text is frozen, and quick to compare.

    @cached_property
    def book(self) -> Rulebook:
        """The game, with these rules written into its contracts."""
        return _book_under(self)

    @property
    def description(self) -> dict[str, Any] | None:
        """A table's own rulebook, as a record has it."""
        return json.loads(self.rulebook) if self.rulebook else None

    @property
    def has_pot(self) -> bool:
        return self.game == SLOVAK or self.settlement == "kassza"

    def spelt_out(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in OPTIONS[self.game]}

    def bearing_on(self, contracts: Collection[str]) -> dict[str, Any]:
        """The rules spelt out, without those that would change nothing in these contracts."""
        played = (self.book.contracts.get(key) for key in contracts)
        can_win_pot = any(isinstance(each, PointsContract) and each.takes_pot for each in played)
        idle = {key for key, own in ONLY_FOR.items() if not any(x in contracts for x in own)}
        if not (can_win_pot or self.has_pot):
            idle.add("settlement")
        return {key: value for key, value in self.spelt_out().items() if key not in idle}

    def restaked(self, factor: Fraction) -> Self | None:
        """The rules with every stake multiplied, if they have stakes and all stay whole chips."""
        stakes = {key: factor * value for key, value in self.spelt_out().items() if key in STAKES}
        if not stakes or any(each % 1 or each > LARGEST_NUMBER for each in stakes.values()):
            return None
        return self.with_values({key: int(each) for key, each in stakes.items()})

    def differing(self, base: "HouseRules") -> dict[str, Any]:
        return {key: mine for key, mine in self.spelt_out().items() if mine != getattr(base, key)}

    def with_values(self, values: Mapping[str, object]) -> Self:
        options = OPTIONS[self.game]
        for key in values:
            if key not in options:
                raise Refusal("unknown_rule", key=key[:60])
        read: dict[str, Any] = {key: options[key].read(key, value) for key, value in values.items()}
        return replace(self, **read)._checked()

    def with_rulebook(self, description: object) -> Self:
        """A table's own game, with these house rules."""
        tidied = read_rulebook(description, hungarian.contracts_under(self))[1]
        text = json.dumps(tidied, ensure_ascii=False, separators=(",", ":"))
        if len(text) > LONGEST_RULEBOOK:
            raise Refusal("rulebook_too_long", most=LONGEST_RULEBOOK)
        return replace(self, game=CUSTOM, rulebook=text)._checked()

    def _checked(self) -> Self:
        if self.settlement == "kassza" and self.train == "reward":
            raise Refusal("kassza_reward")
        if self.settlement == "kassza" and self.rulebook and (key := self.book.against_kassza):
            raise Refusal("in_contract", key=key, cause=Refusal("kassza_negative"))
        return self

    def changed(self, values: Mapping[str, object]) -> Self:
        """The rules after a change in mid-session."""
        for key in FIXED_AT_START:
            if key in values:
                raise Refusal("rule_fixed", key=key)
        return self.with_values(values)


def rules_of(game: Game, values: Mapping[str, object], description: object = None) -> HouseRules:
    if (game == CUSTOM) != (description is not None):
        raise Refusal("rulebook_misplaced")
    rules = HouseRules(game).with_values(values)
    return rules if description is None else rules.with_rulebook(description)


def own_rules(description: object) -> HouseRules:
    """A table's own game, with the usual house rules."""
    return HouseRules(CUSTOM).with_rulebook(description)


@lru_cache(maxsize=512)
def _book_under(rules: HouseRules) -> Rulebook:
    if rules.game == SLOVAK:
        contracts = {contract.key: contract for contract in slovak.contracts_under(rules)}
        return Rulebook(contracts, scores_points=False, has_bidding=True, sells_lead=False)
    built_in = hungarian.contracts_under(rules)
    return read_rulebook(rules.description, built_in)[0] if rules.rulebook else Rulebook(built_in)
