"""Words for the keys of a record file."""
