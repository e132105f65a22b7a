"""What every part of the app uses: the request's link and session, fields, submitting, errors."""
