"""A session's links, its files, the poll that keeps phones up to date, and deleting it."""

import re
from io import BytesIO
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import Blueprint, abort, current_app, request, send_file, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.record.exporting import write_record
from companion.store.links import SCORE, WATCH, check_token
from companion.web.answers import go, page
from companion.web.current import access, current, evenings
from companion.web.forms.fields import form_of
from companion.web.links import session_blueprint, watchers_too
from companion.web.serving.security import phone_id
from companion.web.spreadsheet import sheet_csv
from companion.web.submitting import form_page
from companion.wording import basics
from companion.wording.languages import _

bp = session_blueprint("sharing")
# Apart from the session's other routes, since a poll must not load the session.
polling = Blueprint("polling", __name__)


@polling.get("/s/<token>/version")
def version(token: str) -> ResponseReturnValue:
    latest = evenings().versions.of(check_token(token)) or abort(404)
    if latest <= request.args.get("held", 0, type=int):
        return "", 204
    return str(latest), {"Content-Type": "text/plain"}


def _reachable_root() -> str | None:
    """This server's address as another phone can reach it, if there is one."""
    host = urlsplit(request.host_url).hostname or ""
    try:
        is_local = ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        is_local = host == "localhost" or host.endswith(".localhost")
    return current_app.config.get("LAN_URL") if is_local else request.host_url.rstrip("/")


def to_share(path: str) -> str:
    return (_reachable_root() or request.host_url.rstrip("/")) + path


def invitation(path: str) -> dict[str, object]:
    url = to_share(path)
    code = segno.make(url, error="m").svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr"
    )
    return {"url": url, "qr": Markup(code), "reachable": bool(_reachable_root())}


@bp.get("/invite")
@watchers_too
def invite() -> ResponseReturnValue:
    link = access()
    tokens = evenings().links(link.log_id) if link.can_score else {WATCH: link.token}
    paths = {r: url_for("play.screen", token=tokens[r]) for r in (SCORE, WATCH) if r in tokens}
    links = {role: invitation(path) for role, path in paths.items()}
    return page("table/invite.html", links=links)


def replaced(role: str, endpoint: str) -> ResponseReturnValue:
    link = access()
    token = evenings().replace_link(link.log_id, role)
    if role == link.role:
        # Should this answer be lost, the phone's home page is the only way back in.
        evenings().identify(token, phone_id(), link.player)
    notice = _("The old link no longer works. Share this one.")
    return go(endpoint, notice, token=token if role == link.role else link.token)


@bp.route("/replace-link", methods=["GET", "POST"])
def replace_link() -> ResponseReturnValue:
    role = WATCH if request.args.get("role") == WATCH else SCORE

    def act() -> ResponseReturnValue:
        return replaced(role, "sharing.invite")

    title = _("Replace the watching link") if role == WATCH else _("Replace the scoring link")
    intro = _("The old link stops working on every phone.")
    if role == SCORE and access().group_id:
        intro += " " + _(
            "Whoever had it may have opened the group too, so replace the group's link as well."
        )
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)


def _download(data: bytes, mimetype: str, extension: str) -> ResponseReturnValue:
    evening = current()
    stem = re.sub(r"[^\w -]+", "", basics.title(evening))[:80].strip() or "Lórum"
    name = f"{stem} {evening.started_at:%Y-%m-%d}.{extension}"
    response = send_file(BytesIO(data), mimetype, as_attachment=True, download_name=name, max_age=0)
    response.headers["Cache-Control"] = "no-store"
    return response


@bp.get("/record.json")
@watchers_too
def record() -> ResponseReturnValue:
    text = write_record(current(), with_pay_notes=access().can_score)
    return _download(text.encode(), "application/json", "json")


@bp.get("/sheet.csv")
@watchers_too
def spreadsheet() -> ResponseReturnValue:
    return _download(sheet_csv(current()), "text/csv", "csv")


@bp.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        evenings().delete(access().log_id)
        return go("home.start", _("Deleted."))

    tab = (
        _(
            "Its debts and its own payments leave the group's tab. Payments marked on the tab "
            "stay, so any that covered this session will show as owed back."
        )
        if access().group_id
        else _("It is in no group, so no tab changes.")
    )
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
