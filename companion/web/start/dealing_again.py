"""A table that deals again keeps its standings and its tab, without being asked."""

from contextlib import suppress

from companion.evening.state import Evening
from companion.rules.limits import LONGEST_TITLE
from companion.rules.refusal import Refusal
from companion.store.links import Access
from companion.web.common.current import evenings, groups
from companion.web.serving.security import phone_id


def in_a_group(link: Access, evening: Evening) -> Access:
    """The link, once its session has a group. This phone gets the link of one that is new."""
    if link.group_id:
        return link
    name = ", ".join(evening.names[player] for player in evening.present)
    with suppress(Refusal):  # Another phone was quicker.
        groups().found(name[:LONGEST_TITLE].strip(), link, phone_id())
    return evenings().open(link.token, phone_id())[0]
