"""Seats, the deal and the schedule."""
