"""Spreadsheets of results, in and out."""
