"""A proxy may serve the app below a path. `url_for` knows it, and `request.path` does not."""

from flask import request


def here() -> str:
    """This request's path, as the browser knows it."""
    return request.script_root + request.path


def cookie_path() -> str:
    """The app's own path, so that the site's other apps neither get nor overwrite its cookies."""
    return request.script_root or "/"
