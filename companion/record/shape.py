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
from companion.rules.refusal import N_, Refusal


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


_S = TypeVar("_S", bound=Shape)

_TOO_DEEP = N_("The record is nested more than %(most)s levels deep.")
_NOT_AN_OBJECT = N_("“%(key)s” must be an object in curly brackets.")
_NOT_A_LIST = N_("“%(key)s” must be a list in square brackets.")
_MESSAGES = {
    "missing": N_("“%(key)s” is missing."),
    "extra_forbidden": N_("Unknown key “%(key)s”."),
    "unexpected_keyword_argument": N_("Unknown key “%(key)s”."),
    "int_type": N_("“%(key)s” must be a whole number, with no quotes or decimal point."),
    "bool_type": N_("“%(key)s” must be true or false."),
    "string_type": N_("“%(key)s” must be text in quotes."),
    "too_long": N_("“%(key)s” has too many items."),
    "list_type": _NOT_A_LIST,
    "tuple_type": _NOT_A_LIST,
    "dict_type": _NOT_AN_OBJECT,
    "model_type": _NOT_AN_OBJECT,
    "dataclass_type": _NOT_AN_OBJECT,
}


class _Ambiguous(dict[str, Any]):
    """An object with a key given twice. It is refused once its round is known."""

    key: str


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    if len(plain) == len(pairs):
        return plain
    marked = _Ambiguous(plain)
    marked.key = Counter(key for key, _ in pairs).most_common(1)[0][0]
    return marked


def too_large() -> Refusal:
    return Refusal(N_("A record can be at most %(most)s MB."), most=MOST_RECORD_BYTES // 2**20)


def parse_json(data: bytes) -> dict[str, Any]:
    if len(data) > MOST_RECORD_BYTES:
        raise too_large()
    # Counted before parsing, since a few bytes of JSON can take a hundred in memory.
    if sum(map(data.count, (b",", b"[", b"{"))) > MOST_JSON_VALUES:
        raise Refusal(N_("A record can hold at most %(most)s values."), most=MOST_JSON_VALUES)
    try:
        document = json.loads(data, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise Refusal(
            N_("This is not valid JSON: see line %(line)s, column %(column)s (%(detail)s)."),
            line=error.lineno,
            column=error.colno,
            detail=error.msg,
        ) from None
    except UnicodeDecodeError:
        raise Refusal(N_("The file is not UTF-8 text. Save it as UTF-8 and try again.")) from None
    except RecursionError:
        raise Refusal(_TOO_DEEP, most=DEEPEST_JSON) from None
    except ValueError:
        raise Refusal(N_("The record holds a number with too many digits.")) from None
    if not isinstance(document, dict):
        raise Refusal(N_("A record must be one object in curly brackets."))
    return document


def check_keys_once(node: object) -> None:
    if isinstance(node, _Ambiguous):
        raise Refusal(N_("The key “%(key)s” is given twice."), key=node.key[:60])


def _check_tree(node: object, depth: int = 1) -> None:
    if isinstance(node, dict | list):
        check_keys_once(node)
        if depth > DEEPEST_JSON:
            raise Refusal(_TOO_DEEP, most=DEEPEST_JSON)
        for child in node.values() if isinstance(node, dict) else node:
            _check_tree(child, depth + 1)


def check_lengths(node: object, key: str = "") -> None:
    """Pydantic would build an error for every bad item of a long list."""
    if isinstance(node, dict | list) and key != "meta":
        if len(node) > LONGEST_JSON_LIST:
            raise Refusal(_MESSAGES["too_long"], key=key[:60] or "{…}")
        for name, child in node.items() if isinstance(node, dict) else zip(repeat(key), node):
            check_lengths(child, name)


def validated(shape: type[_S], node: Mapping[str, Any]) -> _S:
    _check_tree(node)
    check_lengths(node)
    try:
        # As JSON, since only then does strict mode read lists and objects as tuples and classes.
        return shape.model_validate_json(json.dumps(node))
    except ValidationError as invalid:
        # A misspelt key is both unknown and missing, and its spelling is the better clue.
        error = min(invalid.errors(include_url=False), key=lambda each: each["type"] == "missing")
        path = ".".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"])
        message = _MESSAGES.get(error["type"], N_("A value can't be read: %(key)s (%(detail)s)."))
        raise Refusal(message, key=path[:80], detail=error["msg"]) from None
