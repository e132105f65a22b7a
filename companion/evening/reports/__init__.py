"""What is read off a session: its sheet, story, debts and evidence, and the rounds to come."""
