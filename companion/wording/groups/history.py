"""A group's history in words: what was done to its accounts, links, members and tab."""

from datetime import datetime

from companion.groups import events as g
from companion.groups.state import Group
from companion.wording.languages import _


def group_history(group: Group) -> list[tuple[datetime, str]]:
    return [(x.at, text) for x in group.log if (text := _told(group, x.event))]


def _told(group: Group, event: g.GroupEvent) -> str:
    """A sentence, or nothing for what other pages show. It never quotes an account."""
    people = group.roster.people
    match event:
        case g.PayToSet() if event.iban or event.note:
            return _("“Pay me at” note changed: %(name)s", name=people[event.member].name)
        case g.PayToSet():
            return _("“Pay me at” note cleared: %(name)s", name=people[event.member].name)
        case g.GroupLinkReplaced():
            return _("The group's link was replaced")
        case g.ReadLinkMade():
            return _("A read-only link was made")
        case g.GroupNamed():
            return _("The group was named %(name)s", name=event.name)
        case g.MemberRenamed():
            return _("A member was renamed %(name)s", name=event.name)
        case g.MembersMerged(into=str(into)):
            names = {"name": people[event.member].name, "other": people[into].name}
            return _("%(name)s was merged into %(other)s", **names)
        case g.DebtsMoved(why="netted"):
            return _("Debts were netted into fewer payments")
    return ""
