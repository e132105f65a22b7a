"""The values of a rulebook's description, each checked where it is read."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from companion.rules.cards import DECK, Card
from companion.rules.limits import LARGEST_NUMBER, LONGEST_KEY, LONGEST_NOTE, LONGEST_TITLE
from companion.rules.names import tidy, visible
from companion.rules.options import Number, OneOf
from companion.rules.refusal import Refusal

_T = TypeVar("_T")
_REQUIRED: Any = object()
Path = tuple[str | int, ...]


class BadRulebook(Refusal):
    """`path` leads through the description to the value at fault, and `cause` says what is."""

    path: Path
    cause: Refusal


class Fields:
    """One object of a description. `tidied` gathers what has been read, as it is to be stored."""

    def __init__(self, node: object, path: Path = (), contract: str = "") -> None:
        self.path, self.contract = path, contract
        self.tidied: dict[str, Any] = {}
        self.has_negative = False
        with self.at():
            if not isinstance(node, Mapping):
                name = next((each for each in reversed(path) if isinstance(each, str)), "rulebook")
                raise Refusal("not_an_object", key=name)
        self.node: Mapping[str, Any] = {k: v for k, v in node.items() if v is not None}

    @contextmanager
    def at(self, *keys: str) -> Iterator[None]:
        try:
            yield
        except Refusal as cause:
            if self.contract:
                refusal = BadRulebook("in_contract", key=self.contract, cause=cause)
            else:
                refusal = BadRulebook("in_rulebook", cause=cause)
            refusal.path, refusal.cause = (*self.path, *keys), cause
            raise refusal from None

    def refuse(self, cause: Refusal, *keys: str) -> None:
        with self.at(*keys):
            raise cause

    def __contains__(self, key: str) -> bool:
        return key in self.node

    def allow(self, *keys: str) -> None:
        for key in self.node:
            if key not in keys:
                self.refuse(Refusal("unknown_key", key=key[:60]), key)

    def _given(self, key: str) -> Any:
        if key not in self.node:
            self.refuse(Refusal("key_missing", key=key), key)
        return self.node[key]

    def _kept(self, key: str, value: _T) -> _T:
        self.tidied[key] = value
        return value

    def number(self, key: str, default: int = _REQUIRED, least: int = -LARGEST_NUMBER) -> int:
        if key not in self and default is not _REQUIRED:
            return default
        value = self._given(key)
        with self.at(key):
            return self._kept(key, Number(least).read(key, value))

    def points(self, key: str, default: int = _REQUIRED) -> int:
        points = self.number(key, default)
        self.has_negative |= points < 0
        return points

    def one_of(self, key: str, values: Collection[Any], default: Any = _REQUIRED) -> Any:
        if key not in self and default is not _REQUIRED:
            return default
        value = self._given(key)
        if isinstance(value, str):
            spelt = (each for each in values if str(each).lower() == value.strip().lower())
            value = next((each for each in spelt if isinstance(each, str)), value)
        with self.at(key):
            return self._kept(key, OneOf(tuple(values)).read(key, value))

    def switch(self, key: str) -> bool:
        return bool(self.one_of(key, (True, False), False))

    def text(self, key: str, required: bool = False) -> str:
        if key not in self and not required:
            return ""
        value, most = self._given(key), LONGEST_NOTE if key == "note" else LONGEST_TITLE
        if not isinstance(value, str):
            self.refuse(Refusal("not_text", key=key), key)
        if len(tidy(value)) > most:
            self.refuse(Refusal("text_too_long", key=key, most=most), key)
        if required and not visible(value):
            self.refuse(Refusal("blank_name"), key)
        return self._kept(key, tidy(value))

    def key(self, key: str, taken: Collection[str] = ()) -> str:
        value = self._given(key)
        if not (isinstance(value, str) and re.fullmatch(f"[a-z0-9_]{{1,{LONGEST_KEY}}}", value)):
            self.refuse(Refusal("bad_key", text=str(value)[:60], most=LONGEST_KEY), key)
        if value in taken:
            self.refuse(Refusal("key_twice", key=value), key)
        return self._kept(key, str(value))

    def cards(self, key: str) -> frozenset[Card]:
        """Read a list of cards, in which `H*` is every heart and `*O` every Ober."""
        patterns = [str(each).strip().upper() for each in self._list(key)]
        if not patterns:
            self.refuse(Refusal("empty_card_list"), key)
        cards: set[Card] = set()
        for pattern in patterns:
            meant = [card for card in DECK if pattern in (card, f"{card[0]}*", f"*{card[1]}")]
            if not meant:
                self.refuse(Refusal("unknown_card", text=pattern[:20]), key)
            cards.update(meant)
        self._kept(key, patterns)
        return frozenset(cards)

    def _list(self, key: str) -> list[Any]:
        if not isinstance(value := self._given(key), list | tuple):
            self.refuse(Refusal("not_a_list", key=key), key)
        return list(value)

    def object(self, key: str) -> "Fields":
        inner = Fields(self._given(key), (*self.path, key), self.contract)
        self._kept(key, inner.tidied)
        return inner

    def objects(self, key: str, most: int) -> list["Fields"]:
        nodes = self._list(key)
        if not 1 <= len(nodes) <= most:
            self.refuse(Refusal("list_length", key=key, most=most), key)
        inner = [Fields(x, (*self.path, key, n), self.contract) for n, x in enumerate(nodes)]
        self._kept(key, [each.tidied for each in inner])
        return inner

    def keep_meta(self) -> None:
        if "meta" in self:
            self._kept("meta", self.node["meta"])
