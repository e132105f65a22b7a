"""House rules: their defaults, and the values that each may take."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from companion.rules.options import Number, OneOf, Option, SomeOf
from companion.rules.refusal import Refusal

Game = Literal["slovak", "hungarian"]
SLOVAK: Game = "slovak"
HUNGARIAN: Game = "hungarian"


_SWITCH = OneOf((True, False))
OPTIONS: Mapping[Game, Mapping[str, Option]] = {
    SLOVAK: {
        "big_stake": Number(1),
        "small_stake": Number(1),
        "sweep_stake": Number(1),
        "all_points": OneOf(("carry", "share")),
        "small_must_beat": _SWITCH,
    },
    HUNGARIAN: {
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
    },
}
FIXED_AT_START = ("settlement",)


@dataclass(frozen=True)
class HouseRules:
    game: Game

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

    @property
    def in_points(self) -> bool:
        """Whether rounds are scored in penalty points, and only then turned into chips."""
        return self.game == HUNGARIAN

    @property
    def has_pot(self) -> bool:
        return self.game == SLOVAK or self.settlement == "kassza"

    def spelt_out(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in OPTIONS[self.game]}

    def differing(self, base: "HouseRules") -> dict[str, Any]:
        return {key: mine for key, mine in self.spelt_out().items() if mine != getattr(base, key)}

    def with_values(self, values: Mapping[str, object]) -> Self:
        options = OPTIONS[self.game]
        for key in values:
            if key not in options:
                raise Refusal("unknown_rule", key=key[:60])
        read: dict[str, Any] = {key: options[key].read(key, value) for key, value in values.items()}
        rules = replace(self, **read)
        if rules.settlement == "kassza" and rules.train == "reward":
            raise Refusal("kassza_reward")
        return rules

    def changed(self, values: Mapping[str, object]) -> Self:
        """The rules after a change in mid-session."""
        for key in FIXED_AT_START:
            if key in values:
                raise Refusal("rule_fixed", key=key)
        return self.with_values(values)
