"""Looking back: the sheet, each round explained and replayed, statements, history and rules."""

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening import story
from companion.evening.claims import saved_claim
from companion.evening.events import Ruled
from companion.rules.accounts.ledger import closing_shares
from companion.rules.cards import DECK, PASS
from companion.rules.contracts.catalog import CONTRACTS
from companion.rules.judge import follow_plays
from companion.rules.referee.infractions import known_hands
from companion.web.answers import page
from companion.web.current import current
from companion.web.links import round_in, session_blueprint, watchers_too
from companion.web.views.home import rules_page
from companion.wording import contracts

bp = session_blueprint("sheet")


@bp.get("/sheet")
@watchers_too
def rounds() -> ResponseReturnValue:
    evening = current()
    challenged = {challenge.id for challenge in evening.open_challenges()}
    shares = {share.payee: share.chips for share in closing_shares(evening.standing)}
    return page(
        "sheet/sheet.html",
        # What was undone at once stays in the history alone.
        rows=[(i, evening.lines.get(i)) for i in evening.order if not evening.slots[i].undone],
        titles={key: contracts.title(key) for key in CONTRACTS[evening.game]},
        challenged=challenged,
        shares=shares if evening.closed else {},
    )


@bp.get("/rounds/<entry>")
@watchers_too
def explained(entry: str) -> ResponseReturnValue:
    evening = current()
    slot, line = evening.slots[entry], evening.lines.get(entry)
    events = (logged.event for logged in slot.history)
    ruled = {each.infraction.play for each in events if isinstance(each, Ruled) and each.infraction}
    return page(
        "sheet/round.html",
        slot=slot,
        line=line,
        sources=evening.pot_sources(entry),
        ruled=ruled,
        claim=line and saved_claim(evening, entry),
    )


@bp.get("/rounds/<entry>/replay")
@watchers_too
def replay(entry: str) -> ResponseReturnValue:
    evening = current()
    round_ = round_in(evening.slots[entry])
    if entry not in evening.lines or not round_.plays:
        abort(404)
    play = follow_plays(evening.context(round_, entry))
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
        hands={player: sorted(cards, key=DECK.index) for player, cards in hands.items()},
        unknown=unknown,
    )


@bp.get("/people/<player>")
@watchers_too
def statement(player: str) -> ResponseReturnValue:
    return page("sheet/statement.html", player=player, postings=story.statement(current(), player))


@bp.get("/history")
@watchers_too
def log() -> ResponseReturnValue:
    return page("sheet/history.html")


@bp.get("/rules")
@watchers_too
def rules() -> ResponseReturnValue:
    return rules_page(current().rules)
