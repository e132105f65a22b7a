"""Load, ask the rules, append, commit."""
