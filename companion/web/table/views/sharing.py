"""A session's links, its files, and its news."""

from typing import Literal

from flask import Blueprint, g, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.commands.links import ReplaceLink
from companion.record.exporting import write_record
from companion.store.links import READ, SCORE, WATCH, ReplacedLink, id_from
from companion.web.common.current import access, current, evenings, payments
from companion.web.common.fields import form_of
from companion.web.common.invitations import invitation, new_link
from companion.web.common.links import next_session, session_blueprint
from companion.web.common.news import gone, news, no_news, stamps_of, version_in
from companion.web.common.responses import download, go, htmx, page
from companion.web.common.rights import allow
from companion.web.common.submitting import form_page, resend_key
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.web.sheet.spreadsheet import sheet_csv
from companion.wording import say
from companion.wording.languages import _

bp = session_blueprint("sharing")
# Apart from the session's other routes, since asking for news must not load the session.
asking = Blueprint("session_news", __name__)


@asking.get("/s/<token>/version")
@allow(SCORE, WATCH)
def session_news(token: str) -> ResponseReturnValue:
    """The session's version, if it is later than the one that the phone has `held`."""
    if not (stamps := stamps_of(token)):
        return gone(token)
    latest = version_in(stamps[token])
    return news(latest) if latest > request.args.get("held", 0, type=int) else no_news(stamps)


def _role_asked() -> Literal["score", "watch"]:
    return "watch" if request.args.get("role") == WATCH else "score"


@bp.get("/invite")
@allow(SCORE, WATCH)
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
@allow(SCORE)
def replace_link() -> ResponseReturnValue:
    role = _role_asked()

    def act() -> ResponseReturnValue:
        command = ReplaceLink(role, request.args.get("shown", type=int))
        return new_link(role, evenings().replace_link(access(), resend_key(), command, phone_id()))

    title = _("Replace the watching link") if role == WATCH else _("Replace the scoring link")
    intro = _("The old link stops working on every phone.")
    if role == SCORE and access().group_id:
        intro += " " + _("The group's page can replace all its scoring links at once.")
    elif next_session().exists:
        intro += " " + _(
            "Whoever had it may have gone on to the next session, so replace that one's link as "
            "well."
        )
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)


def _download(data: bytes, mimetype: str, extension: str) -> ResponseReturnValue:
    evening = current()
    return download(data, mimetype, say.title(evening), f" {evening.date:%Y-%m-%d}.{extension}")


@bp.get("/record.json")
@allow(SCORE, WATCH)
def record() -> ResponseReturnValue:
    bills = payments().bills(access(), current())
    text = write_record(
        current(), bills.accounts if access().can_score else {}, bills.settled_on_tab
    )
    return _download(text.encode(), "application/json", "json")


@bp.get("/sheet.csv")
@allow(SCORE, WATCH)
def spreadsheet() -> ResponseReturnValue:
    return _download(sheet_csv(current()), "text/csv", "csv")


@bp.route("/imported", methods=["GET", "POST"])
@allow(SCORE)
def imported() -> ResponseReturnValue:
    """Offer a second copy of an uploaded record. Its events begin this log, so it needs no file."""

    def act() -> ResponseReturnValue:
        spend(SESSIONS)
        events = request.args.get("events", current().version, type=int)
        key = id_from(phone_id(), access().log_id, request.args.get("copy"))
        accounts = payments().bills(access(), current()).accounts
        token = evenings().copy(access(), max(events, 1), key, accounts)
        return go("sheet.rounds", _("Imported as a new session."), token=token)

    return form_page(form_of({}), act, "start/imported.html")
