"""The answer that a tour got in English, once more in another language."""

from io import BytesIO

from werkzeug.test import run_wsgi_app
from werkzeug.wrappers import Response
from werkzeug.wsgi import get_input_stream


class Interpreter:
    """Stands before an app and keeps each request, cookies and all, to send it again.

    A form that changes something is answered by a redirect, so the request that drew a page
    can be repeated. A notice that waits in the cookie stays in English.
    """

    def __init__(self, app):
        self._answer, self._requests = app.wsgi_app, []
        app.wsgi_app = self._keep

    def _keep(self, environ, start_response):
        body = get_input_stream(environ).read()
        number = ("request-number", str(len(self._requests)))
        self._requests.append((dict(environ), body))
        return self._answer(
            environ | {"wsgi.input": BytesIO(body)},
            lambda status, headers: start_response(status, [*headers, number]),
        )

    def answer(self, page, language):
        if language == "en":
            return page.response
        environ, body = self._requests[int(page.response.headers["request-number"])]
        again = environ | {"wsgi.input": BytesIO(body), "HTTP_ACCEPT_LANGUAGE": language}
        response = Response(*run_wsgi_app(self._answer, again, buffered=True))
        assert response.status_code == page.status, page.url
        assert f'<html lang="{language}"' in response.get_data(as_text=True), page.url
        return response
