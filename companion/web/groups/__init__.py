"""Groups: members, standings, club nights and past evenings."""
