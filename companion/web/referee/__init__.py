"""Rulings, claims, challenges, the quick check, and cards added as evidence."""
