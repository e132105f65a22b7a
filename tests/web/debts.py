"""Reading bills and tabs off pages, and evenings that leave some."""

from tests.support.client import ANNAS_BIG, Table

SK = "SK3112000000198742637541"


def due(page):
    """Each open bill or debt, as "Béla → Anna €2.00"."""
    rows = page.root.all(".payments .open .debt")
    return [f"{' → '.join(x.text for x in row.all('.who'))} {row.all('b')[0].text}" for row in rows]


def on_tab(client, path):
    return sorted(due(client.get(f"{path}/tab")))


def grouped(client, **fields):
    """A closed session in a new group, in which each of the others owes Anna 20 chips."""
    table = client.start(**{"chip_value": "0.10", **fields})
    table.save(ANNAS_BIG)
    return table, table.close().follow("Add to a group").press(name="Fridays")


def next_session(group, fields=(), *answers):
    form = group.follow("Start the next session").form("Start")
    if "game" in fields:
        form = form.fill(game=fields["game"]).redrawn("Start").fill(play_for="chips")
    page = form.fill(fields).send()
    for answer in answers:
        page = page.press(answer)
    assert page.status == 200, page.said
    return Table(group.client, page.path)


def played(table, *tallies):
    table.save(*tallies)
    table.close()
    return table


def big(bidder, made=True):
    return {"contract": "big", "bidder": bidder, "made": str(made)}


def give_account(table, player="p1", **fields):
    usual = {"iban": SK, "holder": "Anna Malá", "shown": "score"}
    return table.do(f"/people/{player}/pay-note", fields=usual | fields)
