"""What needs no session: starting one, opening a link, importing a record, and the rules."""

import json
from datetime import timedelta

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from companion.evening.events import new_id
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.record.shape import check_tree, is_rulebook, parse_json, too_large
from companion.record.sheets.reading import refuse_other_files
from companion.rules.house import BUILT_IN_GAMES, HouseRules, own_rules
from companion.rules.limits import LONGEST_LINKED_RULEBOOK, MOST_RECORD_BYTES
from companion.rules.names import name_key
from companion.rules.refusal import Refusal
from companion.store.links import (
    Deleted,
    ReplacedLink,
    WrongLink,
    id_from,
)
from companion.web.common.current import deleting, evenings, groups
from companion.web.common.fields import Text, form_of
from companion.web.common.links import SAMPLE
from companion.web.common.responses import go, page
from companion.web.common.rights import ANYONE, allow
from companion.web.common.submitting import form_page
from companion.web.common.today import today
from companion.web.rulebooks.packing import unpack
from companion.web.rulebooks.rules_page import book_page, rules_page
from companion.web.rulebooks.shelf import link_to
from companion.web.serving.security import CLAIMS, SESSIONS, phone_id, spend
from companion.web.start.last_table import last_table, won_by
from companion.web.start.pasted import Pasted, link_in
from companion.web.start.start_page import start_page
from companion.wording import say
from companion.wording.languages import _
from companion.wording.refusals.records import REMARKS

MOST_NAMES_OFFERED = 8
STILL_PLAYING = timedelta(hours=12)

bp = Blueprint("home", __name__)


@bp.get("/")
@allow(ANYONE)
def start() -> ResponseReturnValue:
    phone = phone_id()
    opened = evenings().opened_by(phone)
    # An evening that was left open long ago gives way to a later one.
    latest = max(
        opened, key=lambda x: x[2].scored_on + STILL_PLAYING * (not x[2].closed), default=None
    )
    return page(
        "start/home.html",
        last=latest and last_table(latest[0], latest[2]),
        opened=opened,
        groups=groups().opened_by(phone),
        deleted=deleting().deleted_on(phone),
        won_by=won_by,
    )


@bp.get("/more")
@allow(ANYONE)
def more() -> ResponseReturnValue:
    return page("start/more.html")


@bp.route("/new", methods=["GET", "POST"])
@allow(ANYONE)
def new() -> ResponseReturnValue:
    played = (each.names.values() for *_link, each in evenings().opened_by(phone_id()))
    known = list({name_key(name): name for names in played for name in names}.values())
    return start_page([(name, say.isolated(name)) for name in known[:MOST_NAMES_OFFERED]])


def _follow(link: Pasted) -> ResponseReturnValue:
    """Try a link and go there. A dead one is refused with the text still in its field."""
    if link.kind == "move":
        return go("moving.take", code=link.key)
    if link.kind == "rulebook":
        own_rules(unpack(link.key))
        return go("rulebooks.show", book=link.key)
    if link.kind == "group":
        groups().open(link.key, phone_id())
        return go("groups.show", token=link.key)
    is_closed = link.key == SAMPLE or evenings().open(link.key)[1].closed
    return go("summary.show" if is_closed else "play.screen", token=link.key)


@bp.route("/open", methods=["GET", "POST"])
@allow(ANYONE)
def open_link() -> ResponseReturnValue:
    """Open a pasted link. An app on an iPhone's home screen has no address bar."""
    form = form_of({"link": Text(_("Paste the link"), most=2 * LONGEST_LINKED_RULEBOOK)})

    def act() -> ResponseReturnValue:
        try:
            return _follow(link_in(form["link"].data))
        except ReplacedLink:
            raise Refusal("link_replaced") from None
        except Deleted:
            raise  # Its page offers to bring it back.
        except WrongLink:
            raise Refusal("link_unknown") from None

    intro = _("A link to a session, a group or a rulebook. The message around it may come along.")
    return form_page(form, act, title=_("Open a link"), intro=intro, submit=_("Open the link"))


@bp.route("/import", methods=["GET", "POST"])
@allow(ANYONE)
def upload() -> ResponseReturnValue:
    phone = phone_id()  # Before the form is sent, so that both halves of a double tap share it.

    def store_record() -> ResponseReturnValue:
        file = request.files.get("record")
        if not file:
            raise Refusal("no_file")
        spend(SESSIONS)
        data = file.read()
        refuse_other_files(data)
        if is_rulebook(document := parse_json(data)):
            check_tree(document)
            book = own_rules(document)
            return go("rulebooks.show", book=link) if (link := link_to(book)) else book_page(book)
        imported = events_from(read_record(data, lambda count: spend(CLAIMS, count)), today())
        # Of what the file says, whatever its line ends, encoding or layout.
        digest = id_from(json.dumps(document, sort_keys=True))
        key, first = evenings().imported(digest, phone)
        if first:
            return go("sharing.imported", token=first, events=len(imported.log), copy=new_id())
        remarks = " ".join(_(REMARKS[code]) for code in imported.remarks)
        notice = remarks or _("Imported as a new session.")
        return go("sheet.rounds", notice, token=evenings().create(imported.log, key=key))

    limit = MOST_RECORD_BYTES, say.say_refusal(too_large())
    return form_page(form_of({}), store_record, "start/upload.html", limit=limit)


@bp.get("/rules/<game>")
@allow(ANYONE)
def rules(game: str) -> ResponseReturnValue:
    return next(
        (rules_page(HouseRules(each)) for each in BUILT_IN_GAMES if each == game), None
    ) or abort(404)


@bp.get("/health")
@allow(ANYONE)
def health() -> ResponseReturnValue:
    evenings().check_health()
    return "ok\n", {"Content-Type": "text/plain"}
