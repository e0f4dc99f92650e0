"""One page's WebSocket: what it may ask of its table, and all that it is told."""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from starlette.status import WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect

from playspec.errors import PlayspecError
from playspec.table.browser.compiling import CompiledGame
from playspec.table.browser.hosts import is_from_this_machine
from playspec.table.browser.live_table import LiveTable, Page
from playspec.table.browser.refusals import Refusal, check_keys, read_message
from playspec.table.browser.tables import Tables

_DO_NOT_RETURN = 4000  # a close code, which socket.js knows
_RELEASE = version("playspec")
_REQUESTS: dict[str, dict[str, type]] = {
    "move": {"text": str, "prompt": str},
    "undo": {"prompt": str},
    "consent": {"agrees": bool},
    "ready": {"is_ready": bool},
    "look": {"after": int},
    "scenario": {"after": int},
}


async def attend(socket: WebSocket, tables: Tables, key: str) -> None:
    await socket.accept()
    try:
        table, seat = await tables.open(key)
        table.allowances[seat].spend()
        page = table.join(seat)
    except Refusal as refusal:
        return await _turn_away(socket, refusal)
    try:
        connection = _Connection(socket, tables, table, page)
        async with asyncio.TaskGroup() as tasks:
            telling = tasks.create_task(connection.tell())
            await connection.listen()
            telling.cancel()
    finally:
        table.leave(page)


async def _send(socket: WebSocket, message: dict[str, Any]) -> None:
    text = json.dumps(message, separators=(",", ":"), check_circular=False)
    # uvicorn raises the second on a socket that it has closed itself. `listen` hears of either.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_text(text)


async def _turn_away(socket: WebSocket, refusal: Refusal) -> None:
    await _send(socket, refusal.as_data())
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(WS_1013_TRY_AGAIN_LATER if refusal.may_pass else _DO_NOT_RETURN)


def _closed() -> Refusal:
    return Refusal("no-table", "This table has been closed.")


class _Connection:
    def __init__(self, socket: WebSocket, tables: Tables, table: LiveTable, page: Page) -> None:
        self._socket, self._tables, self._table, self._page = socket, tables, table, page
        self._may_save = table.is_designers and is_from_this_machine(socket)
        self._compiled: CompiledGame | None = None
        self._edition, self._logged = -1, 0

    async def listen(self) -> None:
        """Each message gets one reply: done, past, saved or refused."""
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            try:
                self._table.allowances[self._page.seat].spend()
                data = frame.get("bytes") or (frame.get("text") or "").encode()
                reply = self._obey(read_message(data))
            except PlayspecError as error:
                reply = self._table.refusal_for(error).as_data()
            await _send(self._socket, reply)
            await asyncio.sleep(0)  # a flood on this socket must not keep the others waiting

    def _obey(self, message: dict[str, Any]) -> dict[str, Any]:
        table, seat, kind = self._table, self._page.seat, message.pop("type", None)
        if not isinstance(kind, str) or kind not in _REQUESTS:
            raise Refusal("malformed", f"A message's type is one of: {', '.join(_REQUESTS)}.")
        check_keys(message, _REQUESTS[kind])
        if table.is_closed:
            raise _closed()
        if not 0 <= (after := message.get("after", 0)) <= table.sitting.move_count:
            raise Refusal("stale", f"The game has had {table.sitting.move_count} moves.")
        if kind == "look":
            return {"type": "past", "after": after, "scene": self._scene(after)}
        if kind == "scenario":
            if not self._may_save:
                raise Refusal("not-yours", "Only a designer, on the server's machine, may do that.")
            table.allowances[seat].spend(20)
            return {"type": "saved", "file": self._tables.save_scenario(table, after)}
        if seat is None:
            raise Refusal("not-yours", "A spectator can only watch.")
        if kind == "move":
            table.move(seat, message["text"], message["prompt"])
        elif kind == "undo":
            table.ask_to_undo(seat, message["prompt"])
        elif kind == "consent":
            table.answer_undo(seat, message["agrees"])
        else:
            table.set_ready(seat, message["is_ready"])
        return {"type": "done"}

    async def tell(self) -> None:
        """Sends the table as it is now. A slow reader skips positions, and nothing piles up."""
        table, news = self._table, self._page.has_news
        while await news.wait():
            if table.is_closed:
                return await _turn_away(self._socket, _closed())
            if self._compiled is not table.compiled:
                self._compiled = table.compiled
                await _send(self._socket, self._rules_message(table.compiled))
                continue
            news.clear()
            try:
                message = self._table_message()
            except PlayspecError as error:
                message = table.refusal_for(error).as_data()
            await _send(self._socket, message)

    def _rules_message(self, compiled: CompiledGame) -> dict[str, Any]:
        return {
            "type": "rules",
            "release": _RELEASE,  # a page left open over an upgrade reloads when this changes
            "items": compiled.scenery.items,
            "rulebook": compiled.rulebook,
            "mods": compiled.game.mods,
            "may_save": self._may_save,
        }

    def _scene(self, after: int | None = None) -> dict[str, Any]:
        sitting = self._table.sitting
        state = sitting.state if after is None else sitting.state_after(after)
        scene = self._table.compiled.scenery.scene(state, self._page.seat)
        return {key: value for key, value in scene.items() if key != "items"}

    def _table_message(self) -> dict[str, Any]:
        table, seat, sitting = self._table, self._page.seat, self._table.sitting
        here, clock, undo = {page.seat for page in table.pages}, table.clock, table.undo
        since = self._logged if self._edition == table.edition else 0
        may_undo = seat is not None and not sitting.state.is_over and sitting.undoable(seat) > 0
        message = {
            "type": "table",
            "scene": self._scene(),
            "moves": table.compiled.scenery.moves(sitting.state, seat),
            "prompt": None if seat is None else table.prompt(seat),
            "made": sitting.move_count,
            "log_since": since,
            "log": sitting.log(seat, since),
            "seats": [
                {"name": name, "bot": bot, "is_here": bool(bot) or index in here}
                for index, (name, bot, _) in enumerate(table.setup.seats)
            ],
            "unready": table.unready,
            "clock": None,
            "may_undo": may_undo,
            "undo": None,
            "problem": table.problem or table.fault,
            "dropped": len(sitting.dropped),
            "why_dropped": sitting.why_dropped if sitting.dropped and self._may_save else "",
        }
        if table.compiled.is_timed:
            message["clock"] = {"now": clock.now, "runs": clock.is_running}
        if undo:
            moves, waiting = sitting.undoable(undo.seat), sorted(undo.waiting_for)
            message["undo"] = {"seat": undo.seat, "moves": moves, "waiting_for": waiting}
        self._edition, self._logged = table.edition, sitting.move_count + 1
        return message
