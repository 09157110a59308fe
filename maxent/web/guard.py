"""Let in only this page, in the browser of the user who started the server.

The Host check stops a site whose name resolves to the loopback address, and the Origin check stops
other sites' scripts and forms. The key stops other users of the machine. It travels in a header,
because a browser sends its cookies to every port of a host.
"""

from __future__ import annotations

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

KEY_HEADER = "x-maxent-key"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, *, port: int, key: str) -> None:
        self._app, self._key = app, key.encode()
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {name + suffix for name in ("127.0.0.1", "localhost")}

    def _refusal(self, scope: Scope) -> str | None:
        headers, path = Headers(scope=scope), scope["path"]
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return "this server answers only to 127.0.0.1 and localhost"
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "this server answers only its own page"
        offered = headers.get(KEY_HEADER, "").encode()
        if path.startswith("/api/") and not secrets.compare_digest(offered, self._key):
            return "this page has no valid key; open the address that 'maxent serve' printed"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        app = JSONResponse({"error": {"message": refusal}}, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)
