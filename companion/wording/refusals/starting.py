"""Why a session is not started, not opened, or not put into a group."""

from companion.wording import N_

SENTENCES = {
    "dealer_absent": N_(
        "Player %(number)s is to deal first, but has no name. Type it, or choose another dealer."
    ),
    "described_meanwhile": N_(
        "Another phone has just changed this, as shown below. Save again to replace it with yours."
    ),
    "link_replaced": N_("This link has been replaced. Ask someone at the table for the new one."),
    "link_unknown": N_(
        "This link leads nowhere here. It is mistyped or belongs to another server, or what it "
        "led to has been deleted."
    ),
    "night_under_way": N_("Tables have been started already for some of these people."),
    "no_link": N_(
        "This holds no whole link to a session, a group or a rulebook. Copy all of the link, and "
        "paste it again."
    ),
    "one_group": N_("Do just one of these: pick a group, name a new one, or paste a link."),
    "play_has_begun": N_(
        "A round has been played. For a substitute, use “Someone joins” under People."
    ),
    "tables_playing": N_("A table is still playing. End it first."),
    "season_backwards": N_("A season can't end before it begins."),
    "too_many_seasons": N_("A group can have at most %(most)s seasons."),
    "reopened": N_("This session has been reopened. Close it before playing again."),
    "turnout": N_(
        "This game needs from %(least)s to %(most)s people for a tournament. Ticked or typed: "
        "%(total)s."
    ),
    "unlikely_year": N_("The date is in the year %(number)s. Check it."),
}
