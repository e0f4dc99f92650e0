"""The server's routes."""

from __future__ import annotations

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from playspec.engine.artwork import MEDIA_TYPES, Unusable, locate
from playspec.engine.records import save_record
from playspec.engine.state import State
from playspec.errors import PlayspecError
from playspec.table.browser.connection import attend
from playspec.table.browser.database import Database
from playspec.table.browser.hosting import Hosting
from playspec.table.browser.hosts import HostCheck
from playspec.table.browser.lobby import Lobby
from playspec.table.browser.refusals import (
    LARGEST_ORDER,
    Allowance,
    Refusal,
    check_keys,
    read_message,
)
from playspec.table.browser.settings import Settings
from playspec.table.browser.tables import Tables

_STATIC = Path(__file__).parent / "static"
# A Windows registry may call a script plain text, and a browser then refuses to run it.
_OWN_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", **MEDIA_TYPES}
_FOR_A_PICTURE = {
    # An SVG that is opened by itself would otherwise be a page of this server, with its scripts.
    "content-security-policy": (
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox"
    ),
    "cache-control": "private, max-age=60",
}


def _record(state: State) -> bytes:
    with TemporaryDirectory() as folder:
        save_record(state, path := Path(folder, "record.json"))
        return path.read_bytes()


def _page(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def page(_: Request) -> Response:
        return FileResponse(_STATIC / name)

    return page


def _players(request: Request) -> int | None:
    count = request.query_params.get("players", "")[:2]
    return int(count) if count.isdecimal() else None


async def _refuse(_: Request, error: Exception) -> Response:
    refusal = error if isinstance(error, Refusal) else Refusal("not-playable", str(error))
    return JSONResponse(refusal.as_data(), refusal.status)


def make_app(settings: Settings, lobby: Lobby, tables: Tables, database: Database) -> Starlette:
    for suffix, media_type in _OWN_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    allowance, replaying = Allowance(burst=300, per_second=5), asyncio.Lock()
    hosting = Hosting(settings, lobby, tables, database)

    async def games(_: Request) -> Response:
        allowance.spend()
        return JSONResponse(await lobby.menu())

    async def game(request: Request) -> Response:
        allowance.spend()
        query = request.query_params
        parameters = dict(each.partition("=")[::2] for each in query.getlist("set"))
        chosen = query.get("game", ""), query.getlist("mod"), _players(request), parameters
        return JSONResponse(await lobby.details(*chosen))

    async def changes(request: Request) -> Response:
        allowance.spend(5)
        game, mod = (request.query_params.get(key, "") for key in ("game", "mod"))
        copies = await lobby.with_and_without(game, mod, _players(request))
        return JSONResponse({"changes": await tables.compiler.describe_changes(*copies)})

    async def lay_table(request: Request) -> Response:
        allowance.spend()
        order = read_message(await request.body(), LARGEST_ORDER)
        return JSONResponse(await hosting.lay(order), 201)

    async def list_tables(request: Request) -> Response:
        allowance.spend()
        asked = read_message(await request.body(), LARGEST_ORDER)
        check_keys(asked, {"host": str, "owners": list})
        return JSONResponse(hosting.listing(asked["host"], asked["owners"]))

    async def close_table(request: Request) -> Response:
        await tables.close(request.path_params["key"])
        return JSONResponse({})

    async def record(request: Request) -> Response:
        allowance.spend(5)
        table, _ = await tables.open(request.path_params["key"])
        if not table.is_over:
            raise Refusal("not-over", "A record tells every secret, so it waits for the end.", 403)
        state = table.sitting.state.clone()
        async with replaying:  # many threads at once would crowd out the tables
            return Response(await asyncio.to_thread(_record, state), media_type="application/json")

    async def art(request: Request) -> Response:
        table, link = await tables.open(request.path_params["key"])
        id_ = request.query_params.get("of", "")
        if id_ not in table.compiled.art or not table.gallery.may_fetch(link.seat, id_):
            raise Refusal("not-yours", "This seat has been shown no such item.", 404)
        try:
            folders = await lobby.folders(table.setup.game, table.setup.mods)
            path = locate(table.compiled.art[id_], folders)
        except Unusable as why:
            raise Refusal("not-read", f"That picture {why}.", 404) from None
        media_type = MEDIA_TYPES[PurePath(table.compiled.art[id_]).suffix.lower()]
        return FileResponse(path, media_type=media_type, headers=_FOR_A_PICTURE)

    async def table_socket(websocket: WebSocket) -> None:
        await attend(websocket, tables, hosting, websocket.path_params["key"])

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
        Route("/api/changes", changes),
        Route("/api/tables", lay_table, methods=["POST"]),
        Route("/api/listing", list_tables, methods=["POST"]),
        Route("/api/tables/{key}", close_table, methods=["DELETE"]),
        Route("/api/records/{key}", record),
        Route("/api/art/{key}", art),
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
