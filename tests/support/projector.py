"""Shows a browser the answers that a tour got without one, in any language."""

from contextlib import contextmanager
from io import BytesIO
from threading import Thread

from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.test import run_wsgi_app
from werkzeug.wrappers import Response
from werkzeug.wsgi import get_input_stream


class Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class Projector:
    """Stands before an app and keeps each of a tour's requests, cookies and all.

    A form that changes something is answered by a redirect, so the request that drew a page can
    be sent again in another language. A notice that waits in the cookie stays in English.
    """

    def __init__(self, app):
        self._app, self._requests, self._slide, self._phone = app.wsgi_app, [], None, {}
        app.wsgi_app = self._keep

    def _keep(self, environ, start_response):
        body = get_input_stream(environ).read()
        number = ("request-number", str(len(self._requests)))
        self._requests.append((dict(environ), body))
        return self._app(
            environ | {"wsgi.input": BytesIO(body)},
            lambda status, headers: start_response(status, [*headers, number]),
        )

    def _in(self, language, page):
        response = page.response
        environ, body = self._requests[int(response.headers["request-number"])]
        if language != "en":
            again = environ | {"wsgi.input": BytesIO(body), "HTTP_ACCEPT_LANGUAGE": language}
            response = Response(*run_wsgi_app(self._app, again, buffered=True))
        assert response.status_code == page.status, page.url
        assert f'<html lang="{language}"' in response.get_data(as_text=True), page.url
        # What the page's scripts ask for must come from the same phone, in the same language.
        self._phone = {"HTTP_ACCEPT_LANGUAGE": language}
        if "Set-Cookie" not in response.headers:
            self._phone["HTTP_COOKIE"] = environ.get("HTTP_COOKIE", "")
        return Response(response.data, page.status, {**response.headers, "projected": "yes"})

    def _answer_browser(self, environ, start_response):
        if environ.get("HTTP_SEC_FETCH_MODE") == "navigate":
            return self._slide(environ, start_response)
        return self._app(environ | self._phone, start_response)

    @contextmanager
    def serving(self):
        """On loopback. Playwright's own routing would switch the browser's cache off."""
        server = make_server("127.0.0.1", 0, self._answer_browser, True, request_handler=Quiet)
        Thread(target=server.serve_forever, args=[0.05]).start()
        self.url = f"http://127.0.0.1:{server.port}"
        try:
            yield self
        finally:
            server.shutdown()

    def show(self, tab, page, language):
        self._slide = self._in(language, page)
        assert "projected" in tab.goto(page.url).headers
