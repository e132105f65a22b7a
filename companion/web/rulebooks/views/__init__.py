"""The routes. No view imports another."""
