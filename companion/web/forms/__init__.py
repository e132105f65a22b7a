"""WTForms forms. They are built for each request, from the players, contracts and rules."""
