"""Why a change to a session is refused."""

from companion.wording import N_

SENTENCES = {
    "bad_currency": N_("A currency is a code of three letters, such as EUR, HUF or CZK."),
    "being_recorded": N_("A round is being recorded. Finish it or redeal first."),
    "breaks_draft": N_("The round being recorded would no longer make sense: %(cause)s"),
    "breaks_entry": N_("The entry after round %(number)s would no longer make sense: %(cause)s"),
    "breaks_round": N_("Round %(number)s would no longer make sense: %(cause)s"),
    "changed_meanwhile": N_("This was changed on another phone meanwhile. Check it and try again."),
    "closed": N_("This session is closed. Reopen it from the summary to play on."),
    "dealer_sits_out": N_("The first dealer must be one of the first four players."),
    "entered_already": N_("This has been entered already."),
    "full": N_("This session is full. Start a new one."),
    "head_count": N_("This game needs from %(least)s to %(most)s people at the table."),
    "more_than_owed": N_("That is more than is owed."),
    "moved_on": N_("The table has moved on since this screen was drawn. Check it and try again."),
    "no_card_pad": N_("This contract is not recorded card by card."),
    "no_change": N_("That would change nothing."),
    "no_passing": N_("Nobody can pass in this contract."),
    "no_running_total": N_("This contract has no running total."),
    "no_start": N_("A session's history must begin with its start."),
    "not_bought": N_("Nobody can hand back more chips than they bought."),
    "only_from_the_start": N_(
        "“%(rule)s” can change only from the start. Choose that under Applies."
    ),
    "own_seller": N_("Nobody can buy chips from themselves."),
    "seller_lacks": N_("%(player)s has no more chips to sell than %(count)s."),
    "not_closed": N_("Close the session before marking payments."),
    "not_due": N_("This payment is no longer due."),
    "not_latest": N_("Another round has been saved since. Void this one from the sheet."),
    "not_on_schedule": N_("That round is not on the schedule."),
    "not_seated": N_("%(player)s is not playing in this round."),
    "not_void": N_("This entry is not void."),
    "note_too_long": N_("A note can have at most %(most)s characters."),
    "nothing_to_take_back": N_("There is nothing to take back."),
    "other_kind": N_("A correction must be the same kind of entry as the one it replaces."),
    "other_way": N_("This round is already being recorded in another way."),
    "plays_after_end": N_("The round was already over, but more plays follow."),
    "preview_outdated": N_("The sheet has changed meanwhile. This is what would happen now."),
    "maybe_saved": N_("Round %(number)s has the same result. Was yours another round?"),
    "saved_alike": N_("Round %(number)s was saved already, with the same result."),
    "saved_meanwhile": N_("Not saved: round %(number)s has been entered meanwhile."),
    "saved_otherwise": N_("Round %(number)s was saved meanwhile, with another result."),
    "at_the_table": N_(
        "%(player)s is at the table already. If this is someone else, tell them apart."
    ),
    "done_since": N_("Something else has been done since. Check what Undo would take back now."),
    "has_left": N_("%(player)s has left the table."),
    "name_in_use": N_(
        "%(player)s is another player's name. If two players were entered the wrong way round, "
        "use “Swap seats” instead."
    ),
    "repeated": N_("The same was entered a moment ago."),
    "turn_in_progress": N_(
        "That turn of %(contract)s is being recorded. Finish it or redeal first."
    ),
    "turn_played": N_(
        "%(player)s has led that turn of %(contract)s already, in round %(number)s. Correct or "
        "void that round first."
    ),
    "unconfirmed": N_("This would drop something that was entered, so it was not done."),
    "points_only": N_("This table plays for points only."),
    "pot_needs_chips": N_("A kassza is played for chips. Correct the starting rules first."),
    "paid_for": N_("Payments have been marked that may cover this session. Undo them first."),
    "rate_fixed": N_(
        "Bills have been paid in another currency or in smaller coins. Undo those payments first."
    ),
    "schedule_misplaced": N_("Only a points game has a schedule, and it needs one."),
    "schedule_over": N_("No round is left on the schedule."),
    "seat_shared": N_("Every seat needs a player of its own."),
    "seats_changed": N_("The seats have changed."),
    "tick_two": N_("%(rule)s: tick two or more."),
    "too_many_changes": N_("One round can be changed at most %(most)s times."),
    "too_many_players": N_("A session can have at most %(most)s players."),
    "too_many_plays": N_("A round can have at most %(most)s plays."),
    "too_many_rounds": N_("A session can have at most %(most)s rounds."),
    "two_seats": N_("A player has two seats."),
    "unanswered": N_("Still to enter: %(question)s"),
    "undone_already": N_("This was already undone or voided."),
    "unknown_player": N_("%(player)s is not one of the players."),
    "unknown_round": N_("This session has no such round."),
    "void": N_("This entry is void. Restore it first."),
    "invalid_form": "%(text)s",  # Its fields have said it.
}
