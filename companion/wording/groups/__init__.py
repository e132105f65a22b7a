"""Words for a group's past evenings and imported sheets."""
