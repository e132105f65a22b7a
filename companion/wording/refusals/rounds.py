"""Why a round, a house rule or an amount is refused."""

from companion.wording import N_

SENTENCES = {
    "adjustment_first": N_("With more than four players, an adjustment must follow a round."),
    "adjustment_total": N_("An adjustment must add up to 0, but this adds up to %(total)s."),
    "adjusts_nothing": N_("An adjustment needs an amount. To be rid of this one, void it."),
    "ambiguous_number": N_(
        "Does “%(text)s” mean %(whole)s or %(fraction)s? Type the one that you mean."
    ),
    "amount_out_of_range": N_("The amount must be above 0 and at most %(most)s."),
    "announced_too_early": N_(
        "An announced King must fall in trick 8, but it fell in trick %(number)s."
    ),
    "answer_out_of_range": N_("%(question)s: a whole number from %(least)s to %(most)s."),
    "bids_all_passed": N_("By the bids everyone passed, but the round has a bidder."),
    "bids_disagree": N_(
        "The winning bid is “%(contract)s” (%(player)s), but the round says otherwise."
    ),
    "bids_out_of_order": N_("The bids must give one call for every seat, in order from forehand."),
    "buys_nothing": N_("Enter how many chips are bought: it can't be 0."),
    "buys_own_lead": N_("Forehand has the lead already, and can't buy it."),
    "card_twice": N_("The same card appears twice: %(card)s."),
    "cards_dont_fit": N_("%(player)s has more cards than fit in the tricks won (%(count)s)."),
    "cards_missing": N_(
        "Cards that count are missing, and no trick is left to hold them: %(cards)s."
    ),
    "contract_twice": N_("A list can hold each optional contract only once."),
    "hearts_total": N_("The hearts add up to %(found)s, but the deck has %(total)s."),
    "in_play_number": N_("Play %(number)s: %(cause)s"),
    "kassza_reward": N_("The kassza can't be combined with a train that is a reward."),
    "king_without_heart": N_("%(player)s has the King of hearts, but no heart."),
    "misplaced_key": N_("“%(key)s” doesn't belong in this round."),
    "name_count": N_("“%(key)s” must list exactly %(count)s names."),
    "no_bidder": N_("A big or small needs its bidder."),
    "no_heart_ober": N_("Nobody has the Ober of hearts, which counts as a heart and an Ober."),
    "no_result": N_("The round needs a tally, tricks or plays."),
    "no_seat_lately": N_("%(player)s had no seat in the latest round."),
    "no_such_contract": N_("This game has no such contract."),
    "no_such_value": N_("No card worth %(value)s is left."),
    "nobody_out": N_("Nobody went out: exactly one player must have 0 cards left."),
    "not_a_number": N_("“%(text)s” is not a number."),
    "not_asked": N_("%(question)s: this doesn't belong in the round under its rules."),
    "not_counts": N_("“%(key)s” must give a count for each player."),
    "not_first_out": N_("%(player)s has no cards left, so must be first out."),
    "not_in_layout": N_("This card doesn't fit the layout: %(card)s."),
    "not_in_run": N_("This card doesn't fit the run, which goes on with: %(card)s."),
    "not_in_tricks": N_("This contract is not played in tricks."),
    "not_one_of": N_("“%(key)s” must be one of: %(values)s."),
    "not_some_of": N_("“%(key)s” must list two or more of these, each once: %(values)s."),
    "obers_total": N_("The Obers add up to %(found)s, but the deck has %(total)s."),
    "order_repeats": N_("The order of going out must name each player once."),
    "out_of_range": N_("“%(key)s” must be a whole number from %(least)s to %(most)s."),
    "out_of_turn": N_("%(player)s plays out of turn. Next to play: %(other)s."),
    "pass_first": N_("Nobody can pass before the first card."),
    "player_twice": N_("A player is listed twice, spelt in two ways."),
    "pot_overdrawn": N_("This would take the pot below 0: it holds only %(pot)s."),
    "rule_fixed": N_("“%(key)s” can't change once the session has started."),
    "seat_count": N_(
        "A round has four seats, or three in the Slovak game, but this has %(count)s."
    ),
    "second_blind_card": N_("%(player)s lays a second card before everyone has laid one."),
    "several_out": N_("More than one player went out: only one can have 0 cards left."),
    "sweep_lacks_cards": N_("Who wins every trick also has every heart and both Obers."),
    "tally_lacks": N_("The tally must say “%(key)s”."),
    "too_few_for_ends": N_("%(player)s has too few tricks for the first or last one."),
    "too_few_plays": N_("Too few plays: they stop before the round ends."),
    "too_few_tricks": N_("Too few tricks: they stop before the round ends."),
    "too_many_decimals": N_("This amount has too many decimal places."),
    "too_many_left": N_("Nobody can have more than %(most)s cards left."),
    "trick_too_large": N_("Trick %(number)s has too many cards: a trick holds %(most)s."),
    "tricks_after_end": N_("The round ended with trick %(number)s, but more follow."),
    "tricks_total": N_("The tricks add up to %(found)s, but a round has %(total)s."),
    "two_depths": N_("A round takes only one of tally, tricks and plays."),
    "unknown_call": N_("“%(text)s” is not a call: use pass, small or big."),
    "unknown_card": N_("“%(text)s” is not a card of this deck."),
    "unknown_contract": N_("This game has no contract “%(key)s”."),
    "unknown_rule": N_("This game has no house rule “%(key)s”."),
    "unknown_tally_key": N_("Unknown key “%(key)s” in the tally. This round takes: %(keys)s."),
}
