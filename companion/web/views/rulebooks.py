"""A rulebook's own page and file, and a group's shelf of them."""

import json
import re
from io import BytesIO

from flask import Blueprint, request, send_file, url_for
from flask.typing import ResponseReturnValue

from companion.groups.commands.rulebooks import DropRulebook, KeepRulebook
from companion.rules.games import game_key
from companion.rules.house import CUSTOM, HouseRules
from companion.store.links import GROUP
from companion.web.answers import go, page
from companion.web.current import groups
from companion.web.group_routes import current_group, group_blueprint, group_done
from companion.web.links import watchers_too
from companion.web.serving.security import phone_id
from companion.web.shelf import book_asked, link_to, offers, packed
from companion.web.teaching import rules_page
from companion.web.views.sharing import to_share
from companion.wording.languages import _
from companion.wording.rules import shelf

bp = Blueprint("rulebooks", __name__)
in_group = group_blueprint("group_rulebooks")
bp.add_app_template_global(link_to, "book_link")
bp.add_app_template_global(packed, "packed_book")
bp.add_app_template_global(shelf.source, "book_source")


def book_page(rules: HouseRules) -> ResponseReturnValue:
    link = link_to(rules)
    return rules_page(
        rules,
        "rulebook/book.html",
        link=link and to_share(url_for("rulebooks.show", book=link)),
        groups=[(t, name) for t, role, name in groups().opened_by(phone_id()) if role == GROUP],
    )


@bp.route("/rulebook", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    """With no book, it lists those that this phone knows."""
    if rules := book_asked():
        return book_page(rules)
    books = [each for each in offers().values() if each.rules.rulebook]
    return page("rulebook/shelf.html", books=books)


@bp.route("/rulebook.json", methods=["GET", "POST"])
def download() -> ResponseReturnValue:
    rules = book_asked()
    if not rules:
        return go("rulebooks.show")
    text = json.dumps(rules.description, ensure_ascii=False, indent=1) + "\n"
    stem = re.sub(r"[^\w -]+", "", rules.book.name).strip() or "rulebook"
    file = BytesIO(text.encode(errors="backslashreplace"))
    return send_file(file, "application/json", as_attachment=True, download_name=f"{stem}.json")


@in_group.get("/rulebooks")
@watchers_too
def listed() -> ResponseReturnValue:
    kept = current_group().rulebooks
    books = {game: HouseRules(CUSTOM, rulebook=text) for game, text in kept.items()}
    return page("rulebook/group.html", books=books)


@in_group.post("/rulebooks/keep")
def keep() -> ResponseReturnValue:
    rules = book_asked()
    if not rules:
        return go("group_rulebooks.listed")
    notice = _("The group keeps this rulebook.")
    return group_done(
        KeepRulebook(rules), "group_rulebooks.listed", notice, _anchor=game_key(rules)
    )


@in_group.post("/rulebooks/drop")
def drop() -> ResponseReturnValue:
    command = DropRulebook(request.form.get("game", ""))
    return group_done(command, "group_rulebooks.listed", _("Deleted."))
