"""The record file: reading it, reporting its score, and carrying sessions in and out."""
