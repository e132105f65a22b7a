"""Why a file is refused."""

from companion.wording import N_

SENTENCES = {
    "bad_json": N_("This is not valid JSON: see line %(line)s, column %(column)s (%(detail)s)."),
    "file_too_large": N_("A record can be at most %(most)s MB."),
    "in_round": N_("round %(number)s: %(cause)s"),
    "key_missing": N_("“%(key)s” is missing."),
    "key_twice": N_("The key “%(key)s” is given twice."),
    "newer_format": N_("This release reads records of “format” 1, but this one says %(text)s."),
    "no_file": N_("Choose a record file first."),
    "not_a_boolean": N_("“%(key)s” must be true or false."),
    "not_a_list": N_("“%(key)s” must be a list in square brackets."),
    "not_an_integer": N_("“%(key)s” must be a whole number, with no quotes or decimal point."),
    "not_an_object": N_("“%(key)s” must be an object in curly brackets."),
    "not_text": N_("“%(key)s” must be text in quotes."),
    "not_utf8": N_("The file is not UTF-8 text. Save it as UTF-8 and try again."),
    "number_too_long": N_("The record holds a number with too many digits."),
    "player_count": N_("“players” must list from %(least)s to %(most)s names."),
    "record_not_object": N_("A record must be one object in curly brackets."),
    "round_not_object": N_("A round must be an object in curly brackets."),
    "seats_missing": N_("With more than four players, the first round must give its “seats”."),
    "too_deep": N_("The record is nested more than %(most)s levels deep."),
    "too_many_items": N_("“%(key)s” has too many items."),
    "too_many_values": N_("A record can hold at most %(most)s values."),
    "unknown_key": N_("Unknown key “%(key)s”."),
    "unreadable": N_("A value can't be read: %(key)s (%(detail)s)."),
}

REMARKS = {
    "date_unreadable": N_(
        "The date in this file can't be read, so check the session's date under Table. The record "
        "keeps what was written."
    ),
    "note_shortened": N_("The note is too long to be shown whole. The record keeps all of it."),
    "history_differs": N_(
        "The history in this file doesn't match its rounds, so only the rounds were imported: "
        "no earlier corrections, challenges or payments."
    ),
    "history_too_long": N_(
        "This session's history was too long for a file, so only the rounds were imported: "
        "no earlier corrections, challenges or payments."
    ),
    "title_shortened": N_("The title is too long to be shown whole. The record keeps all of it."),
}
