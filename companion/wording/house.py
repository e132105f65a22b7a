"""House rules and schedules in plain words."""

from collections.abc import Mapping
from typing import Any

from companion.wording import N_, contracts
from companion.wording.languages import _

_LABELS = {
    "big_stake": N_("Stake of a big"),
    "small_stake": N_("Stake of a small"),
    "sweep_stake": N_("Stake for every trick, unannounced"),
    "all_points": N_("When one player has all 20, but not every trick"),
    "small_must_beat": N_("In a small, you must beat the trick if you can"),
    "settlement": N_("How points are paid"),
    "first_trick_bans": N_("Hearts and Obers are banned from the first trick"),
    "take_all": N_("Taking all hearts or Obers gives each of the others (0: off)"),
    "quartel_wraps": N_("In Quartel, a run goes on from the Ace to the VII"),
    "first_last_points": N_("Points for the first trick, and for the last"),
    "first_last_short": N_("First and last is played with two cards each"),
    "red_king": N_("The Red King costs"),
    "train": N_("The train's points are"),
    "pass_points": N_("Points for a pass in Lórum"),
    "lorum_play_on": N_("Lórum goes on until three are out"),
    "all_bad": N_("All bad is made of"),
    "foul_points": N_("Points for a foul"),
}
_VALUES = {
    "carry": N_("The pot carries over"),
    "share": N_("The others share the pot"),
    "differences": N_("Everyone pays the differences"),
    "kassza": N_("Into a kassza, won in Lórum"),
    "scale": N_("8 to 64, by trick"),
    "flat": N_("Always 8"),
    "penalty": N_("A penalty"),
    "reward": N_("A reward"),
}
LISTS = {
    "eight": N_("Eight (32 rounds)"),
    "six": N_("Six (24 rounds)"),
    "full": N_("Full (48 rounds)"),
    "own": N_("Our own list"),
}
ORDERS = {
    "series": N_("One dealer deals a whole series"),
    "moving": N_("The deal moves on every round"),
    "fourfold": N_("Each contract four times running"),
}


def label(key: str) -> str:
    return _(_LABELS[key]) if key in _LABELS else key


def value(chosen: object) -> str:
    if isinstance(chosen, bool):
        return _("Yes") if chosen else _("No")
    if isinstance(chosen, list | tuple):
        return ", ".join(contracts.title(str(part)) for part in chosen)
    return _(_VALUES[chosen]) if isinstance(chosen, str) and chosen in _VALUES else str(chosen)


def changes(values: Mapping[str, Any]) -> str:
    return "; ".join(f"{label(key)}: {value(chosen)}" for key, chosen in values.items())
