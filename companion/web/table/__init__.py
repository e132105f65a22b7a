"""The table: its people, schedule, house rules, title and links."""
