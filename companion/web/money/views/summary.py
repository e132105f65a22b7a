"""The summary, closing and reopening, and playing again."""

from contextlib import suppress
from hashlib import sha256
from threading import Lock

from cachetools import LRUCache, cached
from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.commands.links import PlayAgain
from companion.evening.commands.settling import Close, Reopen
from companion.evening.reports.debts import winnings_of
from companion.evening.reports.story import Story, story_of
from companion.evening.state import Evening
from companion.rules.accounts.ledger import closing_shares
from companion.rules.refusal import Refusal
from companion.store.links import WATCH, Access
from companion.web.common.chart import Chart
from companion.web.common.current import access, current, evenings, groups, use
from companion.web.common.invitations import to_share
from companion.web.common.links import next_session, session_blueprint, watchers_too
from companion.web.common.responses import go, page, sent
from companion.web.common.submitting import done
from companion.web.common.today import today
from companion.web.money.debts import Owing, owing
from companion.web.serving.security import SESSIONS, spend
from companion.wording.evening import changes

MOST_MARKS = 2_000
MOST_STEPS = 4
bp = session_blueprint("summary")
bp.add_app_template_global(next_session)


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


def _mark_of(shown: Owing) -> str:
    """Of what this link shows and no more, so a watcher can't tell when else the group plays."""
    group = shown.group and (shown.group.name, shown.names, shown.is_on_tab)
    return sha256(repr((shown.debts, shown.mine(), shown.pay_notes, group)).encode()).hexdigest()[
        :12
    ]


@cached(LRUCache(MOST_MARKS), lock=Lock())
def _mark_as_of(link: Access, version: int, group_fingerprint: str | None) -> str:
    return _mark_of(owing())


@bp.get("/summary/changed")
@watchers_too
def changed() -> ResponseReturnValue:
    """Polled, since the session's own version doesn't move with its group's tab."""
    link = access()
    mark = _mark_as_of(
        link, current().version, link.group_id and groups().fingerprint(link.group_id)
    )
    if mark == request.args.get("held"):
        return "", 204
    return mark, {"Content-Type": "text/plain"}


@bp.get("/summary")
@watchers_too
def show() -> ResponseReturnValue:
    evening, link = current(), access()
    story, shown = story_of(evening), owing()
    watching = evenings().links(link.log_id)[WATCH] if link.can_score else link.token
    return page(
        "money/summary.html",
        story=story,
        podium=_on_podium(evening),
        chart=_chart(evening, story) if evening.numbers else None,
        debts=shown.debts,
        mine=shown.mine(),
        pay_notes=shown.pay_notes,
        owing_mark=_mark_of(shown),
        rounding=_rounding(evening, dict(winnings_of(evening).balances)),
        shares={share.payee: share.chips for share in closing_shares(evening.standing)},
        group=shown.group and (groups().token_of(link), shown.group),
        mid_round=_is_in_mid_round(evening),
        on_tab=shown.is_on_tab,
        watch_url=to_share(url_for("summary.show", token=watching)),
    )


@bp.route("/close", methods=["GET", "POST"])
def close() -> ResponseReturnValue:
    if request.method != "POST" and not sent():
        return go("summary.show")
    return done(Close(), "summary.show")


@bp.post("/reopen")
def reopen() -> ResponseReturnValue:
    return done(Reopen(), "play.screen", changes.done)


@bp.post("/again")
def again() -> ResponseReturnValue:
    if not next_session().exists:
        spend(SESSIONS)
        group = groups().of_session(access())
        labels = group.labels_in(access().log_id) if group else {}
        evenings().play_again(access(), PlayAgain(today(), labels))
        use(evenings().open(access().token)[1])
    return redirect(next_url() or url_for("summary.show"), 303)
