"""From bytes to checked JSON, with messages that say what is wrong and where."""

import json
from collections import Counter
from collections.abc import Mapping
from itertools import repeat
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from companion.rules.limits import (
    DEEPEST_JSON,
    LONGEST_JSON_LIST,
    MOST_JSON_VALUES,
    MOST_RECORD_BYTES,
)
from companion.rules.refusal import Refusal


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


_S = TypeVar("_S", bound=Shape)

_CODES = {
    "missing": "key_missing",
    "extra_forbidden": "unknown_key",
    "unexpected_keyword_argument": "unknown_key",
    "int_type": "not_an_integer",
    "bool_type": "not_a_boolean",
    "string_type": "not_text",
    "too_long": "too_many_items",
    "list_type": "not_a_list",
    "tuple_type": "not_a_list",
    "dict_type": "not_an_object",
    "model_type": "not_an_object",
    "dataclass_type": "not_an_object",
}


class _Ambiguous(dict[str, Any]):
    """An object with a key given twice. It is refused once its round is known."""

    key: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    if len(plain) == len(pairs):
        return plain
    ambiguous = _Ambiguous(plain)
    ambiguous.key = Counter(key for key, _ in pairs).most_common(1)[0][0]
    return ambiguous


def too_large() -> Refusal:
    return Refusal("file_too_large", most=MOST_RECORD_BYTES // 2**20)


def check_size(data: bytes) -> None:
    if len(data) > MOST_RECORD_BYTES:
        raise too_large()
    # Counted before parsing, since a few bytes of JSON can take a hundred in memory.
    if sum(map(data.count, (b",", b"[", b"{"))) > MOST_JSON_VALUES:
        raise Refusal("too_many_values", most=MOST_JSON_VALUES)


def parse_json(data: bytes) -> dict[str, Any]:
    check_size(data)
    try:
        document = json.loads(data, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise Refusal("bad_json", line=error.lineno, column=error.colno, detail=error.msg) from None
    except UnicodeDecodeError:
        raise Refusal("not_utf8") from None
    except RecursionError:
        raise Refusal("too_deep", most=DEEPEST_JSON) from None
    except ValueError:
        raise Refusal("number_too_long") from None
    if not isinstance(document, dict):
        raise Refusal("record_not_object")
    return document


def is_rulebook(document: Mapping[str, Any]) -> bool:
    return "contracts" in document and document.keys().isdisjoint({"rounds", "game", "players"})


def check_keys_once(node: object) -> None:
    if isinstance(node, _Ambiguous):
        raise Refusal("key_twice", key=node.key[:60])


def check_tree(node: object, depth: int = 1, history: object = None) -> None:
    if isinstance(node, dict | list):
        check_keys_once(node)
        if node is history:  # It holds each `meta` again, five levels further down.
            depth -= 5
        if depth > DEEPEST_JSON:
            raise Refusal("too_deep", most=DEEPEST_JSON)
        for child in node.values() if isinstance(node, dict) else node:
            check_tree(child, depth + 1, history)


def check_lengths(node: object, key: str = "") -> None:
    """Refuse an overlong list early. Pydantic would build an error for every bad item of it."""
    if isinstance(node, dict | list) and key != "meta":
        if len(node) > LONGEST_JSON_LIST:
            raise Refusal("too_many_items", key=key[:60] or "{…}")
        for name, child in node.items() if isinstance(node, dict) else zip(repeat(key), node):
            check_lengths(child, name)


def validated(shape: type[_S], node: Mapping[str, Any], history: object = None) -> _S:
    check_tree(node, history=history)
    check_lengths(node)
    try:
        # As JSON, since only then does strict mode read lists and objects as tuples and classes.
        return shape.model_validate_json(json.dumps(node))
    except ValidationError as invalid:
        # A misspelt key is both unknown and missing, and its spelling is the better clue.
        error = min(invalid.errors(include_url=False), key=lambda each: each["type"] == "missing")
        path = ".".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"])
        code = _CODES.get(error["type"], "unreadable")
        raise Refusal(code, key=path[:80], detail=error["msg"]) from None
