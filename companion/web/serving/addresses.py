"""Play names thirty addresses, the same after each round, and Flask is slow to build them."""

from functools import lru_cache
from typing import Any

import flask
from flask import g, request

# Each is short, and a session has few values for it.
_RECURRING = frozenset(("by", "player", "filename", "v"))


def url_for(endpoint: str, **values: Any) -> str:
    """Flask's `url_for`, remembered below a link that works."""
    if _RECURRING.issuperset(values) and endpoint[0] != "." and g.get("access") and "token" in g:
        return _built(request.script_root, g.token, endpoint, **values)
    return flask.url_for(endpoint, **values)


@lru_cache(maxsize=8192)
def _built(_prefix: str, _token: str, endpoint: str, **values: Any) -> str:
    return flask.url_for(endpoint, **values)
