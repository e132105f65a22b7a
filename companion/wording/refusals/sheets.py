"""Why a past evening or a sheet of results is refused."""

from companion.wording import N_

SENTENCES = {
    "evening_corrected": N_(
        "This evening was corrected on another phone meanwhile. Save again to replace that."
    ),
    "evening_removed": N_("That evening has been removed."),
    "name_without_result": N_("%(name)s has no result."),
    "too_few_results": N_("Enter the results of at least two players."),
    "too_many_evenings": N_("A group can have at most %(most)s past evenings."),
    "two_results": N_("%(name)s would have two results in one evening (%(text)s)."),
    "results_differ": N_(
        "The group has other results for an evening of this sheet (%(text)s). Say "
        "what to do with them."
    ),
    "chip_unknown": N_("Cell %(place)s: “%(text)s” looks like money. What was a chip worth?"),
    "columns_misfit": N_(
        "Choose one column for the date. Then choose one for each player, or one for "
        "names and one for results."
    ),
    "columns_unclear": N_("What do these columns hold: %(text)s?"),
    "date_to_come": N_("Cell %(place)s: “%(text)s” is still to come. Do such evenings count?"),
    "encoding_unclear": N_("This file isn't Unicode. Does it say “%(text)s” or “%(other)s”?"),
    "not_rows": N_("“%(text)s” names no row. Write numbers, such as 5, 9-12."),
    "row_adds_up": N_("Row %(place)s, “%(text)s”, is the sum of those above it. Is it an evening?"),
    "damaged_workbook": N_(
        "This workbook is damaged or has a password. Save it again as plain xlsx or CSV."
    ),
    "date_unclear": N_("Cell %(place)s: which date is “%(text)s”?"),
    "dates_disagree": N_(
        "Cell %(place)s: “%(text)s” has day and month in another order than the dates above."
    ),
    "empty_file": N_("This file is empty. Save or download it again."),
    "game_unknown": N_("Which game are these the results of?"),
    "is_database": N_(
        "This is a database, such as a backup. Use a session's record (JSON), or a sheet as CSV"
        " or xlsx."
    ),
    "is_pdf": N_("This is a PDF. Use a session's record (JSON), or a sheet as CSV or xlsx."),
    "is_picture": N_(
        "This is a picture. Use a session's record (JSON), or a sheet as CSV or xlsx, or type "
        "the results in with “Add a past evening”."
    ),
    "is_record": N_(
        "This is JSON, like a session's record, and not a sheet. Use “Import a record” on the "
        "home page."
    ),
    "is_score_sheet": N_(
        "This is one session's score sheet as CSV, which can't be imported. Use that session's "
        "record (JSON) from its Table page, or a group's results.csv."
    ),
    "is_sheet": N_(
        "This is a sheet of results, not a session's record. "
        "Use “Import a sheet” in your group, or first “Create a group” under More."
    ),
    "is_unknown": N_(
        "This is neither a record nor a sheet. Use a session's record (JSON), or a sheet as "
        "xlsx or as CSV in UTF-8."
    ),
    "name_twice": N_(
        "Cell %(place)s: “%(text)s” comes twice in one evening. Tell the players apart, or the "
        "evenings with a “session” column."
    ),
    "no_table": N_(
        "This is no record (JSON), and no results were found in it. A sheet needs a header row,"
        " a date column and a column for each player, or the columns date, player and result."
    ),
    "not_a_date": N_("Cell %(place)s: “%(text)s” is not a date with a day, a month and a year."),
    "not_a_game": N_(
        "Cell %(place)s: “%(text)s” is not a game. Write slovak, hungarian or the name of one of "
        "the group's rulebooks."
    ),
    "not_a_name": N_(
        "Cell %(place)s: “%(text)s” is not a readable name of up to %(most)s characters."
    ),
    "not_a_result": N_(
        "Cell %(place)s: “%(text)s” is not a number. Write the result, or leave it blank for "
        "someone who didn't play."
    ),
    "number_unclear": N_("Cell %(place)s: which number is “%(text)s”?"),
    "one_sheet": N_("Either choose a file or paste cells."),
    "open_quote": N_("Row %(place)s opens a quotation mark and doesn't close it."),
    "result_not_whole": N_(
        "Cell %(place)s: “%(text)s” is not a whole number of up to %(most)s. Results are chips "
        "or points, not money."
    ),
    "result_without_name": N_("Cell %(place)s: a result has no name."),
    "row_without_date": N_(
        "Row %(place)s, “%(text)s”, has no date. Do such rows belong to the date above them?"
    ),
    "sheet_too_large": N_("A sheet can be at most %(most)s MB."),
    "too_many_cells": N_(
        "A sheet can have at most %(most)s cells, counting the blanks between them."
    ),
    "workbook_too_large": N_(
        "A workbook can unpack to at most %(most)s MB. Save the results alone as CSV."
    ),
    "worksheet_game_unknown": N_("Which game is the worksheet “%(name)s” about?"),
}
