"""What each contract asks and scores."""
