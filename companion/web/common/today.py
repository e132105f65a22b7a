"""The date where the table is."""

from datetime import UTC, date, datetime, timedelta

from flask import request

MOST_MINUTES = 14 * 60  # No time zone is further from UTC.


def today() -> date:
    """The date by the phone's time zone, which its script tells, or else by the server's."""
    now, minutes = datetime.now(UTC), request.cookies.get("utc-offset", type=int)
    if minutes is None or abs(minutes) > MOST_MINUTES:
        return now.astimezone().date()
    return (now + timedelta(minutes=minutes)).date()
