"""The kinds of value that a house rule or an answer may take."""

from dataclasses import dataclass

from companion.rules.limits import LARGEST_NUMBER
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class Number:
    least: int

    def read(self, key: str, value: object) -> int:
        if type(value) is not int or not self.least <= value <= LARGEST_NUMBER:
            raise Refusal("out_of_range", key=key, least=self.least, most=LARGEST_NUMBER)
        return value


@dataclass(frozen=True)
class OneOf:
    values: tuple[object, ...]

    def read(self, key: str, value: object) -> object:
        # Types are compared too, since True == 1.
        if not any(type(value) is type(known) and value == known for known in self.values):
            raise Refusal(
                "not_one_of",
                key=key,
                values=", ".join(str(known).lower() for known in self.values),
            )
        return value


@dataclass(frozen=True)
class SomeOf:
    values: tuple[str, ...]

    def read(self, key: str, value: object) -> tuple[str, ...]:
        listed = value if isinstance(value, list | tuple) else ()
        chosen = tuple(known for known in self.values if known in listed)
        if len(chosen) < 2 or len(chosen) != len(listed):
            raise Refusal("not_some_of", key=key, values=", ".join(self.values))
        return chosen


Option = Number | OneOf | SomeOf
