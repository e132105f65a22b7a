"""The people at the table: joining, leaving, swapping seats, names and phones."""

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.commands.people import Join, Leave, Rename, SwapSeats
from companion.rules.accounts.ledger import closing_shares
from companion.rules.limits import LONGEST_NAME
from companion.web.answers import go, page
from companion.web.current import access, current, evenings
from companion.web.forms.fields import Pick, Text, form_of, players, require
from companion.web.links import SAMPLE, session_blueprint, watchers_too
from companion.web.serving.security import phone_id
from companion.web.submitting import done, form_page
from companion.wording import basics
from companion.wording.languages import _

bp = session_blueprint("seating")


@bp.get("/table")
@watchers_too
def menu() -> ResponseReturnValue:
    return page("table/table.html")


@bp.post("/me")
@watchers_too
def identify() -> ResponseReturnValue:
    """This changes the phone, not the session."""
    form = form_of({"player": Pick(_("Player"), players(current().names), required=False)})
    require(form)
    if access().token != SAMPLE:
        evenings().identify(access().token, phone_id(), form["player"].data or None)
    return go("play.screen")


@bp.get("/people")
def people() -> ResponseReturnValue:
    return page("table/people.html")


@bp.route("/people/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    present = players(current().seating.people, full=True)
    places = [("", _("Nobody")), *present]
    form = form_of(
        {
            "name": Text(
                _("Name"),
                LONGEST_NAME,
                required=True,
                default=current().names.get(request.args.get("back", "")),
            ),
            "replaces": Pick(_("Takes the place of"), places, "select"),
        }
    )

    def act() -> ResponseReturnValue:
        replaced = form["replaces"].data
        notice = " ".join(_parting_words(replaced)) if replaced else None
        return done(Join(form["name"].data, replaced or None), "seating.people", notice)

    intro = _(
        "With more than four people, everyone sits out in turn. A newcomer comes in after the next"
        " round."
    )
    return form_page(form, act, title=_("Someone joins"), intro=intro)


def _parting_words(player: str) -> list[str]:
    standing, name = current().standing, basics.name(player)
    balance = standing.balances[player]
    amount = basics.chips(abs(balance))
    if rate := current().rate:
        amount += f" ({basics.money(abs(balance) * rate.chip, rate.currency)})"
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
        return done(Leave(player), "seating.people", said)

    title = _("%(name)s leaves", name=basics.name(player))
    return form_page(form_of({}), act, title=title, intro=said, submit=title)


@bp.route("/people/<player>/swap", methods=["GET", "POST"])
def swap(player: str) -> ResponseReturnValue:
    others = players((each for each in current().seating.people if each != player), full=True)
    form = form_of({"other": Pick(_("Swaps places with"), others, "list")})

    def act() -> ResponseReturnValue:
        return done(SwapSeats(player, form["other"].data), "seating.people")

    return form_page(form, act, title=basics.name(player))


@bp.route("/people/<player>/rename", methods=["GET", "POST"])
def rename(player: str) -> ResponseReturnValue:
    form = form_of(
        {"name": Text(_("Name"), LONGEST_NAME, required=True, default=basics.name(player))}
    )

    def act() -> ResponseReturnValue:
        return done(Rename(player, form["name"].data), "seating.people")

    return form_page(form, act, title=_("Rename"))
