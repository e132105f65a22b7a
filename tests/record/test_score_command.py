"""`lorum score` on the example records."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.support.records import (
    EXAMPLES,
    GOOD,
    REFUSED,
    A,
    B,
    C,
    D,
    bid,
    hungarian,
    played,
    plays,
    regular,
    slovak,
    tallied,
)

CAUSES = {
    "all-twenty-without-saying": "all_tricks",
    "bids-lead-elsewhere": "The winning bid is “big” (Béla)",
    "card-played-twice": "twice: H7",
    "hearts-without-a-trick": "Béla has more cards than fit",
    "nine-hearts": "add up to 9",
    "nobody-went-out": "Nobody went out",
}


def lorum(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin)


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, cwd=EXAMPLES.parents[1])


def cut_to(found, expected):
    """What was found, without the keys that the expected result doesn't have."""
    if isinstance(expected, dict) and A not in expected:
        return {key: cut_to(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [cut_to(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.stem)
def test_example_settles_as_expected(path):
    result = lorum("score", path, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    report = json.loads(result.stdout)
    expected = json.loads(path.with_suffix(".expected.json").read_bytes())
    assert cut_to(report, expected) == expected

    left = dict(report["balances"])
    for payment in report["payments"]:
        left[payment["from"]] += payment["chips"]
        left[payment["to"]] -= payment["chips"]
    assert not (report["payments"] if report["pot"] else any(left.values()))


@pytest.mark.parametrize("path", REFUSED, ids=lambda path: path.stem)
def test_refused_example_names_its_last_round(path):
    result = lorum("score", path, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    (message,) = result.stderr.splitlines()
    assert f"round {len(json.loads(path.read_bytes())['rounds'])}:" in message
    assert CAUSES[path.stem] in message


def test_as_a_process():
    good = python("-m", "companion", "score", EXAMPLES / "slovak-every-outcome.json", "--json")
    expected = json.loads((EXAMPLES / "slovak-every-outcome.expected.json").read_bytes())
    assert (good.returncode, cut_to(json.loads(good.stdout), expected)) == (0, expected)
    bad = python("-m", "companion", "score", EXAMPLES / "refused/nine-hearts.json")
    assert (bad.returncode, bad.stdout) == (1, b"")
    assert b"round 1" in bad.stderr


def test_the_rules_load_no_framework():
    script = (
        "import sys, pkgutil, importlib, companion.rules as rules\n"
        "for found in pkgutil.walk_packages(rules.__path__, rules.__name__ + '.'):\n"
        "    importlib.import_module(found.name)\n"
        "print(*sys.modules)"
    )
    loaded = set(python("-c", script).stdout.decode().split())
    assert "companion.rules.accounts.ledger" in loaded
    assert not loaded & {"flask", "pydantic", "sqlalchemy", "babel"}


def test_a_missing_file_gets_one_line(tmp_path):
    result = lorum("score", tmp_path / "none.json")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)


def sheet(document):
    return lorum("score", "-", stdin=json.dumps(document)).stdout.splitlines()


def test_slovak_sheet():
    assert sheet(slovak(regular({A: 3, C: 5}, B, D), bid("small", D, True))) == [
        "Slovak Lórum (chips)",
        "",
        "Round            Anna  Béla  Cyril  Dóra  Pot",
        "1 regular          -3    -8     -5    -4   20",
        "2 small by Dóra   -10   -10    -10   +30   20",
        "Chips             -13   -18    -15   +26   20",
        "",
        "The pot still holds 20, so nobody can settle up yet.",
    ]


def test_hungarian_sheet_with_remarks():
    revoke = played("no_tricks", plays=plays("a:HA b:L7 c:H7 d:H8 a:HK b:H9"), foul={"by": B})
    adjustment = {"adjust": {B: -8}, "reason": "forgiven"}
    assert sheet(hungarian(revoke, adjustment, tallied("fifth_trick", taker=C))) == [
        "Hungarian Lórum (penalty points, fewer is better)",
        "",
        "Round          Anna  Béla  Cyril  Dóra",
        "1 no_tricks       0     8      0     0  foul by Béla; play 2: Béla broke follow_suit (H9)",
        "2 adjustment      0    -8      0     0  forgiven",
        "3 fifth_trick     0     0      8     0",
        "Points            0     0      8     0",
        "Chips            +8    +8    -24    +8",
        "",
        "Cyril pays Anna 8",
        "Cyril pays Béla 8",
        "Cyril pays Dóra 8",
    ]
