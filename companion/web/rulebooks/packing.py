"""A rulebook in an address: compressed, signed by no server, and naming no session."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from typing import Any

from companion.record.shape import check_tree, parse_json
from companion.rules.limits import LONGEST_LINKED_RULEBOOK, LONGEST_RULEBOOK
from companion.rules.refusal import Refusal

_MOST_BYTES = 4 * LONGEST_RULEBOOK


def pack(description: Mapping[str, Any]) -> str:
    """Pack any description, also an unfinished one. Ask `fits_a_link` before passing it on."""
    text = json.dumps(description, ensure_ascii=False, separators=(",", ":"))
    # Half a surrogate pair, which a `meta` may hold, becomes its JSON escape.
    packed = zlib.compress(text.encode(errors="backslashreplace"), 9)
    return urlsafe_b64encode(packed).decode().rstrip("=")


def fits_a_link(packed: str) -> bool:
    return len(packed) <= LONGEST_LINKED_RULEBOOK


def unpack(text: str) -> dict[str, Any]:
    """The description, which is not yet checked to be a rulebook."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(text.strip() + "=="), _MOST_BYTES + 1)
    except (ValueError, zlib.error):
        raise Refusal("rulebook_link_cut") from None
    if len(data) > _MOST_BYTES:
        raise Refusal("rulebook_too_long", most=LONGEST_RULEBOOK)
    if not unpacker.eof:
        raise Refusal("rulebook_link_cut")
    description = parse_json(data)
    check_tree(description)
    return description
