"""What the server refuses before it looks any further: strange hosts, floods and malformed JSON."""

from __future__ import annotations

import ipaddress
import json
import time
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from playspec.errors import PlayspecError

LARGEST_MESSAGE = 4096  # bytes

_HEADERS = {
    "content-security-policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}
_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


class Refusal(PlayspecError):
    """Something that a visitor asked for and does not get. Nothing has changed."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code, self.status = code, status

    def as_data(self) -> dict[str, Any]:
        return {"type": "refused", "code": self.code, "message": str(self)}


def read_message(data: str | bytes) -> dict[str, Any]:
    if len(data) > LARGEST_MESSAGE:
        raise Refusal("too-large", f"A message holds at most {LARGEST_MESSAGE} bytes.", 413)
    try:
        message = json.loads(data)
        json.dumps(message, ensure_ascii=False).encode()  # half of a surrogate pair is not text
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Refusal("malformed", "A message must be a JSON object.")
    return message


def check_shape(message: object, shape: Mapping[str, type]) -> None:
    """The message must have exactly these keys, with values of these types."""
    if not isinstance(message, dict) or message.keys() != shape.keys():
        raise Refusal("malformed", f"Expected exactly these keys: {', '.join(shape)}.")
    for key, type_ in shape.items():
        if type(message[key]) is not type_:
            raise Refusal("malformed", f"'{key}' must be {_TYPE_NAMES.get(type_, 'an object')}.")


class Allowance:
    """Lets a burst through, and after that so many a second."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._when = float(burst), time.monotonic()

    def spend(self, cost: int = 1) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._per_second)
        self._when = now
        if self._left < cost:
            raise Refusal("too-frequent", "That is too many requests. Wait a moment.", 429)
        self._left -= cost


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


class Doorkeeper:
    """Checks Host, against a name rebound to this machine, and Origin, against other sites."""

    def __init__(self, app: ASGIApp, names: Iterable[str], is_public: bool) -> None:
        self._app, self._names, self._is_public = app, {name.lower() for name in names}, is_public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            if scope["type"] != "lifespan":
                self._check(Headers(scope=scope))
        except Refusal as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})  # the handshake gets a 403
            return await JSONResponse(refusal.as_data(), 403)(scope, receive, send_with_headers)
        await self._app(scope, receive, send_with_headers)

    def _check(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        if not (is_loopback(name) or name in self._names or (self._is_public and _address(name))):
            message = "This server does not answer to that name. Its host can add one with --name."
            raise Refusal("wrong-host", message)
        if headers.get("origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        ):
            raise Refusal("wrong-origin", "Only this server's own pages may use it.")
