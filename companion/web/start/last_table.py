"""What Home says of the table that this phone sat at last."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from flask import url_for

from companion.evening.reports.outline import Outline
from companion.groups.standings import league_of, seasons, standings
from companion.rules.accounts.payments import Payment
from companion.rules.house import HouseRules
from companion.rules.table.seating import CHAIRS
from companion.store.links import Access
from companion.store.payments import Bills
from companion.web.common.current import evenings, groups, payments, use_unstored
from companion.web.common.today import today
from companion.web.serving.security import phone_id
from companion.wording import say
from companion.wording.languages import _
from companion.wording.rules import house

MOST_DEBTS = 3


class News(NamedTuple):
    text: str
    url: str
    amount: str = ""


@dataclass(frozen=True)
class LastTable:
    link: Access
    evening: Outline
    news: list[News]

    @property
    def stakes(self) -> str:
        """What a big wins where the stakes are not the usual ones, since Deal again keeps them."""
        rules = self.evening.rules
        if not any(key.endswith("_stake") for key in rules.differing(HouseRules(rules.game))):
            return ""
        return house.stake_in_a_round(rules, self.evening.rate, CHAIRS)


def won_by(evening: Outline) -> str:
    winners = [evening.names[x] for place, x in evening.as_if_closed.ranking() if place == 1]
    return _("Won by %(names)s", names=say.listed(winners))


def _group_page(link: Access) -> str:
    own = groups().link_on(phone_id(), link)
    return url_for("groups.show" if own else "session_tab.overview", token=own or link.token)


def _debts(link: Access, bills: Bills, names: dict[str, str]) -> Iterator[News]:
    unit, url = bills.tab.unit, url_for("summary.show", token=link.token)
    due = [Payment(*bill.players, bill.open) for bill in bills.bills if bill.open]
    if bills.group:
        due, names = list(bills.tab.due), dict(bills.group.names)
        url = f"{_group_page(link)}#tab-{unit.currency}"
    if len(due) > MOST_DEBTS:
        total = say.amount(sum(coins for *_pair, coins in due), unit)
        yield News(_("Debts still open: %(count)s", count=len(due)), url, total)
        return
    for payer, payee, coins in due:
        pair = " → ".join(say.isolated(names[each]) for each in (payer, payee))
        yield News(_("Still owed: %(debt)s", debt=pair), url, say.amount(coins, unit))


def _leaders(link: Access, bills: Bills, evening: Outline) -> Iterator[News]:
    group = bills.group
    if not group:
        return
    now = next((x for x in seasons(group).values() if x.first <= today() <= x.last), None)
    for year in standings(group, now) if now else ():
        if year.league == league_of(evening) and len(year.tables) > 1 and year.ranking:
            names = say.listed(group.names[x] for place, x in year.ranking if place == 1)
            yield News(_("Ahead this year: %(names)s", names=names), _group_page(link))


def last_table(token: str, outline: Outline) -> LastTable:
    link, evening = evenings().open(token)
    bills, news = payments().bills(link, evening) if outline.closed else None, []
    use_unstored(outline.names, outline.rules)
    if bills:
        is_readable = link.can_score and link.group_id and not groups().is_deleted(link.group_id)
        bills = replace(bills, group=bills.group if is_readable else None)
        text = f"{say.day(outline.date)} · {won_by(outline)}"
        news += [News(text, url_for("summary.show", token=token))] if outline.round_count else []
        news += _debts(link, bills, evening.names) if bills.tab.unit.currency else ()
        news += _leaders(link, bills, outline)
    return LastTable(link, outline, news)
