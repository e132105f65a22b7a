"""The editor's forms. Each turns a sound rulebook's description into another, or is refused."""
