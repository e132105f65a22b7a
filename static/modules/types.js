// The shapes that the modules share. `web/play/phone_data.py` and `offline.py` write most of them.

/**
 * @typedef {string} Player
 * @typedef {Record<string, number>} Amounts By player. The pot's key is "".
 * @typedef {Record<string, string>} Values What a form's fields hold, by name.
 * @typedef {[string, string][]} Pairs
 * @typedef {[symbol: string, transform: string][]} Picture
 * @typedef {{ chips: Amounts, points: Amounts }} Change
 * @typedef {Change & { rounds: Amounts, seats: Player[] }} Standing `seats` are the last round's.
 */

/**
 * @typedef {object} Prices As in `rules/accounts/prices.py`.
 * @property {{ key: string, points: number, by: string | null, weights: Record<string, [number, string]> }[]} counts
 * @property {{ taker: number, others: number } | null} override
 * @property {{ points: number, exactly: number, since: number, only: string | null } | null} limit
 * @property {{ chips: number, who: string, won: string, outcomes: string[] } | null} stake
 * @property {{ takers: string | null, outcomes: string[], when_one_has_all: string | null, is_shared_then: boolean, stake: number } | null} pot
 * @property {boolean} keeps_points
 *
 * @typedef {object} Played A round with its result, which is all that its prices need.
 * @property {Player[]} seats
 * @property {Player} forehand
 * @property {Player | null} bidder
 * @property {{ buyer: Player, price: number } | null} lead
 * @property {string[]} doubled
 * @property {Record<string, any>} tally
 *
 * @typedef {Change & { outcome: string, players: Player[], won: number, paid: number }} Settlement
 */

/**
 * @typedef {object} Question
 * @property {"seat" | "counts" | "choice" | "select" | "typed"} kind
 * @property {string} name Of its field. Counts have one for each player: `hearts-p1`.
 * @property {string} key In the tally.
 * @property {string} label
 * @property {[text: string, values: Record<string, string | number>]} words
 * @property {Picture} picture
 * @property {number | null} [total] What the numbers must add up to.
 * @property {number} [most]
 * @property {boolean} [oneZero] Whether exactly one number is 0.
 * @property {Pairs} [choices]
 * @property {string | null} [preset]
 * @property {number} [place] In an answer that is a list of players.
 * @property {number} [tag] What tells it from the others of that list.
 * @property {string} [after] The list is an order, and begins with whoever has none of this count.
 * @property {{ whose: string[], counted: string, total: number }} [when] Only if one player has all these.
 *
 * @typedef {object} Contract
 * @property {string} title
 * @property {string} hint
 * @property {Picture} emblem
 * @property {boolean} hasBidder
 * @property {Pairs} doubles
 * @property {Question[]} questions
 * @property {Prices} prices
 *
 * @typedef {object} Frame A round before its result.
 * @property {number} number
 * @property {string} contract Unless a bid or a choice says otherwise.
 * @property {Player[]} seats
 * @property {Player} forehand
 * @property {Player} dealer
 * @property {Played["lead"]} lead
 * @property {string[]} choices What forehand may choose from.
 * @property {string} next The title of the contract after it.
 * @property {number} [place] In the schedule. Forehand has each contract once in a place.
 * @property {string} [turn] The server's name for it, once it is the round in progress there.
 * @property {number} [seen] The version that it follows.
 * @property {string} [note]
 *
 * @typedef {{ number: number | null, contract: string | null, title: string, change: Amounts, pot: number }} Row
 */

/**
 * @typedef {object} Served What the server says with a page that has a felt.
 * @property {number} version
 * @property {number} number Of the round in progress.
 * @property {number | null} planned
 * @property {string} mark Changes when the coming rounds do.
 * @property {boolean} isClosed
 * @property {number} playedAt
 * @property {Record<Player, { name: string, initial: string, hue: string }>} people
 * @property {Standing} standing
 * @property {Change} moved By the last thing done.
 * @property {boolean} follows Whether that was a round which came in one batch with the one before.
 * @property {Row | null} last
 * @property {boolean} hasBidding
 * @property {boolean} byPoints
 * @property {boolean} hasPot
 * @property {boolean} hasChips
 * @property {Amounts | null} stacks
 * @property {{ currency: string, chip: string, digits: number, step: number } | null} rate
 * @property {{ points: number, near: number } | null} limit
 * @property {Frame | null} round
 * @property {Record<string, Contract>} contracts Those that this round can be.
 * @property {Values} known The answers that the server holds.
 * @property {Amounts} floors The least that a count can be, by field.
 * @property {Values | null} [returned] Answers that come back to this phone: refused, or undone.
 * @property {boolean} [canScore]
 * @property {boolean} [canBid]
 * @property {boolean} [takesPasses]
 * @property {number | null} [agreed] The rounds of a sitting that has no schedule.
 * @property {Change} [saved] What the round did, if it is a saved one that is being fixed.
 * @property {boolean} [isLone] Whether it is one round on a page of its own, which Save sends as a form.
 * @property {Player[]} [lastPasser]
 * @property {string} [way] "tally", or a pad.
 * @property {string} [said]
 * @property {boolean} [isProblem]
 *
 * @typedef {{ first: number, planned: number | null, rounds: Frame[], repeatsFrom: number | null, isWhole: boolean }} Coming
 *
 * @typedef {object} Ahead What the evening needs to go on with no signal.
 * @property {string} mark
 * @property {Coming} coming
 * @property {Coming} again The rounds of another evening at this table,
 * @property {string} setup and what starts that.
 * @property {Record<string, Contract>} contracts
 * @property {Row[]} rows
 * @property {[title: string, paragraphs: string[]][]} rules
 */

/**
 * @typedef {object} Waiting What is saved on this phone and not yet stored. Phones keep it across
 *   releases, so its keys are permanent, and an older one lacks `round`.
 * @property {string} name Its key in the browser's storage.
 * @property {string} [log]
 * @property {string} url
 * @property {number} order
 * @property {number} number
 * @property {string} [mark]
 * @property {string} [table]
 * @property {string} [title]
 * @property {string[]} said Its answers in words.
 * @property {Pairs} values The form that is sent.
 * @property {{ frame: Frame, contract: string, prices: Prices, played: Played }} [round]
 * @property {"close" | "deal"} [act] What it is, if no round.
 * @property {boolean} [follows]
 * @property {boolean} [hasWaited]
 * @property {boolean} [isUnanswered] It was sent, and so may be stored.
 * @property {boolean} [isWithdrawn]
 * @property {boolean} [isLate]
 * @property {string} [missed]
 *
 * @typedef {object} Entry The round that is being entered.
 * @property {Frame} frame
 * @property {Values} start What was known when it was begun.
 * @property {Values[]} steps One for each tap, so that Back can take the last away.
 * @property {string | null} focus The field that was tapped to be asked again.
 * @property {{ player: Player, key: string }[]} passes Tapped, and not yet the server's.
 * @property {string} told The bid or choice that the server last had from it.
 * @property {boolean} [isReturned] Whether its answers came back from the server.
 * @property {string} [mends] The waiting round that it will replace.
 *
 * @typedef {object} Tap A request that is answered with the page.
 * @property {"pad" | "undo" | "bid" | "pass"} kind
 * @property {string} url
 * @property {Pairs} values
 *
 * @typedef {object} State All that the phone knows.
 * @property {Served | null} served Null on a page with no felt.
 * @property {Ahead | null} ahead
 * @property {Waiting[]} waiting Oldest first.
 * @property {Entry | null} entry
 * @property {Tap[]} taps
 * @property {string[]} ticks The cards that are ticked on the pad.
 * @property {{ name: string, hasWays: boolean, version: number, returned: Values | null, said: string, way?: Pairs } | null} refusal
 *   Of the oldest waiting round. With `hasWays`, the server's page offers ways on.
 * @property {{ standing: Standing, number: number, why: "missed" | "differs" | "sent" } | null} told
 *   The figures that the table last saw here, while the seats must make up the difference.
 * @property {{ text: string, isProblem: boolean } | null} said
 * @property {"ok" | "lost" | "replaced" | "deleted"} link
 * @property {number} held The version of the page.
 * @property {number} latest The version that the server has told of.
 * @property {boolean} isStale Whether the page must be fetched whatever its version.
 * @property {boolean} wantsTally In place of the server's pad.
 * @property {boolean} playsOn Past a limit, or in an evening of another day.
 */

// oxlint-disable-next-line no-useless-empty-export
export {};
