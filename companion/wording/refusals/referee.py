"""Why a claim, a challenge or a ruling is refused."""

from companion.wording import N_

SENTENCES = {
    "bid_first": N_("Tap the big or small and its bidder first."),
    "big_leader": N_("In a big, the bidder leads every trick."),
    "challenge_settled": N_("This challenge has been settled already."),
    "claim_after_end": N_("The round was already over, so there is nothing to claim."),
    "claim_needs_hands": N_("A claim needs all the unplayed cards."),
    "claim_too_hard": N_(
        "There is no verdict: this claim has too many ways to play out. Play on for a trick or "
        "two, then claim again."
    ),
    "hand_too_large": N_("%(player)s has more cards than a hand holds."),
    "infraction_gone": N_("This infraction has been ruled on, or its card taken back."),
    "no_claim": N_("Only the bidder of a big or small can claim."),
    "no_version": N_("This challenge has no version of its own."),
    "not_a_round": N_("Only a round can be challenged."),
    "not_among_shown": N_(
        "%(player)s has shown a whole hand without this card: %(cards)s. If that is wrong, change "
        "it under “Cards shown”."
    ),
    "shown_by_another": N_(
        "%(player)s has shown this card: %(card)s. If that is wrong, untick it under “Cards shown”."
    ),
    "too_many_claims": N_("A session can have at most %(most)s claims."),
    "uneven_hands": N_("Every player must have the same number of cards."),
}
