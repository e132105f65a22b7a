"""What a phone is given ahead of time, so that it can go on taking tallies with no signal.

Each contract's form is drawn once, with blanks for the seats. The phone fills in who sits there.
"""

from typing import Any

from flask import render_template
from markupsafe import escape
from werkzeug.datastructures import MultiDict

from companion.evening.reports.offline import fingerprint_of, rounds_ahead
from companion.evening.state import Evening
from companion.rules.entries import Round
from companion.web.play.round_form import RoundForm
from companion.web.serving.assets import fingerprint
from companion.wording import say
from companion.wording.languages import language
from companion.wording.subject import in_place_of


def offline_fingerprint(evening: Evening) -> str:
    """A text that stays the same while a phone need not fetch the coming rounds again."""
    return f"{fingerprint_of(evening)}.{language.get()}.{fingerprint('live.js')}"


def _blank(what: str) -> str:
    """A placeholder, in private-use characters, which mean nothing in a name or in HTML."""
    return f"\ue000{what}\ue001"


def for_phone(evening: Evening) -> dict[str, Any]:
    ahead = rounds_ahead(evening)
    words = {"name": say.name, "short": say.short, "hue": say.hue, "initial": say.initial}
    people = {
        player: {"id": player, **{key: escape(word(player)) for key, word in words.items()}}
        for player in evening.seating.people
    }
    rounds = [
        {
            "contract": each.round.contract if evening.plan else "",
            "seats": each.round.seats,
            "forehand": each.round.forehand,
            "dealer": each.round.dealer,
            "place": each.place,
            "choices": each.choices,
        }
        for each in ahead.rounds
    ]
    return {
        "mark": offline_fingerprint(evening),
        "first": evening.round_count + 1,
        "rounds": rounds,
        "repeatsFrom": ahead.repeats_from,
        "people": people,
        "html": _templates(evening, ahead.is_whole),
    }


def _templates(evening: Evening, is_whole: bool) -> str:
    seats = tuple(_blank(f"id {chair}") for chair in range(len(evening.seating.chairs)))
    book, schedule = evening.rules.book, evening.start.schedule
    keys = schedule.contracts(evening.rules) if schedule else [next(iter(book.contracts))]
    with in_place_of(dict(zip(seats, map(str, range(len(seats))), strict=True)), _blank):
        rounds = (Round(contract=key, forehand=seats[0], seats=seats) for key in keys)
        forms = [RoundForm(evening.context(each), {}, MultiDict()) for each in rounds]
        return render_template("play/offline.html", forms=forms, blank=_blank, is_whole=is_whole)
