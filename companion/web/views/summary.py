"""The summary, closing and reopening, and playing again."""

from flask import url_for
from flask.typing import ResponseReturnValue

from companion.evening.commands.settling import Close, Reopen
from companion.evening.debts import debts_of
from companion.evening.fold import stamped
from companion.evening.outline import Outline
from companion.evening.state import Evening
from companion.evening.story import Story, story_of
from companion.rules.accounts.ledger import closing_shares
from companion.store.links import WATCH, id_from
from companion.web.answers import go, page
from companion.web.chart import Chart
from companion.web.current import access, current, evenings, groups
from companion.web.forms.setup import started_again
from companion.web.links import session_blueprint, watchers_too
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.web.submitting import done, resend_key
from companion.web.views.sharing import to_share

bp = session_blueprint("summary")


def _chart(evening: Evening, story: Story) -> Chart:
    # An adjustment shows with the round after it, and the close with the last.
    standings = [line.after for _, _, line in evening.rounds()]
    pots = [0, *(standing.pot for standing in standings)]
    standings[-1] = evening.final
    by_chips = evening.rules.has_pot
    totals = {
        player: [0, *((each.balances if by_chips else each.points)[player] for each in standings)]
        for player in evening.names
    }
    wins = [
        (evening.numbers[pot.entry_id], pot.amount, pot.players[0] if len(pot.players) == 1 else "")
        for pot in story.pots
    ]
    return Chart(totals, pots, wins)


def _rounding(evening: Evening, coins: dict[str, int]) -> list[tuple[str, object, int]]:
    """The players whose balance is no whole number of coins: its exact worth, and as rounded."""
    rate = evening.rate
    if rate is None:
        return []
    exact = {p: chips * rate.chip for p, chips in evening.as_if_closed.balances.items()}
    return [(p, exact[p], coins[p]) for p in exact if exact[p] != rate.unit.from_coins(coins[p])]


@bp.get("/summary")
@watchers_too
def show() -> ResponseReturnValue:
    evening, link = current(), access()
    story, debts = story_of(evening), debts_of(evening)
    group = groups().of_session(link) if link.can_score else None
    watching = evenings().links(link.log_id)[WATCH] if link.can_score else link.token
    return page(
        "sheet/summary.html",
        story=story,
        chart=_chart(evening, story) if evening.numbers else None,
        debts=debts,
        rounding=_rounding(evening, dict(debts.balances)),
        shares={share.payee: share.chips for share in closing_shares(evening.standing)},
        group=group,
        on_tab=bool(group and group[1].paid_on_tab_since(Outline.of(evening))),
        watch_url=to_share(url_for("summary.show", token=watching)),
    )


@bp.post("/close")
def close() -> ResponseReturnValue:
    return done(Close(), "summary.show")


@bp.post("/reopen")
def reopen() -> ResponseReturnValue:
    return done(Reopen(), "play.screen")


@bp.post("/again")
def again() -> ResponseReturnValue:
    spend(SESSIONS)
    history, key = stamped([started_again(current())]), id_from(phone_id(), resend_key())
    return go("play.screen", token=evenings().create(history, access().group_id, key))
