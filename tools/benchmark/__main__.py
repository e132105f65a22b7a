"""python -m tools.benchmark [PART ...]"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tools.benchmark import (
    claims,
    club,
    crowd,
    growth,
    lengths,
    rival,
    rulebook,
    taps,
    tournament,
    weight,
)
from tools.benchmark.report import Row, hardware, table
from tools.benchmark.servers import WORKSHOP

PARTS = {
    "rival": rival.measure,
    "lengths": lengths.measure,
    "rulebook": rulebook.measure,
    "weight": weight.measure,
    "taps": taps.measure,
    "crowd": crowd.measure,
    "club": club.measure,
    "tournament": tournament.measure,
    "growth": growth.measure,
    "claims": claims.measure,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Measure on loopback and print a Markdown table. Exits with 1 if a target is missed."""
    WORKSHOP.mkdir(exist_ok=True)
    rows: list[Row] = []
    for name in parts or PARTS:
        began = time.monotonic()
        with TemporaryDirectory(dir=WORKSHOP) as folder:
            rows += PARTS[name](Path(folder))
        click.echo(f"{name}: {time.monotonic() - began:.0f} s", err=True)
    click.echo(f"{table(rows)}\n\n{hardware()}")
    sys.exit(any(row.met is False for row in rows))


if __name__ == "__main__":
    main()
