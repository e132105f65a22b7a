"""A rulebook's own page and file, and a group's shelf of them."""

import json
import re
from io import BytesIO

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue

from companion.groups.commands.rulebooks import DropRulebook, KeepRulebook
from companion.rules.games import game_key
from companion.rules.house import CUSTOM, HouseRules
from companion.store.links import GROUP, READ
from companion.web.common.group_routes import current_group, group_blueprint, group_done
from companion.web.common.responses import go, page
from companion.web.common.rights import ANYONE, allow
from companion.web.rulebooks.rules_page import book_page
from companion.web.rulebooks.shelf import book_asked, link_to, offers, packed
from companion.wording.languages import _
from companion.wording.rules import shelf

bp = Blueprint("rulebooks", __name__)
in_group = group_blueprint("group_rulebooks")
bp.add_app_template_global(link_to, "book_link")
bp.add_app_template_global(packed, "packed_book")
bp.add_app_template_global(shelf.source, "book_source")


@bp.route("/rulebook", methods=["GET", "POST"])
@allow(ANYONE)
def show() -> ResponseReturnValue:
    """Show a rulebook or, with none, those that this phone knows."""
    if rules := book_asked():
        return book_page(rules)
    books = [each for each in offers().values() if each.rules.rulebook]
    return page("rulebooks/shelf.html", books=books)


@bp.route("/rulebook.json", methods=["GET", "POST"])
@allow(ANYONE)
def download() -> ResponseReturnValue:
    rules = book_asked()
    if not rules:
        return go("rulebooks.show")
    text = json.dumps(rules.description, ensure_ascii=False, indent=1) + "\n"
    stem = re.sub(r"[^\w -]+", "", rules.book.name).strip() or "rulebook"
    file = BytesIO(text.encode(errors="backslashreplace"))
    return send_file(file, "application/json", as_attachment=True, download_name=f"{stem}.json")


@in_group.get("/rulebooks")
@allow(GROUP, READ)
def listed() -> ResponseReturnValue:
    kept = current_group().rulebooks
    books = {game: HouseRules(CUSTOM, rulebook=text) for game, text in kept.items()}
    return page("rulebooks/group.html", books=books)


@in_group.post("/rulebooks/keep")
@allow(GROUP)
def keep() -> ResponseReturnValue:
    rules = book_asked()
    if not rules:
        return go("group_rulebooks.listed")
    notice = _("The group keeps this rulebook.")
    return group_done(
        KeepRulebook(rules), "group_rulebooks.listed", notice, _anchor=game_key(rules)
    )


@in_group.post("/rulebooks/drop")
@allow(GROUP)
def drop() -> ResponseReturnValue:
    command = DropRulebook(request.form.get("game", ""))
    return group_done(command, "group_rulebooks.listed", _("Deleted."))
