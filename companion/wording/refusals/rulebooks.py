"""Why a table's own rulebook, or a round under it, is refused."""

from companion.wording import N_

SENTENCES = {
    "all_of_one": N_("Taking them all needs more than one card or trick that counts."),
    "bad_key": N_("“%(text)s” can't be a key: use up to %(most)s small letters, digits and _."),
    "cannot_double": N_("“%(key)s” can't be doubled here."),
    "cards_or_trick": N_("The count “%(key)s” needs either “cards” or “trick”."),
    "cards_taken_out": N_("Every card of “%(key)s” is taken out when three play."),
    "count_total": N_("“%(key)s” adds up to %(found)s, but the deck has %(total)s."),
    "counts_clash": N_(
        "These counts can't all be true: a card that is in several of them goes to one player."
    ),
    "from_above_limit": N_("“from” can be at most the limit, %(most)s."),
    "in_contract": N_("“%(key)s” in the rulebook: %(cause)s"),
    "in_rulebook": N_("The rulebook: %(cause)s"),
    "kassza_negative": N_("Negative or free points can't be combined with the kassza."),
    "key_is_built_in": N_("“%(key)s” is the key of a built-in contract. Give your own another."),
    "list_length": N_("“%(key)s” must list from 1 to %(most)s."),
    "needs_more_tricks": N_("These counts can't all be true: they need more than %(most)s tricks."),
    "empty_card_list": N_("The list of cards is empty. Pick at least one."),
    "not_built_in": N_(
        "No built-in contract has the key “%(key)s”. One of your own needs a “name” and a “play”."
    ),
    "not_for_kassza": N_(
        "“%(name)s” can give negative points, which the kassza can't pay. Settle by differences "
        "under House rules, or edit the rulebook."
    ),
    "not_for_three": N_(
        "“%(name)s” counts cards that are all taken out when three play. Take out other cards "
        "under House rules, or edit the rulebook."
    ),
    "is_rulebook": N_(
        "This is a rulebook, which holds no results. Use “Upload a rulebook”, under Rulebooks on "
        "the home page."
    ),
    "rulebook_played": N_("The group has evenings of this rulebook, so it stays."),
    "too_many_rulebooks": N_("A group can keep at most %(most)s rulebooks."),
    "nothing_to_break": N_("No card counts here, so this ban could never be “broken”."),
    "nothing_to_pick": N_("An exam needs another contract to pick."),
    "only_names_nothing": N_(
        "“only” names “%(key)s”, but none of the rulebook's own contracts has that count."
    ),
    "points_total": N_("The points add up to %(found)s, but must add up to %(total)s."),
    "rulebook_link_cut": N_(
        "This link to a rulebook is cut short or mistyped. Ask for the whole link, or for the file."
    ),
    "rulebook_misplaced": N_("A record has a “rulebook” if its “game” is “custom”, and only then."),
    "rulebook_too_long": N_("A rulebook can have at most %(most)s characters."),
    "tally_count_short": N_(
        "“%(key)s”: the tally gives %(player)s %(count)s, but %(found)s are recorded already."
    ),
    "series_count": N_("An evening has from 1 to %(most)s series."),
    "contract_played": N_(
        "Round %(number)s was played as %(contract)s. Void or correct it before taking that out."
    ),
    "text_too_long": N_("“%(key)s” can have at most %(most)s characters."),
    "too_few_for_named": N_("%(player)s has too few tricks to have won those that count."),
    "trick_won_twice": N_("Trick %(number)s is given to two players."),
    "tricks_differ": N_("The tricks are counted twice, with different results."),
    "who_laid_it": N_("First tap who laid the card."),
}
