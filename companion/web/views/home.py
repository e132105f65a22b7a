"""What needs no session: starting one, opening a link, importing a record, and the rules."""

import json
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from companion.evening.events import new_id
from companion.groups.nights import just_started
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.record.shape import check_tree, is_rulebook, parse_json, too_large
from companion.record.sheets.reading import refuse_other_files
from companion.rules.house import BUILT_IN_GAMES, HouseRules, own_rules
from companion.rules.limits import LONGEST_LINKED_RULEBOOK, MOST_RECORD_BYTES
from companion.rules.refusal import Refusal
from companion.store.links import Access, ReplacedLink, WrongLink, id_from
from companion.web.answers import go, page
from companion.web.current import evenings, groups
from companion.web.forms.fields import Text, form_of
from companion.web.forms.setup import start_form, start_of
from companion.web.group_routes import current_group
from companion.web.links import SAMPLE
from companion.web.pasted import Pasted, link_in
from companion.web.rulebook_links import unpack
from companion.web.serving.security import CLAIMS, SESSIONS, phone_id, spend
from companion.web.shelf import link_to
from companion.web.submitting import form_page, resend_key
from companion.web.teaching import rules_page
from companion.web.today import today
from companion.web.views.rulebooks import book_page
from companion.wording import say
from companion.wording.languages import _
from companion.wording.refusals.records import REMARKS

bp = Blueprint("home", __name__)


def start_page(form: BaseForm, group: Access | None = None, **values: Any) -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        start, phone = start_of(form).decide(), phone_id()
        key = id_from(phone, resend_key())
        twin = just_started(current_group(), start, key) if group else None
        twin = twin or evenings().just_started(start, key, phone)
        if twin and "another" not in request.form:
            return page("home/home.html", 409, form=form, twin=twin, **values)
        spend(SESSIONS)
        return go("play.screen", token=evenings().start(start, key, phone, group))

    if "book" in request.form and "game" not in request.form:  # Too long for an address.
        return page("home/home.html", form=form, **values)
    return form_page(form, act, "home/home.html", **values)


@bp.route("/", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    phone = phone_id()
    opened = evenings().opened_by(phone)
    running = (each for each in opened if not each[2].closed)
    going_on = max(running, key=lambda each: each[2].scored_on, default=None)
    if going_on:
        say.speak_of(going_on[2].names)
    return start_page(
        start_form(), opened=opened, going_on=going_on, groups=groups().opened_by(phone)
    )


def _follow(link: Pasted) -> ResponseReturnValue:
    """It is tried first, so that a dead one is refused with the text still in its field."""
    if link.kind == "rulebook":
        own_rules(unpack(link.key))
        return go("rulebooks.show", book=link.key)
    if link.kind == "group":
        groups().open(link.key, phone_id())
        return go("groups.show", token=link.key)
    is_closed = link.key == SAMPLE or evenings().open(link.key)[1].closed
    return go("summary.show" if is_closed else "play.screen", token=link.key)


@bp.route("/open", methods=["GET", "POST"])
def open_link() -> ResponseReturnValue:
    """An app on an iPhone's home screen has no address bar, and no link opens in it."""
    form = form_of({"link": Text(_("Paste the link"), most=2 * LONGEST_LINKED_RULEBOOK)})

    def act() -> ResponseReturnValue:
        try:
            return _follow(link_in(form["link"].data))
        except ReplacedLink:
            raise Refusal("link_replaced") from None
        except WrongLink:
            raise Refusal("link_unknown") from None

    intro = _("A link to a session, a group or a rulebook. The message around it may come along.")
    return form_page(form, act, title=_("Open a link"), intro=intro, submit=_("Open the link"))


@bp.route("/import", methods=["GET", "POST"])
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
    return form_page(form_of({}), store_record, "home/upload.html", limit=limit)


@bp.get("/rules/<game>")
def rules(game: str) -> ResponseReturnValue:
    return next(
        (rules_page(HouseRules(each)) for each in BUILT_IN_GAMES if each == game), None
    ) or abort(404)


@bp.get("/health")
def health() -> ResponseReturnValue:
    evenings().check_health()
    return "ok\n", {"Content-Type": "text/plain"}
