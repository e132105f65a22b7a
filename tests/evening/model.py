"""A session as a careful person would keep it on paper. It uses none of the app's code."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Row:
    """`scores` are penalty points, or chips handed over, or counts paid into the pot."""

    id: str
    scores: dict
    seats: tuple = ()
    into_pot: bool = False
    void: bool = False


@dataclass
class Paper:
    game: str
    present: set
    rows: list = field(default_factory=list)
    bought: Counter = field(default_factory=Counter)
    closed: bool = False
    seated: list = field(default_factory=list)  # Who played each round, since anyone came or went.

    def row(self, entry_id):
        return next((row for row in self.rows if row.id == entry_id), None)

    def totals(self):
        """Chips or points before any closing, without the zeros, and the pot."""
        totals, pot = Counter(), 0
        for row in self.rows:
            if row.void:
                continue
            totals.update({p: -n for p, n in row.scores.items()} if row.into_pot else row.scores)
            if row.into_pot:
                pot += 20
                clean = [player for player in row.seats if not row.scores.get(player)]
                if clean:
                    totals.update(dict.fromkeys(clean, pot // len(clean)))
                    pot %= len(clean)
        return {player: total for player, total in totals.items() if total}, pot

    def swap(self, one, other, since):
        others = {one: other, other: one}
        for row in self.rows[[row.id for row in self.rows].index(since) :]:
            row.scores = {others.get(p, p): n for p, n in row.scores.items()}
            row.seats = tuple(others.get(p, p) for p in row.seats)

    def check_sit_outs(self):
        """Everyone plays four rounds running, and then waits as long as everyone else."""
        waits = len(self.present) - 4
        for player in self.present if waits > 0 else ():
            marks = "".join("x" if player in seats else "." for seats in self.seated)
            assert marks in ("x" * 4 + "." * waits) * (len(marks) + 2), (player, marks)
