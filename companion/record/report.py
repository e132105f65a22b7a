"""What `lorum score` prints: JSON for programs, a sheet for people."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any
from unicodedata import category, east_asian_width

from companion.record.reading import Record
from companion.rules.accounts.ledger import Line
from companion.rules.accounts.payments import Payment, fewest_payments
from companion.rules.entries import Adjustment, Round
from companion.rules.names import isolated


def _payments(record: Record) -> list[Payment]:
    return [] if record.final.pot else fewest_payments(record.final.balances)


def _round_report(line: Line) -> dict[str, Any]:
    progress = line.progress
    report = {
        "change": line.change,
        "pot": line.after.pot,
        "infractions": [asdict(each) for each in progress.infractions] if progress else [],
    }
    if progress and progress.verdict:
        report["claim"] = progress.verdict.kind
    return report


def json_report(record: Record) -> dict[str, Any]:
    return {
        "rounds": [_round_report(item.line) for item in record.items],
        "totals": record.final.totals,
        "pot": record.final.pot,
        "balances": record.final.balances,
        "payments": [{"from": a, "to": b, "chips": chips} for a, b, chips in _payments(record)],
    }


def _label(line: Line) -> str:
    entry = line.entry
    if not isinstance(entry, Round):
        return "adjustment"
    return entry.contract + (f" by {isolated(entry.bidder)}" if entry.bidder else "")


def _remarks(line: Line) -> Iterator[str]:
    if isinstance(line.entry, Adjustment):
        yield isolated(line.entry.reason)
    if isinstance(line.entry, Round) and line.entry.foul:
        yield f"foul by {isolated(line.entry.foul.by)}"
    if line.progress and line.progress.verdict:
        yield f"claim: {line.progress.verdict.kind}"
    for each in line.progress.infractions if line.progress else ():
        who = isolated(each.player)
        yield f"play {each.play}: {who} broke {each.rule} ({each.proof or 'by counting'})"


def _width(text: str) -> int:
    """The text's width in a terminal's columns."""
    drawn = (char for char in text if category(char) not in ("Cf", "Mn", "Me"))
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in drawn)


def _room(text: str, width: int) -> str:
    return " " * (width - _width(text))


def text_report(record: Record) -> str:
    final, scores_points = record.final, record.rules.book.scores_points
    signed = "d" if scores_points else "+d"

    def row(label: str, numbers: Any, pot: int, style: str = signed) -> list[str]:
        return [label, *(format(n, style) if n else "0" for n in numbers.values()), str(pot)]

    rows = [(["Round", *map(isolated, record.players), "Pot"], "")]
    for number, item in enumerate(record.items, 1):
        line = item.line
        cells = row(f"{number} {_label(line)}", line.change, line.after.pot)
        rows.append((cells, "; ".join(_remarks(line))))
    if scores_points:
        rows.append((row("Points", final.points, final.pot), ""))
    rows.append((row("Chips", final.balances, final.pot, "+d"), ""))
    widths = [
        max(map(_width, column)) for column in zip(*(cells for cells, _ in rows), strict=True)
    ]

    unit = "penalty points, fewer is better" if scores_points else "chips"
    game = f"{record.rules.game.capitalize()} Lórum"
    lines = [f"{isolated(record.rules.book.name) or game} ({unit})", ""]
    for (label, *numbers), remark in rows:
        cells = [_room(each, width) + each for each, width in zip(numbers, widths[1:], strict=True)]
        shown = cells if record.rules.has_pot else cells[:-1]
        lines.append("  ".join([label + _room(label, widths[0]), *shown, remark]).rstrip())
    lines.append("")
    if final.pot:
        lines.append(f"The pot still holds {final.pot}, so nobody can settle up yet.")
    lines += [f"{isolated(a)} pays {isolated(b)} {chips}" for a, b, chips in _payments(record)]
    return "\n".join(lines).rstrip()
