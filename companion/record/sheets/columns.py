"""What each column of a table holds: a guess, which the person can overrule."""

from collections import Counter
from dataclasses import dataclass, field, replace
from decimal import Decimal

from companion.record.sheets import words
from companion.record.sheets.cells import quoted
from companion.record.sheets.findings import Ambiguity, Answers
from companion.record.sheets.numbers import is_number, rough
from companion.record.sheets.tables import Grid
from companion.record.sheets.writing import HEADER
from companion.rules.refusal import Refusal

ROLES = DATE, NAME, RESULT, PLAYER, TABLE, GAME, NOTE, IGNORE = (
    *("date", "name", "result", "player", "table", "game", "note", "ignore"),
)
COLUMNS = "columns"  # Begins the keys of their answers.
_NOT_NAMES = words.OTHER | words.RESULT | words.SESSION | words.GAME | words.NOTE | words.DATE


@dataclass
class Columns:
    key: str  # The same for tables with the same header.
    table: Grid
    roles: dict[int, str]
    why_ignored: dict[int, str] = field(default_factory=dict)
    doubtful: list[int] = field(default_factory=list)
    is_chosen: bool = False

    def of(self, role: str) -> list[int]:
        return [column for column, own in self.roles.items() if own == role]

    def key_of(self, column: int) -> str:
        return f"{self.key}-{column}"

    def check(self) -> None:
        if self.doubtful and not self.is_chosen:
            text = ", ".join(quoted(self.table.header.at(each)) for each in self.doubtful[:8])
            raise Ambiguity(COLUMNS, Refusal("columns_unclear", text=text), {})
        counts = Counter(self.roles.values())
        is_long = (counts[NAME], counts[RESULT], counts[PLAYER]) == (1, 1, 0)
        is_wide = counts[PLAYER] > 1 and not (counts[NAME] or counts[RESULT])
        is_unused = set(counts) <= {DATE, IGNORE}
        if self.is_chosen and not is_unused and not (counts[DATE] == 1 and (is_long or is_wide)):
            raise Refusal("columns_misfit")


def _is_heading(text: str) -> bool:
    """“No.” and “Počet kôl” head no player. “Jan Bank” and “Ev Smith” do."""
    tokens = words.tokens(text)
    if text.casefold().rstrip(".") in ("#", "%", "č") or "".join(tokens) in _NOT_NAMES:
        return True
    return words.mentions(text, _NOT_NAMES) and set(tokens) <= _NOT_NAMES | {"c", "of", "hracov"}


def _written(table: Grid, column: int) -> list[str]:
    return [text for row in table.dated if not words.is_absent(text := row.at(column))]


def _games(table: Grid) -> list[int]:
    def holds_games(column: int) -> bool:
        texts, named = _written(table, column), words.folded(table.header.at(column)) in words.GAME
        return any(map(words.game_in, texts)) or (named and any(map(words.tokens, texts)))

    return list(filter(holds_games, table.headed(words.GAME | {"lorum", "type", "typ", "tipus"})))


def _guess_players(guess: Columns, free: list[int]) -> None:
    """A column with a name and figures is a player's, unless the others account for it."""
    table, players = guess.table, []
    for column in free:
        name, written = table.header.at(column), _written(table, column)
        with_digits = sum(text[0] in "=#" or any(map(str.isdigit, text)) for text in written)
        if not name or words.is_total(name):
            guess.why_ignored[column] = "totals" if name else "no_name"
        elif not written:
            guess.why_ignored[column] = "no_results"
        elif not _is_heading(name) and (table.is_numeric(column) or with_digits == len(written)):
            players.append(column)
            if 2 * sum(map(is_number, written)) < len(written):
                guess.doubtful.append(column)
    grid = [{c: rough(row.at(c)) for c in players if is_number(row.at(c))} for row in table.dated]
    grid = [figures for figures in grid if figures]
    totals = [sum(figures.values(), Decimal(0)) for figures in grid]
    for column in reversed(players[:] if len(grid) > 1 and max(map(len, grid)) > 3 else []):
        own = [figures.get(column, Decimal(0)) for figures in grid]
        rest = [total - figure for total, figure in zip(totals, own, strict=True)]
        if (own == rest and any(own)) or (all(own) and not any(rest)):
            guess.why_ignored[column] = "totals" if own == rest else "balanced_without"
            players.remove(column)
            totals = rest
        elif len(own) > 2 and any(totals) and all(x == own[0] + n for n, x in enumerate(own)):
            guess.doubtful.append(column)
    guess.roles |= dict.fromkeys(players, PLAYER)


def _guess(key: str, table: Grid) -> Columns:
    if tuple(table.header.texts) == HEADER:
        return Columns(key, table, dict(enumerate((DATE, GAME, TABLE, NAME, RESULT))))
    used = (x for x in table.columns if table.header.at(x) or _written(table, x))
    roles = dict.fromkeys(used, IGNORE) | dict.fromkeys(table.headed(words.NOTE), NOTE)
    roles |= dict.fromkeys(_games(table), GAME) | {table.date_column: DATE}
    guess = Columns(key, table, roles)
    free, days = guess.of(IGNORE), [row.at(table.date_column) for row in table.dated]
    numeric = list(filter(table.is_numeric, free))
    unknown = [x for x in numeric if table.header.at(x) and not _is_heading(table.header.at(x))]
    worded = [x for x in free if not all(map(is_number, _written(table, x)))]
    names = [x for x in table.headed(words.PLAYER) if x in worded]
    has_shared_days = 2 * len(set(days)) <= len(days)

    def tells_rows_apart(column: int) -> bool:
        pairs = {(day, row.at(column)) for day, row in zip(days, table.dated, strict=True)}
        return column not in numeric and len(pairs) == len(days) == len(_written(table, column))

    def imbalance(column: int) -> Decimal:
        return abs(sum(map(rough, _written(table, column)), Decimal(0)))

    named = [x for x in table.headed(words.RESULT) if x in free]
    figures = [x for x in named if x in numeric] or named or unknown
    likely = names or ([*filter(tells_rows_apart, worded)] if has_shared_days else [])
    # A ranking beside a table of evenings has names and results too.
    if not (likely and figures) or (len(unknown) > 2 and not has_shared_days):
        _guess_players(guess, free)
        guess.doubtful += [] if named or not names else [*names, *unknown]
        return guess
    result = min(reversed(figures), key=imbalance)
    roles |= {x: TABLE for x in table.headed(words.SESSION | words.GAME) if x in free}
    roles |= {likely[0]: NAME, result: RESULT}
    guess.doubtful = [*likely, *figures] if len(names) != 1 or len(figures) > 1 else []
    return guess


def columns_of(tables: list[Grid], answers: Answers) -> list[Columns]:
    headers = {x: n for n, x in enumerate(dict.fromkeys(tuple(x.header.texts) for x in tables))}
    found = []
    for table in tables:
        columns = _guess(f"{COLUMNS}{headers[tuple(table.header.texts)]}", table)
        for column, guessed in columns.roles.items():
            if (role := answers.get(columns.key_of(column))) in ROLES:
                columns.roles[column], columns.is_chosen = role or guessed, True
        if columns.of(DATE) not in ([], [table.date_column]):
            columns.table = replace(table, chosen_date=columns.of(DATE)[0])
        found.append(columns)
    return found
