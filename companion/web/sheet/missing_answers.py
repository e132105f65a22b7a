"""Asking, round by round, for the facts that a change newly needs, and then previewing it."""

from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Command
from companion.evening.commands.missing_answers import WithFacts
from companion.rules.refusal import Refusal
from companion.web.common.current import current
from companion.web.common.responses import page, sent
from companion.web.common.submitting import answer_to_resend, previewed, seen, shown_by_get
from companion.web.play.round_form import RoundForm
from companion.wording.refusing import say_refusal


def previewed_with_facts(
    command: Command, title: str, entry: str | None = None, editable: bool = False
) -> ResponseReturnValue:
    """Ask for the answers that a change needs, and then preview it.

    Nothing is stored on the way: each page carries the answers so far.
    """
    if resent := answer_to_resend():
        return resent
    gaps, completed = WithFacts(command).gaps(current(), seen()), {}
    for number, gap in enumerate(gaps, 1):
        tally = RoundForm(gap.context, gap.known, sent(), True, f"fact-{gap.entry_id}-")
        problem = None
        if gap.entry_id in sent().getlist("answered"):
            try:
                completed[gap.entry_id] = tally.round()
                continue
            except Refusal as refusal:
                problem = say_refusal(refusal)
        return shown_by_get() or page(
            "sheet/missing_answers.html",
            title=title,
            gap=gap,
            tally=tally,
            progress=(number, len(gaps)),
            carried=sent(),
            problem=problem,
        )
    return previewed(WithFacts(command, completed), title, entry, editable)
