"""A group: its sessions, standings, members and tab, and a session's way in and out of one."""

from decimal import Decimal
from itertools import accumulate
from typing import cast

from flask import abort, g, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Repeated
from companion.groups.commands import (
    GroupCommand,
    MarkPaidOnTab,
    Merge,
    RenameGroup,
    UnmarkPaidOnTab,
    Unmerge,
)
from companion.groups.state import Group
from companion.rules.house import OPTIONS, Game
from companion.rules.refusal import Refusal
from companion.store.links import GROUP, Access
from companion.web.answers import go, page
from companion.web.chart import Chart
from companion.web.current import access, evenings, groups
from companion.web.forms.fields import Pick, Text, form_of
from companion.web.forms.payments import payment_page
from companion.web.forms.setup import LONGEST_TITLE, start_form
from companion.web.links import linked_blueprint, session_blueprint
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.web.submitting import ask_again, form_page, resend_key, seen
from companion.web.views.home import start_page
from companion.web.views.sharing import invitation, new_link
from companion.wording import basics
from companion.wording.basics import say_refusal, speak_of
from companion.wording.languages import _


def _open_group(token: str) -> Access:
    link, g.group = groups().open(token, phone_id())
    speak_of(_group().names)
    return link


def _group() -> Group:
    return cast(Group, g.group)


def _done(command: GroupCommand) -> ResponseReturnValue:
    groups().run(access(), resend_key(), command, seen())
    return go("groups.show")


bp = linked_blueprint("groups", "/g", _open_group)
membership = session_blueprint("membership")


def _league(group: Group, game: Game, year: int | None) -> dict[str, object] | None:
    evenings = list(group.counted(game, year).values())
    if not evenings:
        return None
    standings = group.standings(evenings)
    won = [{m: results.chips for m, results in group.standings([each])} for each in evenings]
    totals = {
        m: list(accumulate((each.get(m, 0) for each in won), initial=0)) for m, _ in standings
    }
    return {"game": game, "standings": standings, "chart": Chart(totals)}


@bp.get("")
def show() -> ResponseReturnValue:
    group, year = _group(), request.args.get("year", type=int)
    return page(
        "group/group.html",
        leagues=list(filter(None, (_league(group, game, year) for game in OPTIONS))),
        years=sorted(
            {evening.started_at.year for evening in group.counted().values()}, reverse=True
        ),
        year=year,
    )


@bp.route("/new", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    group = _group()
    latest = next(reversed(list(group.evenings.values())), None)
    names = (
        [group.proper_name(latest.names[player]) for player in latest.present] if latest else None
    )
    return start_page(start_form(latest, names), access())


@bp.get("/member")
def member() -> ResponseReturnValue:
    group, key = _group(), request.args.get("who", "")
    if key not in group.names:
        abort(404)
    played = [
        (token, evening, player)
        for token, evening in reversed(list(group.evenings.items()))
        for player, each in group.members_of(evening).items()
        if each == key
    ]
    by_game = {
        game: dict(group.standings(group.counted(game).values())).get(key) for game in OPTIONS
    }
    return page("group/member.html", member=key, played=played, by_game=by_game)


@bp.route("/merge", methods=["GET", "POST"])
def merge() -> ResponseReturnValue:
    members = list(_group().names.items())
    form = form_of(
        {
            "spelling": Pick(_("This spelling"), members, "select"),
            "into": Pick(_("Is the same person as"), members, "select"),
        }
    )

    def act() -> ResponseReturnValue:
        return _done(Merge(form["spelling"].data, form["into"].data))

    intro = _("Their standings and their tab are added together. This can be undone.")
    return form_page(form, act, title=_("Merge two spellings"), intro=intro)


@bp.post("/unmerge")
def unmerge() -> ResponseReturnValue:
    return _done(Unmerge(request.form.get("spelling", "")))


@bp.route("/pay", methods=["GET", "POST"])
def pay() -> ResponseReturnValue:
    account = request.args.get("account", "")

    def mark(payer: str, payee: str, amount: Decimal) -> ResponseReturnValue:
        try:
            return _done(MarkPaidOnTab(account, payer, payee, amount))
        except Repeated:
            unit = _group().tab[account].unit
            paid = basics.amount(unit.to_coins(amount), unit)
            return ask_again(f"{basics.name(payer)} → {basics.name(payee)}: {paid}")

    return payment_page(_group().tab.get(account) or abort(404), mark)


@bp.post("/unpay")
def unpay() -> ResponseReturnValue:
    return _done(UnmarkPaidOnTab(request.form.get("payment", "")))


@bp.route("/rename", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    form = form_of({"name": Text(_("Name"), LONGEST_TITLE, required=True, default=_group().name)})
    return form_page(form, lambda: _done(RenameGroup(form["name"].data)), title=_("Rename"))


@bp.get("/invite")
def invite() -> ResponseReturnValue:
    return page("group/invite.html", link=invitation(url_for("groups.show")))


@bp.post("/invite")
def ask_to_replace_link() -> ResponseReturnValue:
    """For a page that an earlier release drew."""
    return go("groups.replace_link")


@bp.route("/replace-link", methods=["GET", "POST"])
def replace_link() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        return new_link(GROUP, groups().replace_link(access(), resend_key(), phone_id()))

    title = _("Replace the group's link")
    intro = _("The old link stops working on every phone.")
    intro += " " + _("The scoring link of any session in the group still leads to the new one.")
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)


@bp.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        evenings().delete(access())
        return go("home.start", _("Deleted."))

    intro = _(
        "The group, its tab and the payments marked on the tab go for good. Its sessions stay at "
        "their own links, where what was paid through the tab will show as unpaid. Backups made "
        "earlier keep their copy."
    )
    title = _("Delete this group")
    return form_page(
        form_of({}), act, title=title, intro=intro, submit=_("Delete for good"), danger=True
    )


def _in_a_group(token: str) -> ResponseReturnValue:
    notice = say_refusal(Refusal("in_a_group")) if request.method == "POST" else None
    return go("groups.show", notice, token=token)


@membership.route("/group", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    if joined := groups().of_session(access()):
        return _in_a_group(joined[0])
    known = groups().opened_by(phone_id())
    choices = [("", _("A new group")), *known]
    form = form_of(
        {
            "known": Pick(_("Group"), choices, "list"),
            "name": Text(_("Name of the new group"), LONGEST_TITLE),
            "link": Text(_("Or paste a group's link")),
        }
    )

    def act() -> ResponseReturnValue:
        if form["name"].data:
            spend(SESSIONS)
        try:
            token = groups().join(access(), *(form[key].data for key in ("name", "known", "link")))
        except Refusal:
            if joined := groups().of_session(evenings().open(access().token)[0]):
                return _in_a_group(joined[0])
            raise
        return go("groups.show", token=token)

    intro = _(
        "A group keeps standings and a tab across evenings. This session's scoring link will lead "
        "to the group, and so to scoring in all its sessions. The watching link reveals nothing of"
        " it."
    )
    return form_page(form, act, title=_("Add to a group"), intro=intro)


@membership.route("/group/leave", methods=["GET", "POST"])
def leave() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        groups().release(access())
        return go("seating.menu")

    title = _("Take out of the group")
    intro = _(
        "Its debts and its own payments leave the group's tab. Payments marked on the tab "
        "stay, so any that covered this session will show as owed back."
    )
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)
