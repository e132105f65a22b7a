"""The sheet as CSV."""

from collections.abc import Mapping

from companion.evening.state import Evening
from companion.record.sheets.writing import Cell, csv_file
from companion.rules.accounts.ledger import Standing
from companion.rules.entries import Adjustment, Player, Round
from companion.wording import say
from companion.wording.evening import recorded
from companion.wording.languages import _, language
from companion.wording.rules import contracts, reasons


def _as_text(cell: Cell) -> Cell:
    """Escape text that starts like a formula, which a spreadsheet would run."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell


def sheet_csv(evening: Evening) -> bytes:
    names, scores_points = list(evening.names.values()), evening.rules.book.scores_points
    adds_chips = scores_points and not evening.points_only
    pot = [] if evening.points_only else [say.pot()]

    played = {player for _place, player in evening.final.ranking()}

    def of_players(numbers: Mapping[Player, int]) -> list[Cell]:
        """A blank for whoever never played, since a 0 could make them the winner."""
        return [numbers[p] if p in played or numbers[p] else "" for p in evening.names]

    def figures(before: Standing, after: Standing) -> list[Cell]:
        changes = {player: after.totals[player] - before.totals[player] for player in evening.names}
        return [
            *of_players(changes),
            *([after.pot] if pot else ()),
            *of_players(after.totals),
            *(of_players(after.balances) if adds_chips else ()),
        ]

    totals = [_("Total: %(name)s", name=name) for name in names]
    chips = [_("Chips: %(name)s", name=name) for name in names if adds_chips]
    rows: list[list[Cell]] = [
        [_("Round"), _("Contract"), _("Result"), *names, *pot, *totals, *chips]
    ]
    for entry_id, line in evening.lines.items():
        if isinstance(line.entry, Round | Adjustment):
            is_round = isinstance(line.entry, Round)
            what = (
                contracts.title(line.entry.contract)
                if isinstance(line.entry, Round)
                else recorded.entry_title(evening, entry_id)
            )
            number = evening.numbers[entry_id] if is_round else ""
            rows.append([number, what, reasons.headline(line), *figures(line.before, line.after)])
    if evening.closed and evening.standing.pot:
        rows.append(
            [
                "",
                _("Closed"),
                _("share of the pot at the close"),
                *figures(evening.standing, evening.final),
            ]
        )

    # Where the decimal mark is a comma, spreadsheets expect semicolons.
    return csv_file((map(_as_text, row) for row in rows), "," if language.get() == "en" else ";")
