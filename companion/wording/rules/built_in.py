"""The words for the built-in contracts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.rules.referee.duties import FIRST_TRICK_HEART, FIRST_TRICK_OBER
from companion.wording import N_


@dataclass(frozen=True)
class Words:
    """The sentences may name any house rule, as `%(big_stake)s` does."""

    title: str
    rules: str
    reminder: str = ""
    hungarian: str = ""
    # Reminders that replace the usual one while a house rule has the given value.
    instead: Mapping[tuple[str, object], str] = field(default_factory=dict)
    # Paragraphs that follow while a house rule has the given value, or `CHANGED` from the usual.
    notes: Mapping[tuple[str, object], str] = field(default_factory=dict)
    ending: str = ""
    asks: Mapping[str, str] = field(default_factory=dict)


CHANGED = object()
_TAKE_ALL = N_("At this table, who takes them all scores 0, and the others %(take_all)s each.")

WORDS: Mapping[str, Words] = {
    "regular": Words(
        N_("Regular"),
        N_(
            "When everyone passes, forehand leads and all try not to capture what counts: 1 for "
            "each heart, 4 for the Ober of acorns and 8 for the Ober of leaves, 20 in all. "
            "Whoever ends on 0 is clean, with or without tricks."
        ),
        N_("Stay clean: a heart counts 1, the Obers of leaves and acorns 8 and 4."),
        notes={("point_stake", CHANGED): N_("Chips for each point: %(point_stake)s.")},
    ),
    "small": Words(
        N_("Small"),
        N_(
            "The bidder leads and must lose every trick, while the others try to force one on "
            "them†. The round is over once the bidder wins a trick. The stake is %(small_stake)s: "
            "each opponent pays it if the bid is made, and gets it if the bid fails. Cards count "
            "nothing and the pot stays as it is†."
        ),
        N_("The bidder must lose every trick. Stake: %(small_stake)s."),
        notes={
            ("small_must_beat", True): N_(
                "Whoever can follow suit must also beat the trick if they can†."
            )
        },
    ),
    "big": Words(
        N_("Big"),
        N_(
            "The bidder leads and must win every trick against all the others. The round is over "
            "once anyone else wins one. The stake is %(big_stake)s: each opponent pays it if the "
            "bid is made, and gets it if the bid fails. Cards count nothing and the pot stays as "
            "it is†."
        ),
        N_("The bidder must win every trick. Stake: %(big_stake)s."),
    ),
    "no_hearts": Words(
        N_("No hearts"),
        N_("Every trick is played, with 1 point for each heart captured."),
        N_("Avoid hearts: 1 point each."),
        "pirosfogás",
        notes={
            ("first_trick_bans", True): N_(
                "Nobody leads or throws a heart to the first trick while they have another choice."
            ),
            ("take_all", CHANGED): _TAKE_ALL,
        },
    ),
    "obers": Words(
        N_("No Obers"),
        N_("Every trick is played, with 2 points for each Ober captured."),
        N_("Avoid Obers: 2 points each."),
        "felsőfogás",
        notes={
            ("first_trick_bans", True): N_(
                "An Ober may go to the first trick only as its holder's one card of the suit led."
            ),
            ("take_all", CHANGED): _TAKE_ALL,
        },
    ),
    "no_tricks": Words(
        N_("No tricks"),
        N_("Every trick is played, with 1 point for each trick won."),
        N_("Avoid tricks: 1 point each."),
        "ütésfogás",
    ),
    "first_last": Words(
        N_("First and last"),
        N_("The first trick and the last cost %(first_last_points)s points each."),
        N_("Avoid the first and last trick: %(first_last_points)s points each."),
        "első-utolsó",
        {
            ("first_last_short", True): N_(
                "Two cards each. Each trick costs %(first_last_points)s points."
            )
        },
        {
            ("first_last_short", True): N_(
                "Everyone gets only two cards, and the next dealer takes the rest."
            )
        },
    ),
    "fifth_trick": Words(
        N_("Fifth trick"),
        N_("The fifth trick costs 8 points, and ends the round."),
        N_("Avoid the fifth trick: 8 points."),
        "ötödik ütés",
        asks={"taker": N_("Who won the fifth trick?")},
    ),
    "seventh_trick": Words(
        N_("Seventh trick"),
        N_("The seventh trick costs 8 points, and ends the round."),
        N_("Avoid the seventh trick: 8 points."),
        "hetedik ütés",
        asks={"taker": N_("Who won the seventh trick?")},
    ),
    "red_king": Words(
        N_("Red King"),
        N_("The round ends with the trick that holds the King of hearts."),
        N_("Avoid the King of hearts: 8 points, 16 in the first trick, 32 in the last."),
        "piros király",
        {("red_king", "flat"): N_("Avoid the King of hearts: 8 points.")},
        {
            ("red_king", "scale"): N_(
                "Its winner scores 16 in the first trick, 8 in a middle one and 32 in the last, or "
                "64 there if anyone† announced it beforehand."
            ),
            ("red_king", "flat"): N_("Its winner scores 8."),
        },
    ),
    "hairy_ape": Words(
        N_("Hairy ape"),
        N_(
            "Hold your cards facing the others. Everyone lays one unseen, in any order†. In each "
            "suit the highest card takes that suit's cards†, and a lone card goes back to its "
            "player. Taking the King of hearts costs 8 points and ends the round†."
        ),
        N_("Play blind. The King of hearts costs 8 points."),
        "szőrös majom",
    ),
    "train": Words(
        N_("Train"),
        N_(
            "In turn, lay any card† onto one running total: Ace 11, X 10, King 4, Ober 3, Unter 2, "
            "the rest nothing. Taking the total above 25 scores 1, above 50 scores 2, above 75 "
            "scores 3, and above 100 scores 4 and ends the round†."
        ),
        N_("Don't take the total above 25, 50, 75 or 100: 1, 2, 3 and 4 points."),
        "vonat",
        {
            ("train", "reward"): N_(
                "Take the total above 25, 50, 75 or 100: 1, 2, 3 and 4 points off."
            )
        },
        {
            ("train", "penalty"): N_("These points are penalties†."),
            ("train", "reward"): N_("At this table, these points are a reward."),
        },
    ),
    "quartel": Words(
        N_("Quartel"),
        N_(
            "The leader lays any card, and whoever holds the next higher one of its suit adds it. "
            "A run stops at four cards or where the next card is gone, and who laid its last card "
            "leads."
        ),
        N_("Shed your cards in runs: 1 point for each card left."),
        "kvart",
        notes={
            ("quartel_wraps", False): N_("A run stops at the Ace."),
            ("quartel_wraps", True): N_("The VII follows the Ace."),
        },
        ending=N_(
            "A card with nothing above it is put away, and its player leads again†. When a hand "
            "is empty, each card still held costs 1 point."
        ),
    ),
    "all_bad": Words(
        N_("All bad"),
        N_(
            "Every trick is played, and these contracts count at once: %(all_bad)s. A King of "
            "hearts that counts is a flat 8†."
        ),
        N_("Avoid: %(parts)s."),
        "mindenrossz",
        notes={
            ("first_trick_bans", True): N_(
                "The first-trick bans of its parts hold†: follow suit, then play no Ober, then no "
                "heart, skipping any step that would leave you no card†."
            )
        },
    ),
    "lorum": Words(
        N_("Lórum"),
        N_(
            "The first card sets the starting rank. In turn, open another suit with that rank or "
            "add the next higher card to an open one, the VII following the Ace†. Pass only if you "
            "can't play."
        ),
        N_("Dominoes. Points: 1 for each card left, %(pass_points)s for each pass."),
        "lórum",
        {
            ("lorum_play_on", True): N_(
                "Dominoes until one is left. Points: cards left × 1, 2 or 3, and "
                "%(pass_points)s for each pass."
            )
        },
        {
            ("lorum_play_on", False): N_(
                "When a hand is empty, each card still held costs 1 point."
            ),
            ("lorum_play_on", True): N_(
                "Play goes on until one is left. The cards held when the first went out† count 1 "
                "for the second, 2 for the third and 3 for any fourth."
            ),
            ("pass_points", 1): N_("Each pass in the round costs 1 point†."),
        },
    ),
}

ASKS = {
    "leaf_ober": N_("Ober of leaves · 8"),
    "acorn_ober": N_("Ober of acorns · 4"),
    "hearts": N_("Hearts"),
    "all_tricks": N_("With all 20: every trick too?"),
    "made": N_("Result"),
    "obers": N_("Obers"),
    "tricks": N_("Tricks"),
    "first": N_("First trick"),
    "last": N_("Last trick"),
    "taker": N_("King of hearts"),
    "trick": N_("In which trick"),
    "crossed": N_("Above 25, 50, 75 and 100"),
    "left": N_("Cards left"),
    "passes": N_("Passes"),
    "order": N_("Order of going out"),
    "passed": N_("Result"),
    "chosen": N_("Contract picked"),
    "points": N_("Points"),
}
BANS: Mapping[tuple[str, ...], str] = {
    (FIRST_TRICK_HEART,): N_("No heart in the first trick."),
    (FIRST_TRICK_OBER,): N_("No Ober in the first trick."),
    (FIRST_TRICK_OBER, FIRST_TRICK_HEART): N_("No Ober or heart in the first trick."),
}
