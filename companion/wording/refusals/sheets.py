"""Why a past evening or a sheet of results is refused."""

from companion.wording import N_

SENTENCES = {
    "evening_corrected": N_(
        "This evening was corrected on another phone meanwhile. Save again to replace that."
    ),
    "evening_removed": N_("That evening has been removed."),
    "no_result": N_("%(name)s has no result."),
    "too_few_results": N_("Enter the results of at least two players."),
    "too_many_evenings": N_("A group can have at most %(most)s past evenings."),
    "two_results": N_("%(name)s would have two results in one evening (%(text)s)."),
}
