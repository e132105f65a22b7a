"""Whatever imports is exported as a file that imports again."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.evening.event_json import read_back
from companion.evening.fold import replay
from companion.record import shape
from companion.record.exporting import write_record
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.rules.limits import DEEPEST_JSON
from companion.rules.refusal import Refusal
from companion.wording.refusals import plain
from tests.support.records import quick

ROUND = {"contract": "big", "forehand": "Anna", "bidder": "Béla", "tally": {"made": True}}


def record_with(meta=None, round_meta=None, rounds=1):
    head = {"format": 1, "game": "slovak", "players": ["Anna", "Béla", "Cyril"]}
    record = head | {"rounds": [ROUND | {"meta": round_meta}] * rounds, "meta": meta}
    return json.dumps(record).encode()


def imported(data):
    result = events_from(read_record(data))
    return replay(read_back(result.log)), result.remarks


def there_and_back(data):
    return imported(write_record(imported(data)[0]).encode())


def nested(depth):
    return {"in": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize("where", ["meta", "round_meta"])
def test_the_deepest_meta_that_imports_comes_back_with_its_history(where):
    deepest = nested(DEEPEST_JSON - 1)
    evening, remarks = there_and_back(record_with(**{where: deepest}))
    assert not remarks
    assert deepest in (evening.start.meta, evening.slots[evening.order[0]].meta)
    with pytest.raises(Refusal) as refused:
        read_record(record_with(**{where: nested(DEEPEST_JSON)}))
    assert "levels deep" in plain(refused.value)


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
KEYS = st.sampled_from(["title", "companion", "history", "meta"]) | st.text(max_size=3)
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))
METAS = st.dictionaries(KEYS, VALUES, max_size=3)


@quick(40)
@given(METAS, METAS)
def test_any_meta_comes_back(meta, round_meta):
    evening, remarks = there_and_back(record_with(meta, round_meta))
    first = imported(record_with(meta, round_meta))[0]
    assert not remarks
    assert (evening.start, evening.final) == (first.start, first.final)


def test_a_long_title_is_shortened_with_a_word_and_exported_whole():
    evening, remarks = imported(record_with({"title": "x" * 501}))
    assert (evening.start.title, remarks) == ("x" * 499 + "…", ["title_shortened"])
    assert json.loads(write_record(evening))["meta"]["title"] == "x" * 501


def test_a_history_that_would_make_the_file_too_large_is_left_out_with_a_word(monkeypatch):
    data = record_with({"notes": "x" * 3_000}, rounds=30)
    monkeypatch.setattr(shape, "MOST_RECORD_BYTES", len(data) + 100)
    evening, remarks = there_and_back(data)
    assert (evening.round_count, remarks) == (30, ["history_too_long"])
    assert evening.start.meta == {"notes": "x" * 3_000}
