"""What every template can use."""

import secrets
from datetime import datetime

from babel.dates import format_date, format_time
from flask import Flask, g, request
from markupsafe import Markup

from companion.rules import cards
from companion.rules.house import OPTIONS
from companion.web.assets import asset
from companion.web.i18n import LANGUAGES, language
from companion.web.screen import foul_cost
from companion.web.wording import basics, contracts, history, house, reasons


def moment(at: datetime, style: str = "time") -> Markup:
    """In UTC, which a script rewrites in the phone's own time zone."""
    day, time = format_date(at, locale=language.get()), format_time(at, "HH:mm") + " UTC"
    text = {"time": time, "date": day, "both": f"{day}, {time}"}[style]
    html = Markup('<time datetime="{}" data-style="{}">{}</time>')
    return html.format(at.isoformat(timespec="seconds"), style, text)


def back_url() -> str:
    """The page that this one belongs to."""
    if "group" in g:
        return f"/g/{g.token}"
    if "evening" not in g:
        return "/"
    entry = (request.view_args or {}).get("entry")
    if entry in g.evening.slots:
        return f"/s/{g.token}/rounds/{entry}"
    parents = {
        "settling": "/summary",
        "summary": "/summary",
        "mistakes": "/table",
        "seating": "/table",
    }
    return f"/s/{g.token}{parents.get(request.blueprint or '', '')}"


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    # A thread serves one request after another, and must not word one with another's names.
    app.before_request(lambda: basics.set_table({}))
    env.globals.update(
        asset=asset,
        back_url=back_url,
        foul_cost=foul_cost,
        OPTIONS=OPTIONS,
        language=language.get,
        fresh_key=lambda: secrets.token_hex(8),
        LANGUAGES=LANGUAGES,
        deck=cards,
        say=basics,
        contracts=contracts,
        reasons=reasons,
        house=house,
        history=history,
    )
    env.tests["prefixed"] = str.startswith
    env.filters.update(
        name=basics.name, short=basics.short, hue=basics.hue, signed=basics.signed, moment=moment
    )
