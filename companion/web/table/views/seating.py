"""The people at the table: joining, leaving, swapping seats, names and phones."""

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Command
from companion.evening.commands.people import Join, Leave, Rename, SwapResults, SwapSeats
from companion.rules.accounts.ledger import closing_shares
from companion.rules.limits import LONGEST_NAME
from companion.rules.table.seating import CHAIRS
from companion.web.common.current import access, current, evenings, groups
from companion.web.common.fields import Pick, Text, form_of, players, require
from companion.web.common.links import SAMPLE, session_blueprint, watchers_too
from companion.web.common.responses import go, page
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
@watchers_too
def menu() -> ResponseReturnValue:
    return page("table/table.html")


@bp.post("/me")
@watchers_too
def identify() -> ResponseReturnValue:
    """Say whose phone this is. The session does not change."""
    form = form_of({"player": Pick(_("Player"), players(current().names), required=False)})
    require(form)
    if access().token != SAMPLE:
        evenings().identify(access().token, phone_id(), form["player"].data or None)
    return go("summary.show" if request.args.get("then") == "summary" else "play.screen")


@bp.get("/people")
def people() -> ResponseReturnValue:
    return page("table/people.html")


@bp.route("/people/join", methods=["GET", "POST"])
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
        command = Join(form["name"].data, replaced or None, form.data.get("after"))
        return _reseated(command, *(_parting_words(replaced) if replaced else ()))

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
def leave(player: str) -> ResponseReturnValue:
    said = " ".join(_parting_words(player))

    def act() -> ResponseReturnValue:
        return _reseated(Leave(player), said)

    title = _("%(name)s leaves", name=say.name(player))
    return form_page(form_of({}), act, title=title, intro=said, submit=title)


@bp.route("/people/<player>/swap", methods=["GET", "POST"])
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


@bp.route("/people/<player>/rename", methods=["GET", "POST"])
def rename(player: str) -> ResponseReturnValue:
    form = form_of(
        {"name": Text(_("Name"), LONGEST_NAME, required=True, default=current().names[player])}
    )

    def act() -> ResponseReturnValue:
        groups().store_links(access())
        return done(Rename(player, form["name"].data), "seating.people")

    return form_page(form, act, title=_("Rename"))
