"""The sheet: each round explained, and putting one right."""
