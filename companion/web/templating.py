"""What every template can use."""

import secrets
from collections.abc import MutableMapping
from datetime import date, datetime
from typing import Any

from babel.dates import format_time
from flask import Flask, g, request
from flask.templating import Environment
from markupsafe import Markup

from companion.evening.reports.bills import unit_of
from companion.evening.reports.evidence import as_played, awaits_ruling
from companion.rules import cards
from companion.rules.house import BUILT_IN_GAMES, HouseRules
from companion.rules.referee.quick_check import can_check
from companion.store.links import outbox_of
from companion.web.common import pictures
from companion.web.common.responses import sent
from companion.web.play.felt import Felt
from companion.web.play.screen import foul_cost
from companion.web.serving.addresses import url_for
from companion.web.serving.assets import asset, modules, modules_fingerprint
from companion.wording import say
from companion.wording.evening import changes, history, recorded
from companion.wording.languages import LANGUAGES, language
from companion.wording.rules import clauses, contracts, exhibits, house, reasons
from companion.wording.script import script_words

_PARENTS = {
    "settling": "summary.show",
    "bills": "summary.show",
    "summary": "summary.show",
    "mistakes": "seating.menu",
    "house_rules": "seating.menu",
    "chips": "seating.menu",
    "session_editor": "seating.menu",
    "describing": "seating.more",
    "naming": "seating.people",
    "deleting": "seating.more",
    "seating": "seating.menu",
}


def moment(at: datetime, style: str = "time") -> Markup:
    """A time in UTC, which a script rewrites in the phone's own time zone."""
    date_, time = say.day(at), format_time(at, "HH:mm") + " UTC"
    text = {"time": time, "date": date_, "both": f"{date_}, {time}"}[style]
    html = Markup('<time datetime="{}" data-style="{}">{}</time>')
    return html.format(at.isoformat(timespec="seconds"), style, text)


def day(on: date) -> Markup:
    """A date of play, which no time zone shifts."""
    return Markup('<time datetime="{}">{}</time>').format(on.isoformat(), say.day(on))


def back_url() -> str:
    """The page that this one belongs to."""
    if request.blueprint == "session_tab" and "group" in g:
        is_top = request.endpoint == "session_tab.overview"
        return url_for("summary.show" if is_top else "session_tab.overview")
    if request.blueprint == "table_board":
        return url_for("summary.show")
    if "evening" not in g:
        return url_for("groups.show" if "group" in g else "home.start")
    entry = (request.view_args or {}).get("entry")
    if entry in g.evening.slots:
        return url_for("sheet.explained", entry=entry)
    return url_for(_PARENTS.get(request.blueprint or "", "play.screen"))


class FlatEnvironment(Environment):
    """Each import in a template walks its globals, which is slow through Jinja's ChainMap."""

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.policies["json.dumps_kwargs"] = {"sort_keys": False, "ensure_ascii": False}
    env.globals.update(
        as_played=as_played,
        asset=asset,
        awaits_ruling=awaits_ruling,
        unit_of=unit_of,
        modules=modules,
        modules_fingerprint=modules_fingerprint,
        script_words=script_words,
        exhibits=exhibits,
        back_url=back_url,
        can_check=can_check,
        outbox_of=outbox_of,
        felt_of=Felt.of,
        foul_cost=foul_cost,
        BUILT_IN=[HouseRules(game) for game in BUILT_IN_GAMES],
        language=language.get,
        fresh_key=lambda: secrets.token_hex(8),
        LANGUAGES=LANGUAGES,
        deck=cards,
        picture_of=pictures,
        say=say,
        clauses=clauses,
        contracts=contracts,
        reasons=reasons,
        house=house,
        history=history,
        recorded=recorded,
        changes=changes,
        sent=sent,
        url_for=url_for,
    )
    env.filters["day"] = day
    env.tests["prefixed"] = str.startswith
    env.filters.update(
        name=say.name,
        short=say.short,
        hue=say.hue,
        initial=say.initial,
        signed=say.signed,
        moment=moment,
    )
