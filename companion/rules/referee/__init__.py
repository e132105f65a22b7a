"""Duties, infractions and claims."""
