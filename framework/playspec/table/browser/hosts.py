"""Which hosts and origins the server answers to, and the headers that keep its pages to itself."""

from __future__ import annotations

import ipaddress
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from playspec.table.browser.refusals import Refusal

_HEADERS = {
    "content-security-policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def is_from_this_machine(connection: HTTPConnection) -> bool:
    """A proxy on this machine connects from loopback too, but passes on another Host."""
    client, asked_for = connection.client, _name(connection.headers.get("host", ""))
    return client is not None and is_loopback(client.host) and is_loopback(asked_for)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _name(host: str) -> str:
    """In lower case, and without a scheme or a port."""
    try:
        return urlsplit(host if "://" in host else f"//{host}").hostname or ""
    except ValueError:
        return ""


class HostCheck:
    """Checks Host, against a name rebound to this machine, and Origin, against other sites.

    Starlette's own check takes only a list, and a server on a network must answer to any address.
    """

    def __init__(self, app: ASGIApp, listening_on: str, allowed: Iterable[str]) -> None:
        self._app, self._is_on_a_network = app, not is_loopback(listening_on)
        self._allowed = {*map(_name, [listening_on, *allowed])} - {""}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (refusal := self.refusal_for(Headers(scope=scope))):
            is_socket = scope["type"] == "websocket"  # closing it unaccepted also gives a 403
            app = WebSocketClose() if is_socket else JSONResponse(refusal.as_data(), 403)
        await app(scope, receive, send_with_headers)

    def refusal_for(self, headers: Headers) -> Refusal | None:
        host = headers.get("host", "").lower()
        name, own_pages = _name(host), [f"http://{host}", f"https://{host}"]
        is_address = self._is_on_a_network and _address(name) is not None
        if not (is_loopback(name) or name in self._allowed or is_address):
            message = "This server does not answer to that name. --allow-host adds one."
            return Refusal("wrong-host", message)
        if headers.get("origin", own_pages[0]).lower() not in own_pages:
            return Refusal("wrong-origin", "Only this server's own pages may use it.")
        return None
