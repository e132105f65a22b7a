"""Groups made from Home, with sessions and past evenings in them."""

from dataclasses import dataclass
from datetime import date
from urllib.parse import urlsplit

from companion.evening.events import new_id
from companion.evening.topics import Seen
from companion.groups.commands.base import GroupCommand
from companion.groups.events import PastAdded, PastEvening
from tests.support.client import NAMES, Client, Table


@dataclass
class _Store(GroupCommand):
    event: object

    def decide(self, group):
        return [self.event]


class Club:
    def __init__(self, client, names=NAMES[:4]):
        page = client.get("/more").follow("Create a group")
        self.client = client
        self.path = page.press("Create", name="Fridays", members="\n".join(names)).path
        self.groups = client.app.extensions["groups"]

    def get(self, below=""):
        return self.client.get(self.path + below)

    def open(self):
        return self.groups.open(self.path.removeprefix("/g/"), "")

    @property
    def ids(self):
        return {name: member for member, name in self.open()[1].names.items()}

    def member(self, name):
        return self.get(f"/member?who={self.ids[name]}")

    def table(self, *tallies, names=NAMES[:4], **fields):
        """A closed session."""
        table = self.client.start(names, **fields)
        table.save(*tallies)
        table.close()
        table.do("/group", link=self.path)
        return table

    def past(self, game, *evenings):
        """Each is an ISO date and results by name."""
        ids = self.ids
        stored = tuple(
            PastEvening(
                id=new_id(),
                date=date.fromisoformat(day),
                game=game,
                results={ids[name]: result for name, result in results.items()},
            )
            for day, results in evenings
        )
        command = _Store(PastAdded(batch=new_id(), evenings=stored))
        self.groups.run(self.open()[0], new_id(), command, Seen())

    def read_only(self):
        """Another phone, and the link's path."""
        page = self.get().follow("Read-only link").press("Make")
        return Client(self.client.app), urlsplit(page.texts("textarea")[0]).path


def rows(page):
    return page.texts(".standings tbody tr")


def tables_at(codes):
    """From the page of a sitting's codes."""
    return [Table(codes.client, url) for url in codes.links() if url.startswith("/s/")]
