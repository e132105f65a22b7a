"""The summary, closing and reopening, and playing again."""

from contextlib import suppress

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.commands.links import PlayAgain
from companion.evening.commands.settling import Close, Reopen
from companion.evening.reports.bills import billing_of
from companion.evening.reports.story import Story, story_of
from companion.evening.state import Evening
from companion.rules.accounts.ledger import closing_shares
from companion.rules.refusal import Refusal
from companion.store.links import SCORE, WATCH, id_from
from companion.store.payments import Bills
from companion.web.common.chart import Chart
from companion.web.common.current import access, current, evenings, groups, payments, use
from companion.web.common.invitations import to_share
from companion.web.common.links import next_session, session_blueprint
from companion.web.common.news import gone, news, no_news, stamps_of
from companion.web.common.responses import go, page, sent
from companion.web.common.rights import allow
from companion.web.common.submitting import done
from companion.web.common.today import today
from companion.web.money.paying import visible
from companion.web.serving.security import SESSIONS, spend
from companion.web.start.dealing_again import in_a_group
from companion.wording.evening import changes

MOST_STEPS = 4
bp = session_blueprint("summary")
bp.add_app_template_global(next_session)
asking = Blueprint("summary_news", __name__)


@bp.app_template_global()
def next_url() -> str | None:
    return next_session().url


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


def _on_podium(evening: Evening) -> list[str]:
    """A table of four, or else the first three places. A tie stands there whole, or not at all."""
    ranking = evening.final.ranking() if evening.closed and evening.numbers else []
    lowest = MOST_STEPS if len(ranking) <= MOST_STEPS else 3
    tops = (
        [player for place, player in ranking if place <= last] for last in range(lowest, -1, -1)
    )
    return next(top for top in tops if len(top) <= MOST_STEPS)


def _rounding(evening: Evening, coins: dict[str, int]) -> list[tuple[str, object, int]]:
    """The players whose balance is no whole number of coins: its exact worth, and as rounded."""
    rate = evening.rate
    if rate is None:
        return []
    exact = {p: chips * rate.chip for p, chips in evening.as_if_closed.balances.items()}
    return [(p, exact[p], coins[p]) for p in exact if exact[p] != rate.unit.from_coins(coins[p])]


def _is_in_mid_round(evening: Evening) -> bool:
    with suppress(Refusal):
        return bool(evening.drafts and Close().preview(evening).losses)
    return False


def _fingerprint(bills: Bills) -> str:
    """A digest of the bills as this link shows them, and of nothing else about the group."""
    own = [(bill.players, bill.payment.amount, bill.unpaid, bill.open) for bill in bills.bills]
    accounts = {player: (bool(x), visible(x).details()) for player, x in bills.accounts.items()}
    group = bills.group if access().can_score else None
    others = group and (group.name, group.names, bills.from_other_evenings())
    return id_from(own, accounts, others)[:12]


@asking.get("/s/<token>/summary/version")
@allow(SCORE, WATCH)
def summary_news(token: str) -> ResponseReturnValue:
    """As the session's news, and also for `debts`, which its group can change."""
    if not (stamps := stamps_of(token, with_group=True)):
        return gone(token)
    g.access, evening = evenings().open(token)
    use(evening)
    is_later = evening.version > request.args.get("held", 0, type=int)
    if is_later or _fingerprint(payments().bills(g.access, evening)) != request.args.get("debts"):
        return news(evening.version)
    return no_news(stamps)


@bp.get("/summary")
@allow(SCORE, WATCH)
def show() -> ResponseReturnValue:
    evening, link = current(), access()
    story, bills = story_of(evening), payments().bills(link, evening)
    won = dict(billing_of(evening).balances)
    watching = evenings().links(link.log_id)[WATCH] if link.can_score else link.token
    return page(
        "money/summary.html",
        story=story,
        podium=_on_podium(evening),
        chart=_chart(evening, story) if evening.numbers else None,
        bills=bills,
        fingerprint=_fingerprint(bills),
        won=won,
        rounding=_rounding(evening, won),
        shares={share.payee: share.chips for share in closing_shares(evening.standing)},
        mid_round=_is_in_mid_round(evening),
        watch_url=to_share(url_for("summary.show", token=watching)),
    )


@bp.route("/close", methods=["GET", "POST"])
@allow(SCORE)
def close() -> ResponseReturnValue:
    if request.method != "POST" and not sent():
        return go("summary.show")
    return done(Close(), "summary.show")


@bp.post("/reopen")
@allow(SCORE)
def reopen() -> ResponseReturnValue:
    return done(Reopen(), "play.screen", changes.done)


@bp.post("/again")
@allow(SCORE)
def again() -> ResponseReturnValue:
    if not next_session().exists:
        spend(SESSIONS)
        if current().closed:
            g.access = in_a_group(access(), current())
        group = groups().of_session(access())
        labels = group.labels_in(access().log_id) if group else {}
        evenings().play_again(access(), PlayAgain(today(), labels))
        groups().of_session(access())  # Which ties the new seats.
        use(evenings().open(access().token)[1])
    return redirect(next_url() or url_for("summary.show"), 303)
