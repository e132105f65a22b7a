"""The geometry of a line chart, 320 units wide, as on a phone. The template draws it as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from companion.wording import say

WIDTH = 320
TOP, BOTTOM = 12, 196
POT_TOP, POT_BOTTOM = 216, 256
LABEL_HEIGHT = 18
LETTER = 9.5  # About as wide as one of a label gets.
NAME_LETTERS = 4


@dataclass(frozen=True)
class Curve:
    key: str
    label: str
    points: str
    end_y: float
    label_y: float


class Chart:
    def __init__(
        self,
        totals: Mapping[str, Sequence[int]],
        pots: Sequence[int] = (),
        wins: Sequence[tuple[int, int, str]] = (),
    ) -> None:
        """Every series starts before the first step. `wins` holds step, chips and winner."""
        self.totals, self.pots = totals, pots
        self.steps = max(map(len, totals.values())) - 1
        values = [value for series in totals.values() for value in series]
        self._low, self._high = min(*values, 0), max(*values, 1)
        self.ticks = [(value, self._y(value)) for value in _round_values(self._low, self._high)]
        self.pot_most = max([*pots, *(chips for _, chips, _ in wins), 0])
        names = say.heads(totals, NAME_LETTERS)
        labels = {key: f"{say.number(totals[key][-1])} {names[key]}" for key in totals}
        figures = [self.pot_most, *(value for value, _ in self.ticks)]
        self.left = round(8 + LETTER * max(len(str(each)) for each in figures))
        self.right = round(WIDTH - 12 - LETTER * max(9, *map(len, labels.values())))
        self.right = max(self.right, WIDTH // 3)
        self.curves = self._curves(totals, labels)
        steps = _round_values(0, self.steps, 5 if self.steps < 100 else 3)
        self.step_ticks = [(n, self._x(n)) for n in steps if n]

        self.pot_top, self.pot_bottom = POT_TOP, POT_BOTTOM
        self.bar = max(1, min(10, (self.right - self.left) // max(self.steps, 1) - 1))
        self.bars = [(self._x(step), self._pot_y(pot)) for step, pot in enumerate(pots) if pot]
        self.wins = [(self._x(step), self._pot_y(chips), who) for step, chips, who in wins]
        self.axis = (POT_BOTTOM if self.pot_most else BOTTOM) + 20
        lowest_label = max(curve.label_y for curve in self.curves)
        self.view_box = f"0 0 {WIDTH} {max(self.axis, lowest_label + 4) + 6:.0f}"

    def _x(self, step: int) -> float:
        return round(self.left + (self.right - self.left) * step / max(self.steps, 1), 1)

    def _y(self, value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - self._low) / (self._high - self._low), 1)

    def _pot_y(self, chips: int) -> float:
        return round(POT_BOTTOM - (POT_BOTTOM - POT_TOP) * chips / self.pot_most, 1)

    def _curves(
        self, totals: Mapping[str, Sequence[int]], labels: Mapping[str, str]
    ) -> list[Curve]:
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
                labels[key],
                " ".join(
                    f"{self._x(step)},{self._y(value)}" for step, value in enumerate(totals[key])
                ),
                self._y(totals[key][-1]),
                round(place, 1),
            )
            for key, place in zip(keys, places, strict=True)
        ]


def _round_values(low: int, high: int, most_gaps: int = 5) -> range:
    """Multiples of 1, 2 or 5 times a power of ten."""
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if high - low <= most_gaps * gap)
    return range(-(-low // gap) * gap, high + 1, gap)
