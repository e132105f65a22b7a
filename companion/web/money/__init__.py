"""Settling up: the summary, chips, debts, payments and bank codes."""
