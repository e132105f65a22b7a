"""The geometry of a line chart, 340 units wide. The template draws it as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

WIDTH, LEFT, RIGHT = 340, 34, 232
TOP, BOTTOM = 12, 196
POT_TOP, POT_BOTTOM = 214, 250
LABEL_HEIGHT = 15


@dataclass(frozen=True)
class Curve:
    key: str
    points: str
    end: int
    end_y: float
    label_y: float


class Chart:
    def __init__(
        self,
        totals: Mapping[str, Sequence[int]],
        pots: Sequence[int] = (),
        wins: Sequence[tuple[int, int, str]] = (),
        right: int = RIGHT,
    ) -> None:
        """Every series starts before the first step. `wins` holds step, chips and winner."""
        self.totals, self.pots = totals, pots
        self.left, self.right = LEFT, right
        self.steps = max(map(len, totals.values())) - 1
        values = [value for series in totals.values() for value in series]
        self._low, self._high = min(*values, 0), max(*values, 1)
        self.ticks = [(value, self._y(value)) for value in _round_values(self._low, self._high)]
        self.curves = self._curves(totals)
        self.marks = [(n, self._x(n)) for n in _round_values(0, self.steps) if n]

        self.pot_top, self.pot_bottom = POT_TOP, POT_BOTTOM
        self.pot_most = max([*pots, *(chips for _, chips, _ in wins), 0])
        self.bar = max(1, min(10, (self.right - LEFT) // max(self.steps, 1) - 1))
        self.bars = [(self._x(step), self._pot_y(pot)) for step, pot in enumerate(pots) if pot]
        self.wins = [(self._x(step), self._pot_y(chips), who) for step, chips, who in wins]
        self.axis = (POT_BOTTOM if self.pot_most else BOTTOM) + 16
        lowest_label = max(curve.label_y for curve in self.curves)
        self.view_box = f"0 0 {WIDTH} {max(self.axis, lowest_label + 4) + 6:.0f}"

    def _x(self, step: int) -> float:
        return round(LEFT + (self.right - LEFT) * step / max(self.steps, 1), 1)

    def _y(self, value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - self._low) / (self._high - self._low), 1)

    def _pot_y(self, chips: int) -> float:
        return round(POT_BOTTOM - (POT_BOTTOM - POT_TOP) * chips / self.pot_most, 1)

    def _curves(self, totals: Mapping[str, Sequence[int]]) -> list[Curve]:
        keys = sorted(totals, key=lambda key: -totals[key][-1])
        # Labels keep their order and a line's distance: pushed down, then back up from the floor.
        places: list[float] = []
        for key in keys:
            places.append(
                max(self._y(totals[key][-1]), places[-1] + LABEL_HEIGHT if places else TOP)
            )
        floor = float(max(BOTTOM, TOP + LABEL_HEIGHT * (len(keys) - 1)))
        for index in reversed(range(len(places))):
            places[index] = min(places[index], floor)
            floor = places[index] - LABEL_HEIGHT
        return [
            Curve(
                key,
                " ".join(
                    f"{self._x(step)},{self._y(value)}" for step, value in enumerate(totals[key])
                ),
                totals[key][-1],
                self._y(totals[key][-1]),
                round(place, 1),
            )
            for key, place in zip(keys, places, strict=True)
        ]


def _round_values(low: int, high: int) -> range:
    """At most six multiples of 1, 2 or 5 times a power of ten."""
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if high - low <= 5 * gap)
    return range(-(-low // gap) * gap, high + 1, gap)
