"""Why a claim, a challenge or a ruling is refused."""

from companion.wording import N_

SENTENCES = {
    "no_duties": N_("This contract has no duty that the referee could check."),
    "bid_first": N_("Tap the big or small and its bidder first."),
    "big_leader": N_("In a big, the bidder leads every trick."),
    "breaks_added_cards": N_(
        "The cards added to round %(number)s would no longer fit the rules. Discard them first."
    ),
    "challenge_settled": N_("This challenge has been settled already."),
    "challenged_already": N_("This very challenge is open already."),
    "claim_after_end": N_("The round was already over, so there is nothing to claim."),
    "claim_after_revoke": N_(
        "%(player)s can't have played %(card)s while holding %(cards)s. Check the cards, or call "
        "a foul."
    ),
    "claim_against_shown": N_(
        "%(player)s has shown this card: %(card)s. Tick it, or untick it under “Cards shown” first."
    ),
    "claim_decided": N_(
        "There is nothing to claim: the bid fails with this trick, because of the %(card)s on the"
        " table."
    ),
    "claim_needs_hands": N_("A claim needs all the unplayed cards."),
    "claim_replaced": N_(
        "This claim doesn't decide the round: its result or its rules were changed afterwards."
    ),
    "claim_too_hard": N_(
        "There is no verdict: this claim has too many ways to play out. Play on for a trick or "
        "two, then claim again."
    ),
    "claim_unjudged": N_("This claim can't be judged, so the saved result stands. %(cause)s"),
    "first_leader": N_("The bidder leads the first trick."),
    "hand_size": N_("Cards ticked for %(player)s: %(found)s, but that hand must hold %(count)s."),
    "hand_too_large": N_("%(player)s has more cards than a hand holds."),
    "infraction_gone": N_("This infraction has been ruled on, or its card taken back."),
    "no_cards": N_("This round has no cards for that."),
    "no_claim": N_("Only the bidder of a big or small can claim."),
    "no_version": N_("This challenge has no version of its own."),
    "not_a_round": N_("Only a round can be challenged."),
    "not_among_shown": N_(
        "%(player)s has shown a whole hand without this card: %(cards)s. If that is wrong, change"
        " it under “Cards shown”."
    ),
    "other_leader": N_("By what is recorded, %(player)s leads this trick."),
    "rule_first": N_(
        "%(player)s broke a rule, and that needs a ruling first: play on, redeal or foul. It is "
        "under “Cards”."
    ),
    "shown_by_another": N_(
        "%(player)s has shown this card: %(card)s. If that is wrong, untick it under “Cards shown”."
    ),
    "small_first_trick": N_(
        "The first trick would have been: %(cards)s. No two are of one suit, so the bidder would "
        "have won it. Check the cards."
    ),
    "small_leader": N_(
        "In a small the bidder leads only the first trick: to lead again they would have had to "
        "win one."
    ),
    "swap_ends_round": N_(
        "With that card the round ends at trick %(number)s. Tap the cards again from there."
    ),
    "too_many_claims": N_("A session can have at most %(most)s claims."),
    "uneven_hands": N_("Every player must have the same number of cards."),
}
