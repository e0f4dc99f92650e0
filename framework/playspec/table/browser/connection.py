"""One page's WebSocket: what it may ask of its table, and when it is told the news."""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress
from typing import Any

from starlette.status import WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect

from playspec.errors import PlayspecError
from playspec.table.browser.compiling import CompiledGame
from playspec.table.browser.hosting import Hosting
from playspec.table.browser.hosts import is_from_this_machine
from playspec.table.browser.live_table import LiveTable
from playspec.table.browser.news import News
from playspec.table.browser.refusals import Allowance, Refusal, check_keys, check_name, read_message
from playspec.table.browser.seating import KEY, Link
from playspec.table.browser.tables import Tables

_DO_NOT_RETURN = 4000  # a close code, which socket.js knows
_MOST_PREVIEWS = 16  # in one request, so that none holds up the other tables
_DONE, _PING = {"type": "done"}, b"ping"
_REQUESTS: dict[str, dict[str, type]] = {
    "look": {"after": int},
    "preview": {"moves": list},
    "scenario": {"after": int},
    "play_on": {},
    "sit": {"seat": int, "name": str, "key": str},
    "hand_over": {"seat": int},
    "rematch": {},
    "move": {"text": str, "prompt": str},
    "undo": {"prompt": str},
    "consent": {"agrees": bool},
    "ready": {"is_ready": bool},
    "hint": {"prompt": str},
    "take_back": {},
    "resign": {},
}


async def attend(socket: WebSocket, tables: Tables, hosting: Hosting, key: str) -> None:
    await socket.accept()
    try:
        table, link = await tables.open(key)
        table.allowances[link.seat].spend()
        connection = _Connection(socket, tables, hosting, table, link)
    except Refusal as refusal:
        return await _turn_away(socket, refusal)
    try:
        async with asyncio.TaskGroup() as tasks:
            telling = tasks.create_task(connection.tell())
            await connection.listen()
            telling.cancel()
    finally:
        table.leave(connection.page)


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
    def __init__(
        self, socket: WebSocket, tables: Tables, hosting: Hosting, table: LiveTable, link: Link
    ) -> None:
        self._socket, self._tables, self._hosting = socket, tables, hosting
        self._table, self._link = table, link
        self._is_designer = table.is_designers and is_from_this_machine(socket)
        self._news = News(table, link, is_designer=self._is_designer)
        self._compiled: CompiledGame | None = None
        self._pings = Allowance(burst=100, per_second=5)
        self._hinting: asyncio.Task[None] | None = None
        self.page = table.join(link.seat)

    async def listen(self) -> None:
        """Each message gets one reply: done, pong, past, previews, saved, seated or refused."""
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            data = frame.get("bytes") or (frame.get("text") or "").encode()
            try:
                reply = self._answer(data)
            except PlayspecError as error:
                reply = self._table.refusal_for(error).as_data()
            await _send(self._socket, reply)
            await asyncio.sleep(0)  # a flood on this socket must not keep the others waiting

    def _answer(self, data: bytes) -> dict[str, Any]:
        if data == _PING:  # by the page's own allowance, as many pages may share a link
            self._pings.spend()
            self._table.hear(self.page)
            return {"type": "pong"}
        self._table.allowances[self._link.seat].spend()
        kind = (message := read_message(data)).pop("type", None)
        if not isinstance(kind, str) or kind not in _REQUESTS:
            raise Refusal("malformed", f"A message's type is one of: {', '.join(_REQUESTS)}.")
        check_keys(message, _REQUESTS[kind], {"after": int} if kind == "move" else {})
        if self._table.is_closed:
            raise _closed()
        if not 0 <= message.get("after", 0) <= self._table.sitting.move_count:
            raise Refusal("stale", f"The game has had {self._table.sitting.move_count} moves.")
        reply: dict[str, Any] | None = getattr(self, f"_on_{kind}")(**message)
        return reply or _DONE

    @property
    def _seat(self) -> int:
        if self._link.seat is None:
            raise Refusal("not-yours", "A spectator can only watch.")
        return self._link.seat

    @property
    def _seat_or_owner(self) -> int | None:
        return None if self._link.role == "owner" else self._seat

    def _on_look(self, after: int) -> dict[str, Any]:
        return {"type": "past", "after": after, "scene": self._news.past(after)}

    def _on_preview(self, moves: list[object]) -> dict[str, Any]:
        texts = [each for each in moves if isinstance(each, str)]
        if len(texts) < len(moves) or len(texts) > _MOST_PREVIEWS:
            raise Refusal("malformed", f"'moves' is a list of at most {_MOST_PREVIEWS} texts.")
        return self._news.previews(texts)

    def _on_scenario(self, after: int) -> dict[str, Any]:
        if not self._is_designer:
            raise Refusal("not-yours", "Only a designer, on the server's machine, may do that.")
        if self._table.problem:
            message = "Nothing was saved: this table still has the rules from before the error."
            raise Refusal("not-playable", message)
        self._table.allowances[self._link.seat].spend(20)
        return {"type": "saved", "file": self._tables.save_scenario(self._table, after)}

    def _on_play_on(self) -> None:
        if self._link.seat is None and not self._is_designer:
            raise Refusal("not-yours", "A spectator can only watch.")
        self._table.play_on()

    def _on_sit(self, seat: int, name: str, key: str) -> dict[str, Any]:
        """The page makes the key, so that it has it even if this reply is lost."""
        if self._link.role != "invitation":
            raise Refusal("not-yours", "A seat is taken by the invitation's link.")
        if not KEY.fullmatch(key):
            raise Refusal("malformed", "A key is 24 letters, digits, '-' or '_'.")
        self._table.take_seat(seat, check_name(name), key)
        return {"type": "seated", "key": key}

    def _on_hand_over(self, seat: int) -> None:
        self._table.hand_over(seat, by=self._seat_or_owner)

    def _on_rematch(self) -> None:
        self._table.allowances[self._seat_or_owner].spend(20)
        self._hosting.lay_rematch(self._table)

    def _on_move(self, text: str, prompt: str, after: int | None = None) -> None:
        self._table.move(self._seat, text, prompt, after)

    def _on_undo(self, prompt: str) -> None:
        self._table.ask_to_undo(self._seat, prompt)

    def _on_consent(self, agrees: bool) -> None:
        self._table.answer_undo(self._seat, agrees)

    def _on_ready(self, is_ready: bool) -> None:
        self._table.set_ready(self._seat, is_ready)

    def _on_hint(self, prompt: str) -> None:
        """It is sent apart, once the bot has thought."""
        seat, table = self._seat, self._table
        if self._hinting and not self._hinting.done():
            raise Refusal("busy", "A hint is on its way.")
        table.allowances[seat].spend(10)

        async def send() -> None:
            await _send(self._socket, {"type": "hint", "prompt": prompt, "move": await thinking})

        thinking = table.hint(seat, prompt)
        self._hinting = asyncio.create_task(send())

    def _on_take_back(self) -> None:
        self._table.take_back(self._seat)

    def _on_resign(self) -> None:
        self._table.resign(self._seat)

    async def tell(self) -> None:
        """Sends the table as it is now. A slow reader skips positions, and nothing piles up."""
        table, has_news = self._table, self.page.has_news
        while await has_news.wait():
            if table.is_closed:
                return await _turn_away(self._socket, _closed())
            if self._compiled is not table.compiled:
                self._compiled = table.compiled
                await _send(self._socket, self._news.rules())
                continue
            has_news.clear()
            try:
                message = self._news.position(self._hosting.key_of_rematch(table, self._link))
            except PlayspecError as error:
                message = table.refusal_for(error).as_data()
            await _send(self._socket, message)
