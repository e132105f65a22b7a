"""Learning and writing a game: rules pages, practice, the calculator, the shelf and the editor."""
