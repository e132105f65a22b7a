"""The date, title and note in a record's `meta`."""

import json
from datetime import date

import pytest

from companion.evening.commands.describing import Describe
from companion.evening.events import Description
from companion.evening.topics import Seen
from companion.record.exporting import write_record
from tests.record.test_whatever_imports import imported, record_with

META = {"date": "2024-03-01", "title": "Friday", "note": "At Béla's"}
FRIDAY = Description(date(2024, 3, 1), "Friday", "At Béla's")


def meta_of(evening):
    meta = json.loads(write_record(evening))["meta"]
    return {key: value for key, value in meta.items() if key != "companion"}


def described(evening, description):
    return Describe(description).carry_out(evening, Seen())[0]


def by_hand(evening, **meta):
    document = json.loads(write_record(evening))
    document["meta"] |= meta
    return imported(json.dumps(document).encode())


@pytest.fixture(params=["with history", "without"])
def written(request):
    """Imports a record into whose `meta` someone has written."""
    if request.param == "without":
        return lambda **meta: imported(record_with(meta))
    return lambda **meta: by_hand(imported(record_with({"date": "2020-01-01"}))[0], **meta)


def test_an_export_carries_all_three_with_or_without_its_history():
    evening = described(imported(record_with({"title": "Old"}))[0], FRIDAY)
    assert meta_of(evening) == META
    for copy, remarks in (by_hand(evening), imported(record_with(META))):
        assert (copy.description, remarks, meta_of(copy)) == (FRIDAY, [], META)


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-01",
        " 2024-3-1 ",
        "1. 3. 2024",
        "01.03.2024",
        "1 March 2024",
        "1. marca 2024",
        "2024. 03. 01.",
        "2024-03-01T00:30+01:00",
    ],
)
def test_what_is_written_by_hand_is_read_and_comes_back_as_written(written, text):
    meta = META | {"date": text, "place": "Nitra"}
    evening, remarks = written(**meta)
    assert (evening.description, remarks, meta_of(evening)) == (FRIDAY, [], meta)
    assert by_hand(evening)[0].description == FRIDAY


@pytest.mark.parametrize(
    "text", ["last Friday", "01/03/2024", "2024-02-30", "0024-03-01", 2024, []]
)
def test_an_unreadable_date_gets_a_remark_and_is_kept_until_one_is_set(written, text):
    evening, remarks = written(date=text)
    assert (remarks, meta_of(evening)) == (["date_unreadable"], {"date": text})
    assert meta_of(described(evening, FRIDAY)) == META


def test_a_long_note_is_kept_whole_until_it_is_changed(written):
    evening, remarks = written(date="2024-03-01", note="x" * 501)
    assert (len(evening.note), remarks) == (500, ["note_shortened"])
    assert meta_of(evening)["note"] == "x" * 501
    assert meta_of(described(evening, FRIDAY._replace(title="", note=""))) == {"date": "2024-03-01"}
