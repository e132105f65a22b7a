"""Playing again makes one session, and leads every phone to it with the rights that it had."""

from tests.support.client import ANNAS_BIG, NAMES, NOBODY_CLEAN, Client, Table

NEXT = "Go to the next session"


def play_again(table):
    return Table(table.client, table.do("/summary", "Deal again").path)


def test_two_phones_and_back_make_one_session(table):
    mine = table.close().form("Deal again")
    theirs = table.on_another_phone().get("/summary").form("Deal again")
    path = mine.send().path
    assert table.path != path == theirs.send().path == mine.send().path
    summary = table.get("/summary")
    assert (summary.follow(NEXT).path, "Deal again" in summary.text) == (path, False)


def test_a_watcher_is_led_only_to_watching_and_no_link_is_exported(table):
    watcher = table.watched()
    table.close()
    following = play_again(table)
    summary = watcher.get("/summary")
    assert summary.follow(NEXT).path == following.watched().path
    assert following.token not in summary.response.text
    record = table.get("/record.json").response
    assert not [each for each in (following, following.watched()) if each.token in record.text]
    imported = table.client.table_from(record.data)
    assert play_again(imported).path != following.path


def test_whose_phone_it_is_carries_over_when_somebody_has_left(client):
    table = client.start(NAMES[:5])
    other = table.on_another_phone()
    other.do("/more", "Cyril")
    table.do("/people/p1/leave", "Anna leaves")
    table.close()
    following = play_again(table)
    assert other.client.get(following.path).texts(".mine .who") == ["Cyril (you)"]


def test_it_works_again_once_the_next_session_is_deleted(table):
    table.close()
    first = play_again(table)
    first.save(NOBODY_CLEAN)
    first.do("/delete", "Delete")
    assert play_again(table).chips == [0] * 5
    assert first.get().status == 404


def test_an_old_link_does_not_hand_out_a_replacement(table):
    other, watcher = table.on_another_phone(), table.watched()
    table.close()
    waiting = other.get("/summary").form("Deal again")
    following = play_again(table)
    following.do("/replace-link?role=watch", "Replace")
    path = following.do("/replace-link", "Replace").path.removesuffix("/invite")
    secrets = path, Table(table.client, path).watched().path
    for page in (waiting.send(), watcher.get("/summary")):
        assert "its link has been replaced" in page.text
        assert not [each for each in secrets if each in page.response.text]
    assert table.get("/summary").follow(NEXT).path == path


def test_a_phone_that_was_shut_out_gets_no_link_to_the_next_session(table):
    stranger = Client(table.client.app)
    stranger.get(table.path)
    table = Table(table.client, table.do("/replace-link", "Replace").path.removesuffix("/invite"))
    table.close()
    assert play_again(table).path not in stranger.get("/").links()


def test_the_next_session_is_in_the_group_and_outlasts_reopening(table):
    group = table.do("/group", name="Fridays")
    form = table.close().form("Deal again")
    table.do("/summary", "Reopen")
    assert form.send().said == "This session has been reopened. Close it before playing again."
    table.close()
    following = play_again(table)
    table.do("/summary", "Reopen")
    assert form.send().path == table.get("/summary").follow(NEXT).path == following.path
    assert following.path in table.client.get(group.path).links()


def test_undoing_the_close_keeps_the_way_to_the_next_session(table):
    table.close()
    following = play_again(table)
    table.do("", "Undo")
    assert not table.evening.closed
    assert table.get("/summary").follow(NEXT).path == following.path


def test_home_says_when_dealing_again_keeps_doubled_stakes(client):
    table = client.start(chip_value="0.05")
    table.save(ANNAS_BIG)
    table.close()
    assert client.get("/").texts("#stakes") == []
    table.do("/summary", "Reopen")
    table.do("/house-rules", "Double all")
    table.close()
    assert client.get("/").texts("#stakes") == ["A big wins €6.00."]


def test_a_debt_on_home_leads_to_where_it_is_ticked(client):
    table = client.start(chip_value="0.05")
    table.save(ANNAS_BIG)
    table.close()
    second = Table(client, client.get("/").press("Deal again").path)
    second.save(ANNAS_BIG)
    second.close()
    url, tab = client.get("/").root.all("#news a")[1].attrs["href"].split("#")
    assert len(client.get(url).root.all(f"#{tab} .tick")) == 3
