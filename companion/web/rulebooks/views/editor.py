"""The rulebook editor: on its own, for a group, and for a running session.

Only a finished book is stored. Each page's address holds the whole book, which is always sound,
so Back is an undo, and a form that is sent twice leads to the same book twice.
"""

from typing import Any

from flask import Blueprint, abort, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.evening.commands.house_rules import ChangeRulebook
from companion.rules.contracts.hungarian import KEYS
from companion.rules.house import HUNGARIAN, HouseRules, own_rules
from companion.rules.limits import MOST_CONTRACTS
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import LISTS, Schedule
from companion.rules.table.seating import CHAIRS
from companion.store import shelves
from companion.store.links import GROUP, SCORE
from companion.web.common.current import current, evenings
from companion.web.common.group_routes import group_blueprint
from companion.web.common.links import session_blueprint
from companion.web.common.responses import htmx, page, sent
from companion.web.common.rights import ANYONE, allow
from companion.web.common.submitting import answer_to_resend, problem_with, shown_by_get
from companion.web.rulebooks.editor.book import BookForm
from companion.web.rulebooks.editor.contract import ContractForm, TricksForm, usual_place
from companion.web.rulebooks.editor.part import Node, Part
from companion.web.rulebooks.packing import fits_a_link, pack, unpack
from companion.web.rulebooks.shelf import offer_key, offers
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.web.sheet.missing_answers import previewed_with_facts
from companion.wording import say
from companion.wording.languages import _
from companion.wording.rules import clauses, editing, house

bp = Blueprint("editor", __name__)
for_group = group_blueprint("group_editor")
for_session = session_blueprint("session_editor")

# The pages: the list, what can be added to it, a new contract by its play, and one by its key.
LIST, ADD, NEW, CONTRACT = "", "add", "new-", "contract-"


def _table() -> tuple[HouseRules, int]:
    """The house rules that the book must go with, and the number of seats."""
    if "evening" in g:
        return current().first_rules, len(current().seating.chairs)
    return HouseRules(HUNGARIAN), CHAIRS


def _described(rules: HouseRules, schedule: Schedule) -> Node:
    return rules.description or {"contracts": [{"key": key} for key in schedule.contracts(rules)]}


def _running_book() -> Node:
    schedule = current().start.schedule
    return _described(current().first_rules, schedule) if schedule else abort(404)


def _seen() -> int | None:
    """The session as the editor first saw it, so that another phone's change is not overwritten."""
    if "evening" not in g:
        return None
    carried = sent().get("seen", type=int) or request.args.get("seen", type=int)
    return carried if carried and not g.get("caught_up") else current().version


def _address(book: Node, part: str, **values: Any) -> str:
    packed = pack(book)
    linked = packed if fits_a_link(packed) else None
    return url_for(".edit", book=linked, part=part or None, seen=_seen(), **values)


def _form(book: Node, part: str, data: Any) -> Part | None:
    if part == ADD:
        return None
    if part == LIST:
        return BookForm(book, *_table(), data)
    parts = {NEW + play: {"play": play} for play in editing.PLAYS}
    parts |= {CONTRACT + each["key"]: each for each in book["contracts"]}
    old = parts.get(part) or abort(404)
    return (TricksForm if old.get("play") == "tricks" else ContractForm)(old, book, *_table(), data)


def _rule(book: Node, part: str, data: Any) -> dict[str, Any]:
    """What the form says so far, or what it lacks."""
    form = _form(book, part, data)
    try:
        rules = form and form.rules_with(form.edited())
    except Refusal as refusal:
        return {"lacks": say.say_refusal(refusal)}
    if rules and isinstance(form, ContractForm):
        return {"sentences": editing.rule(form.key, rules)}
    return {"sentences": list(clauses.limit(rules.book)) if rules else []}


def _page(
    book: Node, part: str, data: Any, form: Part | None = None, **values: Any
) -> ResponseReturnValue:
    packed, listed = pack(book), [each["key"] for each in book["contracts"]]
    return page(
        f"rulebooks/editor/{ {LIST: 'book', ADD: 'add'}.get(part, 'contract') }.html",
        422 if "problem" in values else 200,
        book=book,
        rules=_table()[0].with_rulebook(book),
        part=form or _form(book, part, data),
        rule=_rule(book, part, data),
        action=_address(book, part),
        up=_address(book, LIST) if fits_a_link(packed) else None,
        unlinked=None if fits_a_link(packed) else packed,
        seen=_seen(),
        unlisted=[key for key in KEYS if key not in listed],
        is_full=len(listed) >= MOST_CONTRACTS,
        editing=editing,
        **values,
    )


def _open(book: Node, part: str = LIST, at: str | None = None) -> ResponseReturnValue:
    if not fits_a_link(pack(book)):  # It travels in the forms instead.
        return _page(book, part, MultiDict())
    return redirect(_address(book, part, _anchor=at and CONTRACT + at), 303)


def _finish(book: Node) -> ResponseReturnValue:
    if "evening" in g:
        if book == _running_book():
            raise Refusal("no_change")
        return previewed_with_facts(ChangeRulebook(book), _("Change the rulebook"), editable=True)
    start, packed = "starting.start" if "group" in g else "home.new", pack(book)
    rules = own_rules(book)
    spend(SESSIONS)
    shelves.keep(evenings().engine, phone_id(), offer_key(rules), rules.rulebook)
    if fits_a_link(packed):
        return redirect(url_for(start, book=packed), 303)
    return page("rulebooks/editor/finished.html", action=url_for(start), unlinked=packed)


def _remove(form: Part, book: Node, key: str) -> ResponseReturnValue:
    listed = book["contracts"]
    gone = next((each for each in listed if each["key"] == key), None) or abort(400)
    place = listed.index(gone)
    listed.remove(gone)
    form.rules_with(book)
    if "evening" in g and key in current().rules.book.contracts and book != _running_book():
        ChangeRulebook(book).decide(current())  # Said now, if a round was played as it.
    flash(_("Taken out: %(contract)s", contract=editing.title(gone)))
    return _open(book, at=listed[place - 1]["key"] if place > 3 else None)


def _move(book: Node, key: str, by: int) -> ResponseReturnValue:
    listed = book["contracts"]
    place = next((n for n, each in enumerate(listed) if each["key"] == key), 0)
    listed.insert(max(0, place + by), listed.pop(place))
    return _open(book, at=key)


def _act(book: Node, form: Part | None, action: str, target: str) -> ResponseReturnValue:
    if action == "cancel":
        return _open(book)
    book = form.edited() if form else book
    match action:
        case "open":
            return _open(book, target)
        case "add" if target in KEYS:
            book["contracts"].insert(usual_place(book), {"key": target})
            _table()[0].with_rulebook(book)
            return _open(book, at=target)
        case "save" if isinstance(form, ContractForm):
            return _open(book, at=form.key)
        case "up" | "down":
            return _move(book, target, 1 if action == "down" else -1)
        case "remove" if form:
            return _remove(form, book, target)
        case "finish":
            return _finish(book)
    return abort(400)


def _starting_points() -> ResponseReturnValue:
    """Hungarian Lórum with each list that is usual or was played here, and the own rulebooks."""
    group, usual = g.get("group"), HouseRules(HUNGARIAN)
    played = [each for *_link, each in evenings().opened_by(phone_id())]
    played += group.evenings.values() if group else ()
    lists = {between: name for name, between in LISTS.items()}
    for each in played:
        if each.game == HUNGARIAN and each.start.schedule:
            lists.setdefault(each.start.schedule.between, "own")
    books = [
        (
            f"{say.game(HUNGARIAN)} · {_(house.LISTS[name])}",
            usual.with_rulebook(_described(usual, Schedule(between))),
        )
        for between, name in lists.items()
    ]
    books += [(each.label, each.rules) for each in offers(group).values() if each.rules.rulebook]
    return page("rulebooks/editor/start.html", books=books)


@allow(ANYONE, GROUP, SCORE)
def edit() -> ResponseReturnValue:
    packed = sent().get("book") or request.args.get("book")
    if not packed and "evening" not in g:
        return _starting_points()
    described = unpack(packed) if packed else _running_book()
    book = _table()[0].with_rulebook(described).description or {}
    part, (action, _colon, target) = (
        request.args.get("part", LIST),
        sent().get("do", "").partition(":"),
    )
    if htmx:
        return page("rulebooks/editor/rule.html", rule=_rule(book, part, sent()))
    if "edit" in sent() or not action:
        return (shown_by_get() if "edit" in sent() else None) or _page(book, part, sent())
    form = _form(book, part, sent())
    try:
        return _act(book, form, action, target)
    except Refusal as refusal:
        problem = problem_with(refusal)
    at_fault = target if action == "remove" else None
    return answer_to_resend() or _page(book, part, sent(), form, problem=problem, at_fault=at_fault)


for _each in (bp, for_group, for_session):
    _each.route("/rulebook/edit", methods=["GET", "POST"])(edit)
