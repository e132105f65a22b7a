"""The ways of laying cards: tricks, blind cards, the train, runs and dominoes."""
