"""Telling a phone whether its page is out of date.

The answer always comes at once. When it is "no", a header names what would change it, so that
`serving/holding.py` can keep the request waiting.
"""

from collections.abc import Mapping

from flask import request
from flask.typing import ResponseReturnValue

from companion.store.links import OF_GROUP, OF_SESSION, check_token
from companion.web.common import rights
from companion.web.common.current import evenings
from companion.web.serving.holding import UNTIL

_TEXT = {"Content-Type": "text/plain"}


def news(text: object) -> ResponseReturnValue:
    return str(text), _TEXT


def no_news(stamps: Mapping[str, str]) -> ResponseReturnValue:
    """`stamps` must have been read before whatever showed that nothing is new."""
    return "", 204, {UNTIL: " ".join(f"{key}={stamp}" for key, stamp in stamps.items())}


def gone(token: str) -> ResponseReturnValue:
    return "", 410 if evenings().is_replaced(token) else 404, _TEXT


def stamps_of(token: str, with_group: bool = False) -> dict[str, str]:
    """The stamp of a link and, if wanted, after it that of its group. Empty if it is dead."""
    stamps = evenings().stamps([check_token(token)])
    _version, role, group_id = stamps.get(token, "..").split(".")[:3]
    if role not in (OF_GROUP if request.path.startswith("/g/") else OF_SESSION):
        return {}
    rights.check(role)
    return stamps | evenings().stamps([group_id]) if with_group else stamps


def version_in(stamp: str) -> int:
    return int(stamp.partition(".")[0])


def group_stamp(stamps: Mapping[str, str]) -> str:
    return next(reversed([*stamps.values()]), "")
