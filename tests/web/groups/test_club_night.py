"""Starting from a group's roster: one table, or the first sitting of a tournament."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from unittest.mock import patch

import pytest

from companion.evening.topics import Seen
from companion.groups import events as g
from companion.groups.commands.members import RenameMember, Retire
from companion.store import queries
from companion.store.engine import StoreUnavailable
from tests.support.client import ANNAS_BIG, NAMES, Client, Table, on_both_databases


class Club:
    """Eight members, whose ids are their names."""

    def __init__(self, client, *events):
        self.client, self.store = client, client.app.extensions["groups"]
        members = [g.MemberAdded(member=name, name=name, by_hand=True) for name in NAMES]
        self.token = self.store.create([g.GroupNamed(name="Club"), *members, *events])
        self.path = f"/g/{self.token}"

    @property
    def state(self):
        return self.store.open(self.token, "")[1]

    def run(self, command):
        self.store.run(self.store.open(self.token, "")[0], repr(command), command, Seen())

    def draw(self, came=NAMES, client=None, **fields):
        form = (client or self.client).get(f"{self.path}/night").form("Draw")
        return form.fill(fields, came=list(came)).send()

    def start(self, names, **fields):
        seats = {f"name-{number}": name for number, name in enumerate(names, 1)}
        page = self.client.get(f"{self.path}/new").press("Start", seats | fields)
        return Table(self.client, page.path)

    def tables(self):
        return [Table(self.client, f"/s/{token}") for token in self.state.tokens.values()]


@pytest.fixture
def club(client):
    return Club(client)


def seats(page):
    return [[name.text for name in table.all("li")] for table in page.root.all(".lineup")]


def test_the_draw_that_was_shown_is_started_and_can_be_opened_again(club):
    options = {"game": "hungarian", "chip_value": "0,05", "date": "2024-05-03", "title": "Cup"}
    drawn = club.draw(guests=" Žofia, Ivan ;Jana,Karol,", **options)
    assert (seats(club.client.get(drawn.url)), club.tables()) == (seats(drawn), [])
    drawn.press("Start all")
    page = Client(club.client.app).get(club.path).follow("The board").follow("Tables and QR codes")
    assert (seats(page), len(page.root.all(".code"))) == (seats(drawn), 3)
    for number, names in enumerate(seats(drawn), 1):
        evening = Table(club.client, page.follow(f"Open table {number}").path).evening
        assert list(evening.names.values()) == names
        assert (evening.game, str(evening.rate.chip)) == ("hungarian", "0.05")
        assert evening.description == (date(2024, 5, 3), f"Cup · Table {number}", "")
    assert sorted(club.state.names.values()) == sorted([*NAMES, "Žofia", "Ivan", "Jana", "Karol"])


def test_sessions_and_past_evenings_both_count_as_meetings(client):
    results = dict.fromkeys(["Anna", "Béla", "Emil", "Fero"], 0)
    past = g.PastEvening(id="e", date=date(2020, 1, 1), game="slovak", results=results)
    club = Club(client, g.PastAdded(batch="b", evenings=(past,)))
    club.start(NAMES[:4])
    for _ in range(8):
        for table in seats(club.draw()):
            assert len({*table} & {*results}) == len({*table} & {*NAMES[:4]}) == 2


def test_a_group_with_only_past_evenings_is_offered_their_game(client):
    past = g.PastEvening(id="e", date=date(2020, 1, 1), game="hungarian", results={"Anna": 0})
    club = Club(client, g.PastAdded(batch="b", evenings=(past,)))
    assert client.get(f"{club.path}/night").form("Draw").values["game"] == "hungarian"


def test_a_draw_can_be_drawn_again_or_changed(club):
    first = club.draw(guests="Ivan", big_stake="33")
    second = first.press("Draw again")
    assert sorted(map(sorted, seats(first))) != sorted(map(sorted, seats(second)))
    second.press("Change who came").press("Draw", came=list(NAMES[:2])).press("Start all")
    (table,) = club.tables()
    assert sorted(table.evening.names.values()) == ["Anna", "Béla", "Ivan"]
    assert table.evening.rules.spelt_out()["big_stake"] == 33


def test_one_draw_starts_once_from_any_phone_at_any_time(club):
    drawn = club.draw()
    form = drawn.form("Start all")
    other = Client(club.client.app).get(drawn.url).form("Start all")
    assert len({each.send().url.partition("?")[2] for each in (form, form, other)}) == 1
    for table in club.tables():
        table.close()
    assert (other.send().said, len(club.tables())) == ("These tables have been started.", 2)


@on_both_databases
def test_of_phones_that_each_drew_the_night_one_starts_it(club):
    forms = [club.draw(client=Client(club.client.app)).form("Start all") for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        pages = sorted(pool.map(lambda form: form.send(), forms), key=lambda page: page.status)
    assert ([page.status for page in pages], len(club.tables())) == ([200, 409, 409], 2)
    assert seats(pages[1].follow("Open those tables")) == seats(pages[0])
    assert [page.press("Start these").status for page in pages[1:]] == [200, 409]
    assert len(club.tables()) == 4


def test_a_second_round_is_drawn_freely_once_the_tables_have_closed(club):
    club.draw().press("Start all")
    assert "started already" in club.draw().said
    for table in club.tables():
        table.close()
    second = club.draw().press("Start all")
    assert (len(club.tables()), len(seats(second))) == (4, 2)


@on_both_databases
def test_a_failure_at_the_second_table_starts_none(club):
    form, add_link, added = club.draw().form("Start all"), queries.add_link, []

    def failing(*arguments):
        if len(added) == 2:
            raise StoreUnavailable("full")
        added.append(add_link(*arguments))
        return added[-1]

    with patch.object(queries, "add_link", failing):
        assert (form.send().status, club.tables()) == (503, [])
    assert (form.send().status, len(club.tables())) == (200, 2)


def test_a_member_renamed_after_the_draw_is_still_that_member(club):
    drawn = club.draw()
    club.run(RenameMember("Béla", "Béla K"))
    assert any("Béla K" in table for table in seats(drawn.press("Start all")))
    assert len(club.state.names) == 8


def test_tables_keep_their_numbers_when_one_is_deleted(club):
    page = club.draw().press("Start all")
    first, second = (Table(club.client, page.follow(f"Open table {n}").path) for n in (1, 2))
    first.do("/delete", "Delete")
    assert club.client.get(page.url).texts(".tables h2") == ["Table 2"]
    second.do("/delete", "Delete")
    assert "no tables any more" in club.client.get(page.url).said


@pytest.mark.parametrize(
    ("came", "fields", "said"),
    [
        (NAMES[:2], {"game": "hungarian"}, "from 3 to 60 people"),
        (NAMES, {"guests": ",".join(f"G{n}" for n in range(53))}, "typed: 61"),
        (NAMES, {"guests": "anna"}, "Two players are called Anna"),
        (NAMES, {"guests": "x" * 41}, "at most 40"),
        (NAMES, {"date": "0024-01-01"}, "year 24"),
        (NAMES, {"big_stake": "many"}, "Big"),
    ],
)
def test_a_refused_night_keeps_its_ticks(club, came, fields, said):
    page = club.draw(came, **fields)
    assert (page.status, said.lower() in page.said.lower()) == (422, True)
    assert page.form("Draw").values.getlist("came") == ["", *came]


def test_the_retired_are_offered_no_seat_and_the_last_rules_are(club):
    club.start(NAMES[:6], big_stake="33", chip_value="0,1").save(ANNAS_BIG)
    club.run(Retire("Béla"))
    one, night = (club.client.get(club.path + below) for below in ("/new", "/night"))
    assert "Béla" not in one.response.text + night.response.text
    assert [one.form("Start").values[f"name-{n}"] for n in (2, 5, 6)] == ["Cyril", "Fero", ""]
    for form in (one.form("Start"), night.form("Draw")):
        assert (form.values["big_stake"], form.values["stake"]) == ("33", "EUR 0.1")


def test_a_second_phone_is_offered_the_table_that_has_just_been_started(club):
    table = club.start(NAMES[:4])
    names = {f"name-{number}": name for number, name in enumerate(NAMES[:4], 1)}
    asked = Client(club.client.app).get(f"{club.path}/new").press("Start", names)
    assert (asked.status, asked.follow("Open that session").path) == (409, table.path)
