"""Words for a session: its title, its entries, its history and what a change does."""
