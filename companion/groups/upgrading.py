"""Reading a group from before revision 0004. It is done once, and the result is stored."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from companion.groups import events as g
from companion.groups.debts import Tab
from companion.groups.events import Denomination, GroupEvent, Member, SessionId
from companion.groups.roster import Roster
from companion.groups.tabs import changes_to
from companion.rules.accounts.payments import Payment, largest_first
from companion.rules.entries import Player
from companion.rules.names import name_key


def guessed_ties(
    roster: Roster,
    session: SessionId,
    names: Mapping[Player, str],
    plays_elsewhere: Callable[[Member], bool],
) -> Iterator[GroupEvent]:
    """The members that such a group showed for a session. The caller applies each event in turn."""
    link = roster.links.get(session) or g.Linked(session=session, members={}, names={})
    if names.items() <= link.names.items():
        return
    members = dict(link.members)
    for player, name in names.items():
        if player not in members:
            members[player] = roster.called(name) or roster.unused_id(name)
            if members[player] not in roster.people:
                yield g.MemberAdded(member=members[player], name=name)
        elif name != link.names[player]:
            own, holder = roster.resolved(members[player]), roster.holder_of(name)
            meant = roster.resolved(holder) if holder else own
            at_table = {roster.resolved(members[each]) for each in names if each in members}
            if meant not in at_table:  # The wrong person had been entered, or a slip of their name.
                if not (roster.people[own].by_hand or plays_elsewhere(own)):
                    yield g.MembersMerged(member=own, into=meant)
                members[player] = meant
            elif holder in (None, own) and _is_label(roster, own, link.names[player]):
                yield g.MemberRenamed(member=own, name=name)
    yield g.Linked(session=session, members=members, names=link.names | dict(names))


def _is_label(roster: Roster, member: Member, name: str) -> bool:
    return name_key(roster.people[member].name) == name_key(name)


def carried_over(account: Denomination, tab: Tab) -> Iterator[GroupEvent]:
    """Net a tab as its release did, so that nobody both pays and is paid.

    Debts that fit each member's balance stay as they are.
    """
    left, plan = Counter(tab.balances), []
    for payer, payee, coins in tab.due:
        if (kept := min(coins, -left[payer], left[payee])) > 0:
            plan.append(Payment(payer, payee, kept))
            left.update({payer: kept, payee: -kept})
    if changes := changes_to(tab, [*plan, *largest_first(left)]):
        digits = tab.unit.digits
        yield g.DebtsMoved(
            id=f"up-{account}", why="carried", account=account, digits=digits, changes=changes
        )
