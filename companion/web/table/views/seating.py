"""The people at the table: joining, leaving, swapping seats, and phones."""

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Command
from companion.evening.commands.people import (
    Join,
    Leave,
    SwapResults,
    SwapSeats,
    player_called,
)
from companion.groups.commands.members import check_room
from companion.rules.accounts.ledger import closing_shares
from companion.rules.limits import LONGEST_NAME
from companion.rules.names import are_alike, check_new_name, numbered
from companion.rules.table.seating import CHAIRS
from companion.store.links import SCORE, WATCH
from companion.web.common import who
from companion.web.common.current import access, current, evenings, groups
from companion.web.common.fields import Pick, Text, form_of, players, require
from companion.web.common.links import SAMPLE, session_blueprint
from companion.web.common.responses import go, page
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page, previewed
from companion.web.serving.security import phone_id
from companion.wording import say
from companion.wording.evening import changes
from companion.wording.languages import _

bp = session_blueprint("seating")


def _reseated(command: Command, *said: str) -> ResponseReturnValue:
    return done(
        command, "seating.people", lambda change: " ".join([*said, changes.who_deals(change.after)])
    )


@bp.get("/table")
@allow(SCORE, WATCH)
def menu() -> ResponseReturnValue:
    return page("table/table.html")


@bp.get("/more")
@allow(SCORE, WATCH)
def more() -> ResponseReturnValue:
    return page("table/more.html")


@bp.post("/me")
@allow(SCORE, WATCH)
def identify() -> ResponseReturnValue:
    """Say whose phone this is. The session does not change."""
    form = form_of({"player": Pick(_("Player"), players(current().names), required=False)})
    require(form)
    if access().token != SAMPLE:
        evenings().identify(access().token, phone_id(), form["player"].data or None)
    return go("play.screen")


@bp.get("/people")
@allow(SCORE)
def people() -> ResponseReturnValue:
    return page("table/people.html")


def _newcomers_name(typed: str) -> str:
    """The name to join under, once it is clear whether this is someone known."""
    evening, group = current(), groups().of_session(access())
    check_new_name(typed, ())
    if player_called(evening, typed) in evening.seating.people:
        return typed  # The command says that they are there already.
    gone = {p: name for p, name in evening.names.items() if p not in evening.seating.people}
    choices = {
        player: _("%(name)s, who left, with their result so far", name=name)
        for player, name in gone.items()
        if are_alike(name, typed)
    }
    if group:
        choices |= who.candidates(group, typed, group.members_of(access().log_id).values())
    meant = who.ask(typed, choices)
    if meant and meant in gone:
        return gone[meant]
    if not group:
        return numbered(typed, evening.names.values())
    check_room(group, meant is None)
    return who.name_to_seat(group, typed, meant, evening.names.values())


@bp.route("/people/join", methods=["GET", "POST"])
@allow(SCORE)
def join() -> ResponseReturnValue:
    evening = current()
    seating, coming_back = evening.seating, evening.names.get(request.args.get("back", ""))
    places = [("", _("Nobody")), *players(seating.people, full=True)]
    fields = {
        "name": Text(_("Name"), LONGEST_NAME, required=True, default=coming_back),
        "after": Pick(
            _("Plays after"), players(seating.chairs), "players", default=seating.chairs[-1]
        ),
        "replaces": Pick(_("Takes the place of"), places, "select"),
    }
    if len(seating.chairs) == CHAIRS:
        del fields["after"]
    form = form_of(fields)

    def act() -> ResponseReturnValue:
        replaced = form["replaces"].data
        name = form["name"].data
        name = name if name == coming_back else _newcomers_name(name)
        command = Join(name, replaced or None, form.data.get("after"))
        answer = _reseated(command, *(_parting_words(replaced) if replaced else ()))
        groups().of_session(access())  # Which ties the new seat.
        return answer

    intro = _(
        "With more than four people, everyone sits out in turn. A newcomer comes in after the next"
        " round."
    )
    return form_page(form, act, title=_("Someone joins"), intro=intro)


def _parting_words(player: str) -> list[str]:
    standing, name = current().standing, say.name(player)
    if current().points_only:
        return [f"{name}: {say.points(standing.points[player])}."]
    balance = standing.balances[player]
    amount = say.chips(abs(balance))
    if rate := current().rate:
        amount += f" ({say.money(abs(balance) * rate.chip, rate.currency)})"
    if balance > 0:
        said = [_("%(name)s is owed %(amount)s.", name=name, amount=amount)]
    elif balance < 0:
        said = [_("%(name)s owes %(amount)s.", name=name, amount=amount)]
    else:
        said = [_("%(name)s owes nothing and is owed nothing.", name=name)]
    share = sum(each.chips for each in closing_shares(standing) if each.payee == player)
    if share:
        said.append(
            _(
                "The pot holds %(pot)s. If you close now, this player gets %(share)s of it. "
                "Once another round is played, that share is given up.",
                pot=standing.pot,
                share=share,
            )
        )
    return said


@bp.route("/people/<player>/leave", methods=["GET", "POST"])
@allow(SCORE)
def leave(player: str) -> ResponseReturnValue:
    said = " ".join(_parting_words(player))

    def act() -> ResponseReturnValue:
        return _reseated(Leave(player), said)

    title = _("%(name)s leaves", name=say.name(player))
    return form_page(form_of({}), act, title=title, intro=said, submit=title)


@bp.route("/people/<player>/swap", methods=["GET", "POST"])
@allow(SCORE)
def swap(player: str) -> ResponseReturnValue:
    evening = current()
    rounds = [
        (i, _("From round %(number)s on", number=n)) for i, n in reversed(evening.numbers.items())
    ]
    can_move = player in evening.seating.people and not evening.closed
    times = [("", _("From the next round to be saved"))] * can_move + rounds
    if not times:
        abort(404)
    others = players((each for each in evening.names if each != player), full=True)
    form = form_of(
        {
            "other": Pick(_("Swaps places with"), others, "list"),
            "since": Pick(_("Applies"), times, "select", default=times[0][0]),
        }
    )
    title = _("Swap: %(name)s", name=say.name(player))

    def act() -> ResponseReturnValue:
        other, since = form["other"].data, form["since"].data
        if since:
            return previewed(SwapResults(player, other, since), title, editable=True)
        return _reseated(SwapSeats(player, other))

    intro = _(
        "From the next round, the two only change chairs. If they were entered the wrong way "
        "round, pick the round where that began: from there on, their results change places too."
    )
    return form_page(form, act, title=title, intro=intro)
