"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import chain, count

from companion.rules.limits import LONGEST_NAME
from companion.rules.refusal import Refusal

# Unicode's default-ignorable characters, and a few more that draw nothing.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
_MARKS = re.compile(
    "[\xad\u034f\u061c\u17b4\u17b5\u200e\u200f\u202a-\u202e\u2060-\u206f\ufff0-\ufffb"
    "\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a]"
)
_JOINERS = "[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]+"
# They shape emoji and many scripts, but do nothing after a space or a European letter.
_IDLE_JOINERS = re.compile(f"(?:^|(?<=[ A-Za-z\xc0-\u052f\u1e00-\u1fff])){_JOINERS}")
_CONTROLS = "\u202a-\u202e\u2066-\u2069"  # They embed, override or isolate a direction.
_ISOLATED = re.compile(f"\u200e\u2068[^{_CONTROLS}\n\r\x1c-\x1e\x85\u2029]*\u2069")
_FIRST_REORDERING = "\u0590"
_REORDERING = {"R", "AL", "AN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def tidy(text: str) -> str:
    """One line of text, without stray spaces or control characters."""
    if text.isascii() and text.isprintable():  # As every number is, and a form may have dozens.
        return " ".join(text.split())
    spaced = "".join(
        " " if unicodedata.category(char) in ("Cc", "Cs") or char in "\ufeff\u200b" else char
        for char in text
    )
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def visible(text: str) -> str:
    """Tidy, and without the unseen characters that come along when text is pasted."""
    if text.isascii():
        return tidy(text)
    return tidy(_IDLE_JOINERS.sub("", _MARKS.sub("", tidy(_BLANKS.sub(" ", text)))))


def looks(name: str) -> str:
    """A key that is equal for two names that nobody at the table could tell apart."""
    return name_key(re.sub(_JOINERS, "", visible(name)))


def name_key(name: str) -> str:
    """A key that is equal for two ways of typing one name. Stored logs rely on it as it is."""
    return tidy(name).casefold()


def check_name(name: str, taken: Iterable[str]) -> None:
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", most=LONGEST_NAME)
    if not tidy(name):
        raise Refusal("blank_name")
    if name_key(name) in map(name_key, taken):
        raise Refusal("name_taken", name=name)


def check_new_name(name: str, taken: Iterable[str]) -> None:
    """Refuse a name being entered. One that is stored or in a record needs only `check_name`."""
    check_name(name, ())
    if not looks(name):
        raise Refusal("blank_name")
    if looks(name) in map(looks, taken):
        raise Refusal("name_taken", name=name)


def isolated(text: str) -> str:
    """Users' text, to be shown among other words without reordering them. Never store it."""
    if max(text, default="") < _FIRST_REORDERING:
        return text
    if _REORDERING.isdisjoint(map(unicodedata.bidirectional, _ISOLATED.sub("", text))):
        return text
    # Its own controls could end the isolation early, and so could a new paragraph.
    text = " ".join(re.sub(f"[{_CONTROLS}]", "", text).splitlines())
    # The first mark is for messengers, which lay a line out by its first letter, isolated or not.
    return f"\N{LEFT-TO-RIGHT MARK}\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def _words_of(name: str) -> list[str]:
    plain = (
        x for x in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(x)
    )
    return re.findall(r"[^\W_]+", "".join(plain))


def are_alike(one: str, other: str) -> bool:
    """Whether two names may be one person's: Dora and Dóra, Béla and Béla K., Cyril and Cyrill."""
    short, long = sorted(map(_words_of, (one, other)), key=lambda words: len("".join(words)))
    if not short:
        return looks(one) == looks(other)
    likeness = SequenceMatcher(None, " ".join(short), " ".join(long)).ratio()
    return set(short) <= set(long) or likeness >= 0.75


def numbered(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it is taken."""
    seen = set(map(looks, taken))
    more = (f"{name[: LONGEST_NAME - 4]} {number}" for number in count(2))
    return next(each for each in chain([name], more) if looks(each) not in seen)
