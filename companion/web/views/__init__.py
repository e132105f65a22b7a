"""The pages, one blueprint to a concern."""

from companion.web.views import (
    calculator,
    claims,
    disputes,
    groups,
    home,
    mistakes,
    pads,
    play,
    referee,
    schedule,
    seating,
    settling,
    sharing,
    sheet,
    summary,
)

BLUEPRINTS = (
    home.bp,
    calculator.bp,
    play.bp,
    pads.bp,
    referee.bp,
    claims.bp,
    schedule.bp,
    seating.bp,
    sheet.bp,
    mistakes.bp,
    disputes.bp,
    summary.bp,
    settling.bp,
    sharing.bp,
    sharing.polling,
    groups.bp,
    groups.membership,
)
