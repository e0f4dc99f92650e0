"""The browser table's server on loopback: round trips, 200 tables at once, and stalls."""

import asyncio
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).parent.parent))
from table.browser.visiting import Server, seat

TABLES, MOVES_A_TABLE, TRIPS = 200, 20, 300
MIXED = ("big-points", "five-tribes", "carson-city", "connect-four")
PAUSE = 0.02  # between one table's moves, to keep within a seat's allowance


def serve_echo(database):
    """The peer: the same libraries and the same commit, with no game."""
    import socket

    import uvicorn
    from starlette.applications import Starlette
    from starlette.routing import WebSocketRoute

    from playspec.table.browser.database import DURABLY

    db = sqlite3.connect(database)
    db.executescript(f"PRAGMA locking_mode = EXCLUSIVE; {DURABLY} CREATE TABLE messages (text);")

    async def echo(websocket):
        await websocket.accept()
        async for text in websocket.iter_text():
            with db:
                db.execute("INSERT INTO messages VALUES (?)", (text,))
            await websocket.send_text(text)

    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(listener.getsockname()[1], flush=True)
    app = Starlette(routes=[WebSocketRoute("/", echo)])
    options = {"ws": "websockets-sansio", "ws_per_message_deflate": False, "log_level": "error"}
    uvicorn.Server(uvicorn.Config(app, **options)).run([listener])


@contextmanager
def echo_server(database):
    with subprocess.Popen([sys.executable, __file__, database], stdout=subprocess.PIPE) as process:
        try:
            yield f"ws://127.0.0.1:{int(process.stdout.readline())}/"
        finally:
            process.kill()


class Party:
    """Everyone at one table, making random moves."""

    def __init__(self, server, game):
        self._server, self._game, self._dice = server, game, random.Random(1)
        self.keys, self.sockets, self.made = server.lay(game)["keys"], [], []

    async def sit(self):
        self.sockets = [await connect(self._server.socket_url(k), proxy=None) for k in self.keys]
        self.tables = [await self._hear(each, 0) for each in self.sockets]

    async def leave(self):
        for each in self.sockets:
            each.transport.abort()

    @property
    def is_over(self):
        return self.tables[0]["scene"]["over"]

    async def _hear(self, socket, made):
        while (message := json.loads(await socket.recv())).get("made", -1) < made:
            assert message["type"] != "refused", message
        return message

    async def move(self, *, twice=False):
        """The seconds to the acknowledgement, and to the mover's new table."""
        mover = next(number for number, table in enumerate(self.tables) if table["moves"])
        table, socket = self.tables[mover], self.sockets[mover]
        texts = [each["text"] for each in table["moves"]]
        for at in range(0, min(len(texts), 96), 16):  # as a page asks, once it has the table
            await socket.send(json.dumps({"type": "preview", "moves": texts[at : at + 16]}))
            await socket.recv()
        text = self._dice.choice(texts)
        message = json.dumps({"type": "move", "text": text, "prompt": table["prompt"]})
        start = time.perf_counter()
        await socket.send(message)
        while not (reply := await socket.recv()).startswith('{"type":"done"'):
            assert "refused" not in reply[:20], reply
        acknowledged = time.perf_counter()
        self.tables[mover] = await self._hear(socket, table["made"] + 1)
        shown = time.perf_counter()
        self.made.append((table["made"], mover, text))
        for other in set(range(len(self.sockets))) - {mover}:
            self.tables[other] = await self._hear(self.sockets[other], table["made"] + 1)
        if twice:
            await socket.send(message)
            await socket.recv()
        return acknowledged - start, shown - start


async def trips(server, game, goes_on, echo=None):
    """Times of moves, and of as many echoes in between, so that both meet the same load."""
    times, party = [], None
    while goes_on(times):
        if party is None or party.is_over:
            party = await asyncio.to_thread(Party, server, game)
            await party.sit()
        move = await party.move()
        await asyncio.sleep(PAUSE)
        start = time.perf_counter()
        if echo:
            await echo.send('{"type": "move", "text": "advance red", "prompt": "0.0"}')
            await echo.recv()
        times.append((*move, time.perf_counter() - start))
        await asyncio.sleep(PAUSE)
    return [*zip(*times, strict=True)]


async def round_trips(server, folder):
    found = []
    with echo_server(folder / "echo.sqlite") as url:
        async with connect(url, proxy=None) as echo:
            for game in ("big-points", "five-tribes"):
                times = await trips(server, game, lambda times: len(times) < TRIPS, echo)
                move, shown, peer = (1000 * median(each) for each in times)
                measured = (
                    f"{move / peer:.1f}x ({move:.2f} ms against {peer:.2f} ms); "
                    f"the new table follows at {shown:.1f} ms"
                )
                what = f"{game}: a move's median round trip, against an echo with a commit"
                found.append((what, measured, "at most 5x", move <= 5 * peer))
    return found


async def stalls(server):
    async def beside(what, work):
        """A stall would be as long as a thought, which is half a second, or a compilation."""
        task, start = asyncio.create_task(work), time.perf_counter()
        times = (await trips(server, "big-points", lambda _: not task.done()))[0]
        await task
        measured = (
            f"median {1000 * median(times):.1f} ms, longest {1000 * max(times):.0f} ms, "
            f"over {time.perf_counter() - start:.0f} s"
        )
        return f"A move's round trip while {what}", measured, "none over 250 ms", max(times) < 0.25

    async def think():
        table = await asyncio.to_thread(server.lay, "five-tribes", [seat("search")] * 2)
        async with connect(server.socket_url(table["spectators"]), proxy=None) as socket:
            while json.loads(await socket.recv()).get("made", 0) < 12:
                pass

    return [
        await beside("endeavor compiles", asyncio.to_thread(server.lay, "endeavor", 5)),
        await beside("search bots prepare and think", think()),
    ]


async def crowd(server, database):
    async def play(party):
        await party.sit()
        await everyone_is_seated.wait()
        while len(party.made) < MOVES_A_TABLE and not party.is_over:
            await party.move(twice=True)
            await asyncio.sleep(PAUSE)

    parties = [Party(server, MIXED[number % len(MIXED)]) for number in range(TABLES)]
    everyone_is_seated, process, peak = (
        asyncio.Barrier(TABLES),
        psutil.Process(server.process.pid),
        0,
    )
    playing = asyncio.gather(*map(play, parties))
    while not playing.done():
        peak = max(peak, sum(map(resident, [process, *process.children()])))
        await asyncio.wait([playing], timeout=0.2)
    await playing
    server.kill()
    db, wrong = sqlite3.connect(database), 0
    query = "SELECT number, moves.seat, text FROM moves JOIN links USING (table_id) WHERE key = ?"
    for party in parties:
        saved = set(db.execute(query, party.keys[:1]))
        unasked = [move for move in saved - set(party.made) if move[2] not in ("pass", "stop")]
        wrong += len(set(party.made) - saved) + len(unasked)
        await party.leave()
    db.close()
    what, moves = f"{TABLES} tables of four games at once", sum(len(p.made) for p in parties)
    return [
        (f"{what}, each move sent twice: lost or doubled", f"{wrong} of {moves}", "0", not wrong),
        (f"{what}: memory, with workers", f"{peak / 1e6:.0f} MB", "under 500 MB", peak < 500e6),
    ]


def resident(process):
    try:
        return process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0


@contextmanager
def empty_cache(folder):
    before = dict(os.environ)
    os.environ["PLAYSPEC_CACHE"] = str(folder / "cache")
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def rows():
    with tempfile.TemporaryDirectory() as name, empty_cache(folder := Path(name)):
        with Server(folder / "trips.sqlite", "--seed", 1) as server:
            yield from asyncio.run(round_trips(server, folder))
            yield from asyncio.run(stalls(server))
        with Server(database := folder / "crowd.sqlite") as server:
            yield from asyncio.run(crowd(server, database))


if __name__ == "__main__":
    serve_echo(sys.argv[1])
