"""Another name for a player, or another person in their seat."""

from contextlib import suppress
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.people import Rename
from companion.evening.reports.bills import billing_of
from companion.evening.topics import Seen
from companion.groups.commands.members import RenameMember, TieSeats
from companion.groups.events import Member
from companion.groups.state import Group
from companion.rules.limits import LONGEST_NAME
from companion.rules.names import isolated, name_key
from companion.rules.refusal import Refusal
from companion.store.links import SCORE, id_from
from companion.web.common import who
from companion.web.common.current import access, current, groups
from companion.web.common.fields import Pick, Text, form_of, players
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go, page
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page, resend_key
from companion.wording import say
from companion.wording.languages import _

SAME = "same"

bp = session_blueprint("naming")


def _what_goes_with(player: str) -> str:
    evening = current()
    billing, result = billing_of(evening), say.score(evening.as_if_closed.totals[player])
    if billing.unit.currency:
        result += f" ({say.amount(billing.balances[player], billing.unit)})"
    return _(
        "Someone else would get all of %(name)s's evening, %(result)s, with its bills and "
        "payments. For a substitute from now on, use “Someone joins”.",
        name=say.name(player),
        result=result,
    )


def _hand_on(
    player: str, name: str, group: Group | None, member: Member | None, then: str = "seating.people"
) -> ResponseReturnValue:
    """Give a seat to another person. The tie is stored first, and counts once the seat has them."""
    key = resend_key()
    name = who.name_to_seat(group, name, member) if group else name
    command = Rename(player, name, person=id_from(key)[:12])
    command.preview(current())
    if group:
        ties = TieSeats(access().log_id, {command.person or "": (name, member)})
        groups().run(groups().through(access()), key, ties, Seen())
    return done(command, then)


def _respell_guest(group: Group, player: str, name: str) -> None:
    """Rename the member too, if they are known from nothing but this seat's name."""
    session = access().log_id
    member = group.members_of(session)[player]
    is_known = group.roster.people[member].by_hand or group.plays_elsewhere(session, member)
    if not is_known and name_key(group.names[member]) == name_key(current().names[player]):
        with suppress(Refusal):  # Another member has that name.
            groups().run(
                groups().through(access()), resend_key(), RenameMember(member, name), Seen()
            )


@bp.route("/people/<player>/rename", methods=["GET", "POST"])
@allow(SCORE)
def rename(player: str) -> ResponseReturnValue:
    old = current().names[player]
    form = form_of({"name": Text(_("Name"), LONGEST_NAME, required=True, default=old)})

    def act() -> ResponseReturnValue:
        name, group = form["name"].data, groups().of_session(access())
        Rename(player, name).preview(current())
        if name_key(name) != name_key(old) and (group or current().pay_notes.get(player)):
            choices = {SAME: _("Still %(name)s, under another name", name=old)}
            if group:
                choices |= who.candidates(group, name, group.members_of(access().log_id).values())
            if (meant := who.ask(name, choices, _what_goes_with(player))) != SAME:
                return _hand_on(player, name, group, meant)
        if group:
            _respell_guest(group, player, name)
        return done(Rename(player, name), "seating.people")

    return form_page(form, act, title=_("Rename"))


@bp.route("/people/<player>/member", methods=["GET", "POST"])
@allow(SCORE)
def give_seat(player: str) -> ResponseReturnValue:
    group = groups().of_session(access()) or abort(404)
    members = group.members_of(access().log_id)
    others = {m: name for m, name in group.names.items() if m not in members.values()}
    choices = [(member, isolated(others[member])) for member in say.alphabetical(others)]
    if not choices:
        return go("seating.people", _("Every member is at this table already."))
    form: Any = form_of({"member": Pick(_("Who really sat there?"), choices, "select")})

    def act() -> ResponseReturnValue:
        member = form["member"].data
        if "confirm" in request.form:
            return _hand_on(player, others[member], group, member)
        names = group.names[members[player]], others[member]
        billing = billing_of(current())
        return page(
            "table/seat_given.html",
            title=title,
            player=player,
            names=names,
            billing=billing,
            editable=True,
        )

    title = _("Give the seat to another member")
    return form_page(
        form, act, title=title, intro=_what_goes_with(player), submit=_("Show what changes")
    )


@bp.route("/guest", methods=["GET", "POST"])
@allow(SCORE)
def swap_in() -> ResponseReturnValue:
    """Before the first round, give a seat to someone else as if it had always been theirs."""
    form: Any = form_of(
        {
            "player": Pick(_("Who is missing?"), players(current().present), "players"),
            "name": Text(_("Who plays instead?"), LONGEST_NAME, required=True),
        }
    )

    def act() -> ResponseReturnValue:
        if current().lines:
            raise Refusal("play_has_begun")
        name, group = form["name"].data, groups().of_session(access())
        Rename(form["player"].data, name).preview(current())
        seated = group.members_of(access().log_id).values() if group else ()
        member = who.ask(name, who.candidates(group, name, seated)) if group else None
        return _hand_on(form["player"].data, name, group, member, "play.screen")

    return form_page(form, act, title=_("Swap someone for a guest"))
