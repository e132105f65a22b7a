"""The people at the table: joining, leaving, swapping seats, names, phones and stacks."""

from collections.abc import Callable, Sequence
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.events import Bought, Event, Named, Reseated
from companion.evening.state import Evening
from companion.rules.accounts.ledger import closing_shares
from companion.rules.limits import LARGEST_NUMBER, LONGEST_NAME
from companion.rules.names import name_key
from companion.rules.refusal import Refusal
from companion.rules.table.seating import CHAIRS
from companion.web.context import (
    SAMPLE,
    access,
    check_unchanged,
    commit,
    current,
    form_page,
    go,
    page,
    session_blueprint,
    sessions,
    store,
    watchers_too,
)
from companion.web.forms.fields import Pick, Text, Whole, form_of, players, require
from companion.web.serving.security import phone_id
from companion.wording import basics
from companion.wording.languages import _

bp = session_blueprint("seating")


def _reseat(
    decide: Callable[[Evening], Sequence[Event]], notice: str | None = None
) -> ResponseReturnValue:
    def checked(evening: Evening) -> Sequence[Event]:
        check_unchanged(evening.seated_at)
        return decide(evening)

    commit(checked)
    return go("seating.people", notice)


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
        sessions().identify(access().token, phone_id(), form["player"].data or None)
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

    def decide(evening: Evening) -> Sequence[Event]:
        name, replaced, seated = form["name"].data, form["replaces"].data, evening.seating.people
        away = (
            p
            for p in evening.names
            if p not in seated and name_key(evening.names[p]) == name_key(name)
        )
        unused = (f"p{n}" for n in range(1, len(evening.names) + 2) if f"p{n}" not in evening.names)
        player = next(away, None) or next(unused)
        named = [] if player in evening.names else [Named(player=player, name=name)]
        if replaced:
            return [*named, Reseated(people=tuple(player if p == replaced else p for p in seated))]
        return [*named, Reseated(people=(*seated[:CHAIRS], player, *seated[CHAIRS:]))]

    def act() -> ResponseReturnValue:
        replaced = form["replaces"].data
        return _reseat(decide, " ".join(_parting_words(replaced)) if replaced else None)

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

    def decide(evening: Evening) -> Sequence[Event]:
        seating = evening.seating
        staying = [each for each in seating.people if each != player]
        if player in seating.chairs and seating.bench:  # The next in takes that very chair.
            staying.remove(seating.bench[0])
            staying.insert(seating.chairs.index(player), seating.bench[0])
        if evening.rules.in_points and len(staying) < CHAIRS:
            raise Refusal("needs_four")
        return [Reseated(people=tuple(staying))]

    title = _("%(name)s leaves", name=basics.name(player))
    return form_page(
        form_of({}), lambda: _reseat(decide, said), title=title, intro=said, submit=title
    )


@bp.route("/people/<player>/swap", methods=["GET", "POST"])
def swap(player: str) -> ResponseReturnValue:
    others = players((each for each in current().seating.people if each != player), full=True)
    form = form_of({"other": Pick(_("Swaps places with"), others, "list")})

    def decide(evening: Evening) -> Sequence[Event]:
        swapped = {player: form["other"].data, form["other"].data: player}
        return [Reseated(people=tuple(swapped.get(each, each) for each in evening.seating.people))]

    return form_page(form, lambda: _reseat(decide), title=basics.name(player))


@bp.route("/people/<player>/rename", methods=["GET", "POST"])
def rename(player: str) -> ResponseReturnValue:
    form = form_of(
        {"name": Text(_("Name"), LONGEST_NAME, required=True, default=basics.name(player))}
    )

    def act() -> ResponseReturnValue:
        store(Named(player=player, name=form["name"].data))
        return go("seating.people")

    return form_page(form, act, title=_("Rename"))


@bp.route("/chips", methods=["GET", "POST"])
def buy_chips() -> ResponseReturnValue:
    evening = current()
    stack = evening.start.stack or abort(404)
    poorest = min(evening.seating.people, key=lambda player: evening.chips_held(player) or 0)
    form: Any = form_of(
        {
            "player": Pick(
                _("Player"),
                players(evening.seating.people),
                "players",
                default=request.args.get("who", poorest),
            ),
            "chips": Whole(_("Chips"), -LARGEST_NUMBER, required=True, default=stack),
        }
    )

    def act() -> ResponseReturnValue:
        store(Bought(player=form["player"].data, chips=form["chips"].number))
        return go("play.screen")

    intro = _("This changes what a player holds, and no score. A minus sign hands chips back.")
    return form_page(form, act, title=_("Buy more chips"), intro=intro)
