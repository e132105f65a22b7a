"""Keys for what a player adds. They are made once, and no renaming changes them."""

import re
from collections.abc import Collection
from itertools import count
from unicodedata import normalize

from companion.rules.contracts import hungarian, slovak
from companion.rules.limits import LONGEST_KEY
from companion.web.rulebooks.editor.part import Node

_SETS = {
    "H*": "hearts",
    "L*": "leaves",
    "A*": "acorns",
    "B*": "bells",
    "*7": "sevens",
    "*8": "eights",
    "*9": "nines",
    "*X": "tens",
    "*U": "unters",
    "*O": "obers",
    "*K": "kings",
    "*A": "aces",
}


def _unused(words: str, taken: Collection[str]) -> str:
    plain = normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall("[a-z0-9]+", plain))[: LONGEST_KEY - 4] or "own"
    keys = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def for_contract(name: str, book: Node) -> str:
    listed = (each["key"] for each in book["contracts"])
    return _unused(name, {*hungarian.KEYS, *slovak.KEYS, *listed})


def _counted(node: Node) -> object:
    return node.get("trick") or set(node["cards"])


def for_count(new: Node, siblings: Collection[str], book: Node) -> str:
    """A key for a count.

    Counts of the same thing share a key, and no others do: a limit picks them out by it.
    """
    known = [each for contract in book["contracts"] for each in contract.get("counts", ())]
    for each in known:
        if _counted(each) == _counted(new) and each["key"] not in siblings:
            return str(each["key"])
    if "cards" in new:
        words = " ".join(_SETS.get(each, each) for each in new["cards"])
    else:
        words = "tricks" if new["trick"] == "every" else f"trick {new['trick']}"
    return _unused(words, {*siblings, *(each["key"] for each in known)})
