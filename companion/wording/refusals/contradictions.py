"""Why a result can't follow from what was recorded of its round."""

from companion.wording import N_

SENTENCES = {
    "against_calls": N_(
        "By the calls it is “%(contract)s”, bid by %(player)s. If that is wrong, change it under "
        "“Call by call”."
    ),
    "against_passes": N_(
        "By the calls everyone passed. If that is wrong, change it under “Call by call”."
    ),
    "tally_bid_decided": N_(
        "The bid was decided the other way in trick %(number)s, which %(player)s won."
    ),
    "tally_card": N_("%(card)s: tally %(player)s, recorded %(other)s."),
    "tally_hearts_short": N_(
        "Hearts of %(player)s: tally %(count)s, but at least %(found)s by what is recorded."
    ),
    "tally_is_sweep": N_(
        "To take all these cards in the tricks that are left, %(player)s must win every trick."
    ),
    "tally_king_fell": N_("By what is recorded, the King of hearts fell in trick %(number)s."),
    "tally_king_late": N_(
        "By what is recorded, the King of hearts had not fallen by the end of trick %(number)s."
    ),
    "tally_left": N_("Cards left for %(player)s: tally %(count)s, recorded %(found)s."),
    "tally_threshold": N_("Above %(total)s: tally %(player)s, recorded %(other)s."),
    "tally_needs_tricks": N_(
        "After the recorded tricks, %(player)s would need more tricks than the tally gives to "
        "take all that."
    ),
    "tally_no_sweep": N_("%(player)s can't win every trick: one is recorded for %(other)s."),
    "tally_obers_short": N_(
        "Obers of %(player)s: tally %(count)s, but at least %(found)s by what is recorded."
    ),
    "tally_order": N_("By what is recorded, %(other)s went out before %(player)s."),
    "tally_other_bid": N_(
        "The recorded tricks or cards don't fit this contract and bidder. Take them back first."
    ),
    "tally_out_of_reach": N_("The tally can't be reached in the tricks that are left (%(count)s)."),
    "tally_passes_short": N_(
        "Passes of %(player)s: tally %(count)s, but at least %(found)s by what is recorded."
    ),
    "tally_table": N_("The tally can't follow from the trick on the table: %(cards)s."),
    "tally_train": N_(
        "From the recorded total, the cards that are left can't cross the marks in this order."
    ),
    "tally_tricks_short": N_(
        "Tricks of %(player)s: tally %(count)s, but at least %(found)s by what is recorded."
    ),
    "tally_winner": N_("Trick %(number)s: tally %(player)s, recorded %(other)s."),
}
