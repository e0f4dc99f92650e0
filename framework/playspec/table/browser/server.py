"""The routes, and the process that serves them."""

from __future__ import annotations

import asyncio
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from playspec.engine.records import save_record
from playspec.engine.state import State
from playspec.errors import PlayspecError, UsageError
from playspec.hooks.registry import Plugins
from playspec.table.browser.connection import attend
from playspec.table.browser.database import Database
from playspec.table.browser.hosts import HostCheck
from playspec.table.browser.lobby import Lobby
from playspec.table.browser.refusals import (
    LARGEST_MESSAGE,
    LARGEST_ORDER,
    Allowance,
    Refusal,
    read_message,
)
from playspec.table.browser.settings import Settings
from playspec.table.browser.tables import Tables

_STATIC = Path(__file__).parent / "static"
_LARGEST_FRAME = 16 * LARGEST_MESSAGE  # past this the socket is closed, with code 1009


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


def _make_app(settings: Settings, lobby: Lobby, tables: Tables, database: Database) -> Starlette:
    allowance, replaying = Allowance(burst=300, per_second=5), asyncio.Lock()

    async def games(_: Request) -> Response:
        allowance.spend()
        return JSONResponse(await lobby.menu())

    async def game(request: Request) -> Response:
        allowance.spend()
        query = request.query_params
        players = int(count) if (count := query.get("players", "")[:2]).isdecimal() else None
        parameters = dict(each.partition("=")[::2] for each in query.getlist("set"))
        chosen = query.get("game", ""), query.getlist("mod"), players, parameters
        return JSONResponse(await lobby.details(*chosen))

    async def lay_table(request: Request) -> Response:
        allowance.spend()
        order = read_message(await request.body(), LARGEST_ORDER)
        return JSONResponse(await tables.lay(order), 201)

    async def close_table(request: Request) -> Response:
        await tables.close(request.path_params["key"])
        return JSONResponse({})

    async def record(request: Request) -> Response:
        allowance.spend(5)
        table, _ = await tables.open(request.path_params["key"])
        if not table.sitting.state.is_over:
            raise Refusal("not-over", "A record tells every secret, so it waits for the end.", 403)
        state = table.sitting.state.clone()
        async with replaying:  # many threads at once would crowd out the tables
            return Response(await asyncio.to_thread(_record, state), media_type="application/json")

    async def table_socket(websocket: WebSocket) -> None:
        await attend(websocket, tables, websocket.path_params["key"])

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        stop = asyncio.Event()
        watching = asyncio.create_task(tables.follow_the_designer(stop)) if lobby.folder else None
        yield
        stop.set()
        await tables.stop()
        if watching:
            await asyncio.wait([watching], timeout=1)
        database.close()  # after a SIGTERM, uvicorn ends the process before `serve` could

    public = [Route("/", _page("lobby.html")), Route("/table", _page("table.html"))]
    private = [
        Route("/api/games", games),
        Route("/api/game", game),
        Route("/api/tables", lay_table, methods=["POST"]),
        Route("/api/tables/{key}", close_table, methods=["DELETE"]),
        Route("/api/records/{key}", record),
        WebSocketRoute("/api/sockets/{key}", table_socket),
        Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    return Starlette(
        routes=[*public, *private],
        middleware=[Middleware(HostCheck, settings.host, settings.allowed_hosts)],
        exception_handlers={PlayspecError: _refuse, ClientDisconnect: _refuse},
        lifespan=lifespan,
        max_body_size=LARGEST_ORDER,
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        hint = "Choose another --port or --host."
        raise UsageError(f"Cannot listen on {host}, port {port}: {reason}. {hint}") from None
    # Connections inherit it. asyncio sets it only on sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(settings: Settings, port: int, folder: Path | None) -> None:
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    address = f"[{host}]" if ":" in host else host
    settings.report(f"The lobby is at http://{address}:{port}/")
    if host != settings.host:
        settings.report("Open it by this machine's network address, to get links for friends.")
    if folder:
        settings.report(f"Saving a file in {folder} reloads its tables.")
    settings.report(f"Tables are kept in {settings.database}. Ctrl-C stops the server.")


def serve(settings: Settings) -> None:
    """Runs until it is interrupted."""
    plugins = Plugins(settings.plugins)
    lobby = Lobby(plugins, settings.game, settings.bots)
    with (
        _listen(settings.host, settings.port) as listener,
        closing(Database(settings.database)) as database,
    ):
        config = uvicorn.Config(
            _make_app(settings, lobby, Tables(settings, plugins, lobby, database), database),
            lifespan="on",
            log_level="warning",  # the lines below that level would hold the secret keys
            forwarded_allow_ips=["127.0.0.1", "::1"],  # whatever the environment says
            ws="websockets-sansio",
            ws_max_size=_LARGEST_FRAME,
            ws_per_message_deflate=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        _announce(settings, listener.getsockname()[1], lobby.folder)
        sys.setswitchinterval(0.0005)  # a thread that reads a spec must soon give way to a move
        uvicorn.Server(config).run([listener])
