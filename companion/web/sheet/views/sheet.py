"""Looking back: the sheet, each round explained and replayed, statements, history and rules."""

from collections import defaultdict
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.reports import sheet_rows, story
from companion.evening.reports.claims import saved_claim
from companion.evening.reports.evidence import (
    as_played,
    awaits_redeal,
    awaits_ruling,
    best_evidence,
    earlier_records,
    quick_check_of,
    tricks_before_result,
)
from companion.rules.accounts.ledger import closing_shares
from companion.rules.cards import PASS
from companion.rules.entries import Round
from companion.rules.judge import follow_plays
from companion.rules.referee.infractions import infractions, known_hands
from companion.store.links import SCORE, WATCH
from companion.web.common.current import current
from companion.web.common.links import round_in, session_blueprint
from companion.web.common.responses import page
from companion.web.common.rights import allow
from companion.web.referee.findings import added_findings, to_rule_on
from companion.web.rulebooks.rules_page import rules_page
from companion.wording.rules import contracts

bp = session_blueprint("sheet")


@bp.get("/sheet")
@allow(SCORE, WATCH)
def rounds() -> ResponseReturnValue:
    evening = current()
    challenged = {challenge.id for challenge in evening.open_challenges()}
    shares = {share.payee: share.chips for share in closing_shares(evening.standing)}
    rows, purchases = sheet_rows.rows(evening), defaultdict(list)
    for each in () if evening.points_only else evening.purchases:
        purchases[each.after].append(each)
    return page(
        "sheet/sheet.html",
        rows=rows,
        series=sheet_rows.series_ends(evening, rows),
        purchases=purchases,
        running="totals" in request.args,
        titles={key: contracts.title(key) for key in evening.rules.book.contracts},
        challenged=challenged,
        unruled={entry for entry in evening.numbers if awaits_ruling(evening, entry)},
        shares=shares if evening.closed else {},
    )


@bp.get("/rounds/<entry>")
@allow(SCORE, WATCH)
def explained(entry: str) -> ResponseReturnValue:
    evening = current()
    slot, line = evening.slots[entry], evening.lines.get(entry)
    values: dict[str, Any] = {"slot": slot, "line": line, "sources": evening.pot_sources(entry)}
    if isinstance(slot.entry, Round):
        proven = line.progress.infractions if line and line.progress else ()
        values |= {
            "infractions": to_rule_on(entry, slot.entry, proven),
            "checked": quick_check_of(evening, entry),
            "claim": line and saved_claim(evening, entry),
            "added": added_findings(entry),
            "begun": tricks_before_result(evening, entry),
            "earlier": earlier_records(evening, entry),
            "awaits_redeal": awaits_redeal(evening, entry),
        }
    return page("sheet/round.html", **values)


@bp.get("/rounds/<entry>/replay")
@allow(SCORE, WATCH)
def replay(entry: str) -> ResponseReturnValue:
    """The round's own cards, or by `of` those added to it or those of an earlier version."""
    evening, of = current(), request.args.get("of")
    versions = {None: round_in(evening.slots[entry]), "added": best_evidence(evening, entry)}
    versions |= {str(logged.seq): old for logged, old in earlier_records(evening, entry)}
    round_ = versions.get(of)
    if not round_ or not round_.plays:
        abort(404)
    play = follow_plays(as_played(evening, entry, round_))
    steps = play.groups()
    step = min(max(request.args.get("step", 1, type=int), 1), len(steps))
    first = sum(map(len, steps[: step - 1]))
    hands = {
        player: list(cards) for player, cards in known_hands(play, round_.unplayed or {}).items()
    }
    unknown = {player: play.held[player] - len(cards) for player, cards in hands.items()}
    for player, card in round_.plays[first:]:
        if card != PASS:
            hands[player].append(card)
    return page(
        "sheet/replay.html",
        entry=entry,
        play=play,
        steps=steps,
        step=step,
        first=first,
        of=of,
        infractions=infractions(play, round_.unplayed or {}),
        mendable=entry in evening.lines and round_ == versions["added"] and play.refereed,
        hands=hands,
        unknown=unknown,
    )


@bp.get("/people/<player>")
@allow(SCORE, WATCH)
def statement(player: str) -> ResponseReturnValue:
    return page("sheet/statement.html", player=player, postings=story.statement(current(), player))


@bp.get("/history")
@allow(SCORE, WATCH)
def log() -> ResponseReturnValue:
    return page("sheet/history.html")


@bp.get("/rules")
@allow(SCORE, WATCH)
def rules() -> ResponseReturnValue:
    return rules_page(current().rules)
