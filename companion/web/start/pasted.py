"""The link in a text that someone has pasted."""

import re
from typing import Literal, NamedTuple
from urllib.parse import unquote

from companion.rules.names import visible
from companion.rules.refusal import Refusal

# A token has 24 characters, so a line break inside it and an underscore after it do no harm.
_LINK = re.compile(
    r"/s/(?P<session>sample\b|(?: ?[\w-]){24})|/g/(?P<group>(?: ?[\w-]){24})"
    r"|/rulebook\?(?:\S*&)?book=(?P<rulebook>[\w-]+)|/move/(?P<move>[\w-]+\.[\w-]+\.[\w-]+)",
    re.ASCII,
)


class Pasted(NamedTuple):
    kind: Literal["session", "group", "rulebook", "move"]
    key: str  # The token, the packed rulebook, or the code of a move.


def link_in(text: str) -> Pasted:
    """The first link in a text, without host and prefix, since one server has many names."""
    found = _LINK.search(visible(unquote(text)))  # Mail and chat apps wrap links in their own.
    if not found:
        raise Refusal("no_link")
    if found["move"]:
        return Pasted("move", found["move"])
    if found["rulebook"]:
        return Pasted("rulebook", found["rulebook"])
    return Pasted("group" if found["group"] else "session", found[0][3:].replace(" ", ""))
