"""Limits on input, all well above real use. docs/hosting.md states them."""

MOST_PLAYERS = 16
MOST_AT_TABLE = 8
MOST_SITTINGS = 20
MOST_SEASONS = 100
MOST_AT_NIGHT = 60
MOST_MEMBERS = 200
MOST_ROUNDS = 10_000
MOST_AHEAD = 500  # Rounds of a schedule, sent to a phone for when it has no signal.
MOST_PLAYS = 200
MOST_CLAIMS = 1_000
MOST_EVENTS = 200_000
MOST_HISTORY = 30_000  # The events that aren't taps on a pad.
SPARE_EVENTS = 1_000  # Beyond those two, for closing a full session and settling up.
MOST_CHANGES = 200  # To one round.
LARGEST_NUMBER = 1_000_000
LARGEST_PAYMENT = LARGEST_NUMBER**2
LONGEST_NAME = 40
LONGEST_KEY = 40
LONGEST_TITLE = 80
LONGEST_NOTE = 500
MOST_SERIES = 100
MOST_CONTRACTS = 24
MOST_COUNTS = 8  # In one contract.
LONGEST_RULEBOOK = 100_000  # Characters, with every `meta`.
LONGEST_LINKED_RULEBOOK = 6_000  # Packed. Many proxies take no address of over 8 KiB.
MOST_KEPT_RULEBOOKS = 50
MOST_RECORD_BYTES = 16 * 2**20
MOST_PAST_EVENINGS = 5_000
MOST_SHEET_BYTES = 2 * 2**20
MOST_UNPACKED_BYTES = 16 * 2**20
MOST_CELLS = 200_000
DEEPEST_JSON = 24
MOST_JSON_VALUES = 2_500_000
LONGEST_JSON_LIST = 250  # Apart from the rounds, and what is in a `meta`.


DAYS_UNTIL_ERASED = 30
