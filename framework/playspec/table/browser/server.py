"""The routes, and the process that serves them."""

from __future__ import annotations

import asyncio
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from playspec.engine.records import save_record
from playspec.engine.state import State
from playspec.errors import PlayspecError, UsageError
from playspec.table.browser.connection import attend
from playspec.table.browser.guard import (
    LARGEST_MESSAGE,
    Allowance,
    Doorkeeper,
    Refusal,
    is_loopback,
    read_message,
)
from playspec.table.browser.house import House
from playspec.table.browser.settings import Settings

_STATIC = Path(__file__).parent / "static"
_LARGEST_FRAME = 16 * LARGEST_MESSAGE  # past this the socket is closed, with code 1009


async def _body(request: Request) -> bytes:
    """Stops reading as soon as it is too long to accept."""
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > LARGEST_MESSAGE:
            break
    return data


def _record(state: State) -> bytes:
    with TemporaryDirectory() as folder:
        save_record(state, path := Path(folder, "record.json"))
        return path.read_bytes()


def _page(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def page(_: Request) -> Response:
        return FileResponse(_STATIC / name)

    return page


async def _refuse(_: Request, error: Exception) -> Response:
    refusal = error if isinstance(error, Refusal) else Refusal("not-playable", str(error))
    return JSONResponse(refusal.as_data(), refusal.status)


def make_app(house: House) -> ASGIApp:
    settings, shelf = house.settings, house.shelf
    lobby = Allowance(burst=300, per_second=5)
    reading = asyncio.Lock()  # one thread at a time reads specs, or they would crowd out the tables

    async def games(_: Request) -> Response:
        lobby.spend()
        async with reading:
            return JSONResponse(await asyncio.to_thread(shelf.menu))

    async def game(request: Request) -> Response:
        lobby.spend()
        name, mods = request.query_params.get("game", ""), request.query_params.getlist("mod")
        async with reading:
            return JSONResponse(await asyncio.to_thread(shelf.details, name, mods))

    async def lay_table(request: Request) -> Response:
        lobby.spend()
        return JSONResponse(await house.lay_table(read_message(await _body(request))), 201)

    async def close_table(request: Request) -> Response:
        await house.close_table(request.path_params["key"])
        return JSONResponse({})

    async def record(request: Request) -> Response:
        lobby.spend(5)
        room, _ = await house.enter(request.path_params["key"])
        if not room.sitting.state.is_over:
            raise Refusal("not-over", "A record tells every secret, so it waits for the end.", 403)
        state = room.sitting.state.clone()
        async with reading:
            return Response(await asyncio.to_thread(_record, state), media_type="application/json")

    async def table_socket(websocket: WebSocket) -> None:
        await attend(websocket, house, websocket.path_params["key"])

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        stop = asyncio.Event()
        watching = asyncio.create_task(house.follow_the_designer(stop)) if shelf.folder else None
        yield
        stop.set()
        await house.close()
        if watching:
            await asyncio.wait([watching], timeout=1)

    routes = [
        Route("/", _page("lobby.html")),
        Route("/table", _page("table.html")),
        Route("/api/games", games),
        Route("/api/game", game),
        Route("/api/tables", lay_table, methods=["POST"]),
        Route("/api/tables/{key}", close_table, methods=["DELETE"]),
        Route("/api/records/{key}", record),
        WebSocketRoute("/api/sockets/{key}", table_socket),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    handlers = {PlayspecError: _refuse, ClientDisconnect: _refuse}
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers)
    return Doorkeeper(app, [settings.host, *settings.names], not is_loopback(settings.host))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        hint = "Choose another --port or --host."
        raise UsageError(f"Cannot listen on {host}, port {port}: {reason}. {hint}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(settings: Settings) -> None:
    """Runs until it is interrupted."""
    with _listen(settings.host, settings.port) as listener:
        house = House(settings)
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
        address = f"[{host}]" if ":" in host else host
        settings.tell_host(f"The lobby is at http://{address}:{listener.getsockname()[1]}/")
        if host != settings.host:
            settings.tell_host(
                "Open it by this machine's network address, to get links for friends."
            )
        if house.shelf.folder:
            settings.tell_host(f"Saving a file in {house.shelf.folder} reloads its tables.")
        settings.tell_host(f"Tables are kept in {settings.database}. Ctrl-C stops the server.")
        sys.setswitchinterval(0.0005)  # a thread that reads a spec must soon give way to a move
        config = uvicorn.Config(
            make_app(house),
            log_level="warning",  # an access log would hold the secret links
            ws="websockets-sansio",
            ws_max_size=_LARGEST_FRAME,
            ws_per_message_deflate=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(config).run([listener])
