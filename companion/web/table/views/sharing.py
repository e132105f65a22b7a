"""A session's links, its files, its news, and deleting it."""

import re
from io import BytesIO
from typing import Literal

from flask import Blueprint, g, request, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.evening.commands.links import ReplaceLink
from companion.record.exporting import write_record
from companion.store.links import OF_SESSION, READ, SCORE, WATCH, ReplacedLink, id_from
from companion.web.common.current import access, current, evenings, groups
from companion.web.common.fields import form_of
from companion.web.common.invitations import invitation, new_link
from companion.web.common.links import next_session, session_blueprint, watchers_too
from companion.web.common.news import gone, news, no_news, stamps_of, version_in
from companion.web.common.responses import go, htmx, page
from companion.web.common.submitting import form_page, resend_key
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.web.sheet.spreadsheet import sheet_csv
from companion.wording import say
from companion.wording.languages import _

bp = session_blueprint("sharing")
# Apart from the session's other routes, since asking for news must not load the session.
asking = Blueprint("session_news", __name__)


@asking.get("/s/<token>/version")
def session_news(token: str) -> ResponseReturnValue:
    """The session's version, if it is later than the one that the phone has `held`."""
    if not (stamps := stamps_of(token, OF_SESSION)):
        return gone(token)
    latest = version_in(stamps[token])
    return news(latest) if latest > request.args.get("held", 0, type=int) else no_news(stamps)


def _role_asked() -> Literal["score", "watch"]:
    return "watch" if request.args.get("role") == WATCH else "score"


@bp.get("/invite")
@watchers_too
def invite() -> ResponseReturnValue:
    link = access()
    tokens = evenings().links(link.log_id) if link.can_score else {WATCH: link.token}
    paths = {r: url_for("play.screen", token=tokens[r]) for r in (SCORE, WATCH) if r in tokens}
    links = {role: invitation(path) for role, path in paths.items()}
    shown = _role_asked() if "role" in request.args else None
    return page("table/invite.html", links=links, shown=shown)


@bp.app_errorhandler(ReplacedLink)
def _link_replaced(error: ReplacedLink) -> ResponseReturnValue:
    new = evenings().replacement(g.get("token", ""), phone_id())
    # The second half of a double tap comes through the link that the first half replaced.
    if (
        new
        and new[0] != READ
        and request.method == "POST"
        and request.path.endswith("/replace-link")
    ):
        role, token = new
        if request.args.get("role", role) == role:
            return new_link(role, token)
    message = _("This link has been replaced. Ask someone at the table for the new one.")
    if htmx:
        return message, 404, {"Content-Type": "text/plain; charset=utf-8"}
    g.pop("evening", None)
    return page("table/replaced.html", 404, message=message, new=new)


@bp.route("/replace-link", methods=["GET", "POST"])
def replace_link() -> ResponseReturnValue:
    role = _role_asked()

    def act() -> ResponseReturnValue:
        command = ReplaceLink(role, request.args.get("shown", type=int))
        return new_link(role, evenings().replace_link(access(), resend_key(), command, phone_id()))

    title = _("Replace the watching link") if role == WATCH else _("Replace the scoring link")
    intro = _("The old link stops working on every phone.")
    if role == SCORE and access().group_id:
        intro += " " + _(
            "Whoever had it may have opened the group too, so replace the group's link as well."
        )
    if next_session().exists:
        intro += " " + _(
            "Whoever had it may have gone on to the next session, so replace that one's link as "
            "well."
        )
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)


def _download(data: bytes, mimetype: str, extension: str) -> ResponseReturnValue:
    evening = current()
    stem = re.sub(r"[^\w -]+", "", say.title(evening))[:80].strip() or "Lórum"
    name = f"{stem} {evening.date:%Y-%m-%d}.{extension}"
    response = send_file(BytesIO(data), mimetype, as_attachment=True, download_name=name, max_age=0)
    response.headers["Cache-Control"] = "no-store"
    return response


@bp.get("/record.json")
@watchers_too
def record() -> ResponseReturnValue:
    text = write_record(current(), access().can_score, groups().settled_of(access()))
    return _download(text.encode(), "application/json", "json")


@bp.get("/sheet.csv")
@watchers_too
def spreadsheet() -> ResponseReturnValue:
    return _download(sheet_csv(current()), "text/csv", "csv")


@bp.route("/imported", methods=["GET", "POST"])
def imported() -> ResponseReturnValue:
    """Offer a second copy of an uploaded record. Its events begin this log, so it needs no file."""

    def act() -> ResponseReturnValue:
        spend(SESSIONS)
        events = request.args.get("events", current().version, type=int)
        key = id_from(phone_id(), access().log_id, request.args.get("copy"))
        token = evenings().copy(access(), max(events, 1), key)
        return go("sheet.rounds", _("Imported as a new session."), token=token)

    return form_page(form_of({}), act, "start/imported.html")


@bp.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        groups().keep_rulebook_of(access())
        evenings().delete(access())
        return go("home.start", _("Deleted."))

    tab = (
        _(
            "Its debts and its own payments leave the group's tab. Payments marked on the tab "
            "stay, so any that covered this session will show as owed back."
        )
        if access().group_id
        else _("It is in no group, so no tab changes.")
    )
    tab = "" if current().points_only else tab
    gone = _("The session goes for good, on every phone. Backups made earlier keep their copy.")
    title = _("Delete this session")
    return form_page(
        form_of({}),
        act,
        title=title,
        intro=f"{gone} {tab}",
        submit=_("Delete for good"),
        danger=True,
    )
