"""Lórum Companion: a scorekeeper for Slovak and Hungarian Lórum."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(data: Path | str | None = None) -> Flask:
    """The WSGI app, keeping its database and secret key in the folder `data`."""
    # Imported here so that `companion.rules` and `lorum score` load no Flask.
    from companion.settings import Settings
    from companion.web.app import build_app

    return build_app(Settings.from_environment(data))
