"""House rules and schedules in plain words."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import Any, NamedTuple

from companion.evening.state import Evening
from companion.rules.accounts.money import Rate
from companion.rules.entries import RuleChange
from companion.rules.examples import at_stake
from companion.rules.house import ONLY_FOR, HouseRules
from companion.wording import N_, say
from companion.wording.languages import _
from companion.wording.rules import contracts

_LABELS = {
    "point_stake": N_("Chips for each point of a regular round"),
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
    "lorum_play_on": N_("Lórum goes on until one is left"),
    "all_bad": N_("All bad is made of"),
    "foul_points": N_("Points for a foul"),
    "removed": N_("Three players take out"),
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
    "bells": N_("The VII and VIII of bells"),
    "sevens": N_("The VII of leaves and of acorns"),
}
LISTS = {
    "eight": N_("Eight contracts"),
    "six": N_("Six contracts"),
    "full": N_("All twelve"),
    "own": N_("Our own list"),
}
ORDERS = {
    "series": N_("One dealer deals a whole series"),
    "moving": N_("The deal moves on every round"),
    "fourfold": N_("Each contract several times running, with the deal moving on"),
    "chosen": N_("Forehand chooses a contract that they have not played"),
}


def label(key: str) -> str:
    return _(_LABELS[key]) if key in _LABELS else key


def value(chosen: object) -> str:
    if isinstance(chosen, bool):
        return _("Yes") if chosen else _("No")
    if isinstance(chosen, list | tuple):
        return ", ".join(contracts.title(str(part)) for part in chosen)
    return _(_VALUES[chosen]) if isinstance(chosen, str) and chosen in _VALUES else str(chosen)


def unspoken() -> tuple[str, ...]:
    """The rules that mean nothing at this table."""
    return ("settlement",) if say.points_only() else ()


def spoken(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: chosen for key, chosen in values.items() if key not in unspoken()}


def changes(values: Mapping[str, Any]) -> str:
    return "; ".join(f"{label(key)}: {value(chosen)}" for key, chosen in spoken(values).items())


NEAR_THE_LIMIT = 0.8


def stake_in_a_round(rules: HouseRules, rate: Rate | None, people: int) -> str:
    chips = at_stake(rules, people)
    amount = say.money(chips * rate.chip, rate.currency) if rate else say.chips(chips)
    if rules.book.has_bidding:
        return _("A big wins %(amount)s.", amount=amount)
    return _("Each penalty point costs you %(amount)s.", amount=amount)


def length(evening: Evening) -> str:
    schedule, limit = evening.start.schedule, evening.limit
    said = (
        []
        if evening.is_open_ended
        else [_("The evening has %(rounds)s.", rounds=say.rounds(len(evening.plan)))]
    )
    if schedule and limit and not evening.rules.book.limit:
        said.append(_("The game is over when a total is above %(limit)s.", limit=limit))
    return " ".join(said)


def is_over(evening: Evening) -> bool:
    return bool(evening.limit and max(evening.standing.points.values()) > evening.limit)


def near_from(evening: Evening) -> int:
    """The total from which a player is near the limit."""
    limit, own = evening.limit or 0, evening.rules.book.limit
    return max(1, ceil(min(NEAR_THE_LIMIT * limit, own.since if own and own.only else limit)))


def limit_warning(evening: Evening) -> str:
    """Who is near the limit, or nothing while everyone is far from it."""
    limit, points = evening.limit, evening.standing.points
    if not limit:
        return ""
    if is_over(evening):
        above = say.names(player for player in points if points[player] > limit)
        return _("The game is over. Above %(limit)s: %(names)s.", limit=limit, names=above)
    near = [f"{say.short(p)} {total}" for p, total in points.items() if total >= near_from(evening)]
    return (
        _("Near the limit of %(limit)s: %(names)s.", limit=limit, names=", ".join(near))
        if near
        else ""
    )


class Stretch(NamedTuple):
    title: str
    rules: list[tuple[str, str]]
    change: str | None  # The entry that began it.


def _starts(evening: Evening) -> list[tuple[int, HouseRules, str | None]]:
    """Each round with which other rules begin, those rules, and the entry that brought them."""
    starts: dict[int, tuple[HouseRules, str | None]] = {1: (evening.first_rules, None)}
    number = 1
    for entry_id, line in evening.lines.items():
        number += entry_id in evening.numbers
        if isinstance(line.entry, RuleChange):
            starts[number] = line.after.rules, entry_id
    return [(first, *start) for first, start in starts.items()]


def rules_differ(before: Evening, after: Evening) -> bool:
    return [start[1:] for start in _starts(before)] != [start[1:] for start in _starts(after)]


def stretches(evening: Evening, beside: Evening | None = None) -> list[Stretch]:
    """The stakes, and each rule that is not the same throughout, for each stretch of rounds."""
    starts, base = _starts(evening), evening.first_rules
    everywhere = [*starts, *_starts(beside or evening)]
    varying = {key for _first, rules, _id in everywhere for key in rules.differing(base)}
    keys = [key for key in spoken(base.spelt_out()) if key in varying or key.endswith("_stake")]
    ends = [*(start[0] - 1 for start in starts[1:]), None]
    return [
        Stretch(_rounds(first, last), [(label(k), value(getattr(rules, k))) for k in keys], change)
        for (first, rules, change), last in zip(starts, ends, strict=True)
    ]


def _rounds(first: int, last: int | None) -> str:
    if last is None:
        return _("From round %(number)s on", number=first)
    if first == last:
        return _("Round %(number)s", number=first)
    return _("Rounds %(first)s to %(last)s", first=first, last=last)


def by_contract(keys: Iterable[str], played: Iterable[str]) -> dict[str, list[str]]:
    """House rules under the first of these contracts that each changes, or else under ""."""
    groups: dict[str, list[str]] = {contract: [] for contract in (*played, "")}
    for key in keys:
        groups[next((x for x in groups if x in ONLY_FOR.get(key, ())), "")].append(key)
    return {contract: own for contract, own in groups.items() if own}
