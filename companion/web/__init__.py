"""The web app: pages, forms and their wording."""
