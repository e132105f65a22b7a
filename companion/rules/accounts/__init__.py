"""Transfers, the ledger, payments and money."""
