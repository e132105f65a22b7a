"""The words that `static/modules` says, with their blanks still in them."""

from functools import cache

from companion.wording import N_
from companion.wording.languages import language, translate
from companion.wording.rules.reasons import OUTCOMES

_FELT = {
    "round": N_("Round %(number)s"),
    "roundOf": N_("Round %(number)s of %(total)s"),
    "then": N_("then %(contract)s"),
    "pot": N_("Pot"),
    "kassza": N_("Kassza"),
    "deals": N_("deals"),
    "leads": N_("leads"),
    "sitsOut": N_("sits out"),
    "ahead": N_("ahead"),
    "pays": N_("pays"),
    "takes": N_("takes"),
    "penalty": N_("penalty"),
    "reward": N_("reward"),
    "holds": N_("holds %(chips)s"),
    "chips": N_("chips %(count)s"),
    "pointsHeld": N_("points %(count)s"),
    "pass": N_("+1 pass"),
    "why": N_("Why?"),
    "undo": N_("Undo"),
    "startOver": N_("Start over"),
    "points": N_("Points: %(list)s"),
    "chipsOf": N_("Chips: %(list)s"),
    "near": N_("Near the limit of %(limit)s: %(names)s."),
    "over": N_("The game is over. Above %(limit)s: %(names)s."),
    "missed": N_("Since this phone last showed the score: %(list)s"),
    "differs": N_("It counts otherwise than this phone showed. To put that right: %(list)s"),
    "savedElsewhere": N_("Another phone has saved round %(number)s."),
    "movedOn": N_("The table has moved on. Save these answers, or start over."),
    "earlierRound": N_("An earlier round needs your attention. Save this one first."),
    **{f"outcome {code}": said for code, (said, _) in OUTCOMES.items() if "foul" not in code},
}
_TRAY = {
    "tapWrong": N_("Tap what was wrong"),
    "tapWrongHint": N_("A card or a number on a seat."),
    "allPlayed": N_("The rounds of this sitting are played."),
    "endSitting": N_("End the sitting"),
    "fixIt": N_("Fix it"),
    "tapSeat": N_("Tap their seat."),
    "left": N_("Still to give out: %(count)s"),
    "more": N_("Who took %(count)s more?"),
    "fewer": N_("Who took %(count)s fewer?"),
    "out": N_("Who went out?"),
    "addUp": N_("They must add up to %(total)s."),
    "choose": N_("What does %(name)s choose?"),
    "back": N_("Back"),
    "save": N_("Save"),
    "rules": N_("Rules"),
    "sheet": N_("Sheet"),
    "playOn": N_("Play on"),
    "end": N_("End the evening"),
    "dealAgain": N_("Deal again"),
    "closed": N_("This session is closed."),
    "billsFollow": N_("The bills follow once there is a signal."),
    "old": N_("This evening is from %(date)s."),
    "noRound": N_("No round is left on the schedule."),
    "unknownRound": N_("The next round can't be known until the signal is back."),
    "finishFirst": N_("Save this round first, or start over."),
}
_SIGNAL = {
    "unreachable": N_("That needs a signal. What you entered is kept."),
    "waiting": N_("Rounds not stored yet: %(count)s"),
    "waitingHere": N_("Rounds that wait on this phone: %(count)s"),
    "waitingRounds": N_("Waiting rounds"),
    "keptHere": N_("No connection. They are kept on this phone, and will be sent by themselves."),
    "attention": N_("A round on this phone is not saved yet. Open Play."),
    "changed": N_("This was changed on another phone meanwhile. Check it and try again."),
    "replaced": N_("This link has been replaced. Ask someone at the table for the new one."),
    "deleted": N_("This session has been deleted."),
    "relink": N_("Paste the new link"),
    "open": N_("Open the session"),
    "change": N_("Change"),
    "discard": N_("Discard"),
    "discardForGood": N_("Discard for good"),
    "fitNowhere": N_("If they fit nowhere"),
    "anew": N_("Make these rounds a new evening"),
    "asText": N_("Copy as text"),
    "copy": N_("Copy or share"),
    "copied": N_("Copied"),
    "roundHead": N_("Round"),
    "pointsHead": N_("Points"),
    "chipsHead": N_("Chips"),
}


def script_words() -> dict[str, str]:
    return _translated(language.get())


@cache
def _translated(_language: str) -> dict[str, str]:
    return {key: translate(text) for key, text in (_FELT | _TRAY | _SIGNAL).items()}
