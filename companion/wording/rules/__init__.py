"""Words for the games: cards, contracts, house rules, reasons and verdicts."""
