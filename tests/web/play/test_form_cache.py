"""Play's blank form is kept and shared, and must read as one drawn for the occasion would."""

import re

import pytest
from werkzeug.datastructures import MultiDict

from companion.evening.commands.starting import Start
from companion.evening.fold import stamped
from companion.rules.table.schedule import Schedule
from companion.web.play import screen
from companion.web.play.round_form import RoundForm
from tests.support.client import NOBODY_CLEAN, Table
from tools.benchmark.rulebook import RULES


@pytest.fixture
def entry_of(monkeypatch):
    """The form as it is served, once that has been compared with a fresh one."""

    def drawn(table, options):
        html = table.get("?by=tally", **options).response.text
        form = re.search(r'<form id="entry".*?</form>', html, re.DOTALL)[0]
        return re.sub(r'name="(csrf_token|key|seen|turn)" value="[^"]*"', "", form)

    def compared(table, **options):
        served = drawn(table, options)
        with monkeypatch.context() as patch:
            patch.setattr(screen, "blank_form", lambda context: RoundForm(context, {}, MultiDict()))
            assert served == drawn(table, options)
        return served

    return compared


def test_it_follows_the_language_the_prefix_the_names_and_the_bid(table, entry_of):
    forms = [entry_of(table)]
    table.save(NOBODY_CLEAN)
    assert entry_of(table) == forms[0]
    forms.append(entry_of(table, headers={"Accept-Language": "hu"}))
    forms.append(entry_of(table, environ_overrides={"SCRIPT_NAME": "/club"}))
    table.do("/people/p1/rename", name="Anička")
    forms.append(entry_of(table))
    for contract, bidder in (("big", "p1"), ("big", "p2"), ("small", "p2")):
        table.post("/bid", {"contract": contract, "bidder": bidder})
        forms.append(entry_of(table))
    assert len(set(forms)) == len(forms)


def test_it_follows_the_rules_and_what_is_doubled(app, client, entry_of):
    def started(rules):
        start = Start(["Anna", "Béla", "Cyril"], rules, 3, Schedule()).decide()
        return Table(client, f"/s/{app.extensions['evenings'].create(stamped([start]))}")

    doubling = started(RULES)
    before = entry_of(doubling)
    doubling.get("?by=tricks").press("double=count_1")
    assert entry_of(doubling) != before
    other_deck = entry_of(started(RULES.with_values({"removed": "sevens"})))
    assert re.findall(r'data-total="\d+"', other_deck) != re.findall(r'data-total="\d+"', before)
