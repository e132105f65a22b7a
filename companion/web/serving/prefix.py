"""A proxy may serve the app below a path. `url_for` knows it, and `request.path` does not."""

from flask import request


def here() -> str:
    """This request's path, as the browser knows it."""
    return request.script_root + request.path


def cookie_path() -> str:
    """The site's other apps are not sent this one's cookies, and can't overwrite them by chance."""
    return request.script_root or "/"
