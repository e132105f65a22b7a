"""When two rulebooks are the same game: when they play and score alike.

Names, notes, keys, order and spelling don't matter. Groups store these keys, so they are permanent.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from typing import Any

from companion.rules.house import CUSTOM, HouseRules
from companion.rules.rulebook.fields import Fields

OWN_KEY = f"{CUSTOM}-[0-9a-f]{{12}}"
_WORDS = ("key", "name", "note", "meta")
_CARD_LISTS = ("cards", "first_trick", "must_discard")
_SHEDDING: dict[str, Any] = {"card": 1, "out": 0, "pass": 1, "start": "any", "layout": "ring"}
_DEFAULTS = {"runs": _SHEDDING, "domino": _SHEDDING, "exam": {"fail": 8, "pass": 0}}


def game_key(rules: HouseRules) -> str:
    return own_key(rules.rulebook) if rules.rulebook else rules.game


@lru_cache(maxsize=512)
def own_key(rulebook: str) -> str:
    book = json.loads(rulebook)
    limit = {"exactly": 0, **book.get("limit", {})}
    only = limit.pop("only", None)
    contracts = [_gist(x, only) if "play" in x else x["key"] for x in book["contracts"]]
    gist = json.dumps([sorted(contracts), limit], sort_keys=True)
    return f"{CUSTOM}-{sha256(gist.encode()).hexdigest()[:12]}"


def _gist(node: Mapping[str, Any], only: str | None) -> str:
    kept: dict[str, Any] = {**_DEFAULTS.get(node.get("play", ""), {})}
    for key, value in node.items():
        if key in _CARD_LISTS:
            kept[key] = sorted(Fields(node).cards(key))
        elif key == "counts":
            kept[key] = sorted(_gist({**x, "only": x["key"] == only}, only) for x in value)
        elif key not in _WORDS and value is not False:
            kept[key] = _gist(value, only) if isinstance(value, dict) else value
    return json.dumps(kept, sort_keys=True)
