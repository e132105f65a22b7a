"""What the app answers to a script, and when it can't take a form."""

from dataclasses import replace

from companion.web.app import build_app
from tests.support.client import Client


def test_a_script_is_told_what_kind_of_answer_it_has(table):
    for below, kind in [("", "page"), ("/version", "text"), ("/nowhere", "text")]:
        answer = table.get(below, headers={"HX-Request": "true"}).response
        assert answer.headers["Lorum-Answer"] == kind


def test_a_form_over_the_hourly_limit_can_be_sent_again_as_it_was(settings):
    app = build_app(replace(settings, session_rate="1/hour"))
    client = Client(app)
    record = client.start().get("/record.json").response.data
    form = client.start_form(["Ada", "Bo", "Cy"], dealer="3")
    assert form.send().form("Try again").values == form.values
    assert "Choose the file again" in client.upload(record).text
    app.extensions["evenings"].engine.dispose()
