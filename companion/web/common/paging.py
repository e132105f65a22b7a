"""Long lists, a page at a time."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from flask import request

_T = TypeVar("_T")


class Paged(NamedTuple, Generic[_T]):
    items: Sequence[_T]
    number: int
    last: int


def paged(items: Sequence[_T], size: int) -> Paged[_T]:
    """The page that the address asks for, or the nearest that there is."""
    last = max(1, -(-len(items) // size))
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    return Paged(items[(number - 1) * size : number * size], number, last)
