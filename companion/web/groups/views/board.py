"""A tournament's live board, its tables' codes, and where such a code leads."""

from flask import g, request, url_for
from flask.typing import ResponseReturnValue

from companion.groups.nights import seated_at
from companion.groups.tournaments import Tournament, tournament_of, tournaments
from companion.rules.refusal import Refusal
from companion.store.links import GROUP, READ, SCORE, ReplacedLink
from companion.web.common.chart import Chart
from companion.web.common.current import access, evenings, groups
from companion.web.common.group_routes import current_group, group_blueprint, open_from_session
from companion.web.common.invitations import invitation
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go, page
from companion.web.common.rights import allow
from companion.web.serving.security import phone_id
from companion.wording.languages import _

CHARTED = 8

bp = group_blueprint("board")
from_table = session_blueprint("table_board")
from_table.before_request(open_from_session)
bp.add_app_template_global(tournament_of)
bp.add_app_template_global(seated_at)


@bp.app_template_global()
def in_tournament() -> bool:
    """Whether this link leads to a board."""
    link = access()
    group = groups().of_session(link) if link.can_score and g.evening.start.in_tournament else None
    return bool(group and tournament_of(group, link.log_id))


def _asked() -> Tournament | None:
    """The one that a table belongs to, or that the address names, or else the latest."""
    if access().can_score:
        return tournament_of(current_group(), access().log_id)
    held = tournaments(current_group())
    return held.get(request.args.get("id") or next(reversed(held), ""))


def _gone() -> ResponseReturnValue:
    if access().can_score:
        return go("play.screen")
    return go("groups.show", _("This tournament has no tables any more."))


def _chart(held: Tournament) -> Chart:
    def course(member: str) -> list[int]:
        results = [each.results.get(member, 0) for each in held.sittings]
        return [round(sum(results[:count])) for count in range(len(results) + 1)]

    return Chart({member: course(member) for _place, member in held.ranking[:CHARTED]})


@bp.get("/tournament")
@from_table.get("/tournament")
@allow(GROUP, READ, SCORE)
def board() -> ResponseReturnValue:
    if not (held := _asked()):
        return _gone()
    link, group = access(), current_group()
    me = group.members_of(link.log_id).get(link.player or "") if link.can_score else None
    reading = evenings().links(link.log_id).get(READ) if link.role == GROUP else None
    chart = _chart(held) if held.is_final else None
    return page("groups/board.html", held=held, me=me, chart=chart, reading=reading)


@from_table.get("/now")
@allow(SCORE)
def now() -> ResponseReturnValue:
    """Go to this table's latest sitting. This is what its printed code holds."""
    held, own = _asked(), access().log_id
    latest = held.at_table(held.number_of(own))[-1] if held else own
    try:
        token = access().token if latest == own else evenings().scoring_link(latest, phone_id())
    except ReplacedLink:
        raise Refusal("link_replaced") from None
    return go("play.screen", token=token)


@bp.get("/tables")
@allow(GROUP)
def codes() -> ResponseReturnValue:
    if not (held := _asked()):
        return _gone()
    tokens, tables = current_group().tokens, held.sittings[-1].tables
    urls = {n: url_for("table_board.now", token=tokens[held.at_table(n)[0]]) for n in tables}
    links = {number: invitation(url) for number, url in urls.items()}
    return page("groups/tables.html", held=held, tables=tables, links=links)
