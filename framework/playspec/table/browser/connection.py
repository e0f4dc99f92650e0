"""One page's WebSocket: what it may ask of its table, and all that it is told."""

from __future__ import annotations

import asyncio
import json
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from playspec.errors import PlayspecError
from playspec.table.browser.guard import Refusal, check_shape, is_loopback, read_message
from playspec.table.browser.house import House
from playspec.table.browser.room import Guest, Room
from playspec.table.browser.workshop import Box

DO_NOT_RETURN = 4000  # a close code

_SHAPES: dict[str, dict[str, type]] = {
    "move": {"text": str, "prompt": str},
    "undo": {"prompt": str},
    "consent": {"agrees": bool},
    "ready": {"is_ready": bool},
    "look": {"after": int},
    "scenario": {"after": int},
}
_GONE = WebSocketDisconnect, RuntimeError  # the second is for sending on a closed socket


async def attend(websocket: WebSocket, house: House, key: str) -> None:
    await websocket.accept()
    with suppress(*_GONE):
        try:
            room, seat = await house.enter(key)
            room.allowances[seat].spend()
            guest = room.join(seat)
        except PlayspecError as error:
            return await _turn_away(websocket, error)
        connection = _Connection(websocket, house, room, guest)
        telling = asyncio.create_task(connection.tell())
        try:
            await connection.listen()
        finally:
            telling.cancel()
            room.leave(guest)


async def _turn_away(websocket: WebSocket, error: PlayspecError) -> None:
    refusal = error if isinstance(error, Refusal) else Refusal("not-playable", str(error))
    await websocket.send_json(refusal.as_data())
    await websocket.close(DO_NOT_RETURN if refusal.status < 429 else 1013)


class _Connection:
    def __init__(self, websocket: WebSocket, house: House, room: Room, guest: Guest) -> None:
        self._socket, self._house, self._room, self._guest = websocket, house, room, guest
        self._may_save = room.is_designers and is_loopback((websocket.client or [""])[0])
        self._box: Box | None = None
        self._edition, self._logged = -1, 0

    async def listen(self) -> None:
        """Each message gets one reply: done, past, saved or refused."""
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            try:
                self._room.allowances[self._guest.seat].spend()
                reply = await self._obey(
                    read_message(frame.get("text") or frame.get("bytes") or "")
                )
            except Refusal as refusal:
                reply = refusal.as_data()
            except PlayspecError as error:
                reply = Refusal("fault", self._room.told(error)).as_data()
            await self._send(reply)
            await asyncio.sleep(0)  # a flood on this socket must not keep the others waiting

    async def _obey(self, message: dict[str, Any]) -> dict[str, Any]:
        room, seat, kind = self._room, self._guest.seat, message.pop("type", None)
        if not isinstance(kind, str) or kind not in _SHAPES:
            raise Refusal("malformed", f"A message's type is one of: {', '.join(_SHAPES)}.")
        check_shape(message, _SHAPES[kind])
        if room.is_closed:
            raise Refusal("no-table", "This table has been closed.")
        if "after" in message and not 0 <= message["after"] <= len(room.sitting.moves):
            raise Refusal("stale", f"The game has had {len(room.sitting.moves)} moves.")
        if kind == "look":
            return {
                "type": "past",
                "after": message["after"],
                "scene": self._scene(message["after"]),
            }
        if kind == "scenario":
            if not self._may_save:
                raise Refusal("not-yours", "Only a designer, on the server's machine, may do that.")
            room.allowances[seat].spend(20)
            return {"type": "saved", "file": self._house.save_scenario(room, message["after"])}
        if seat is None:
            raise Refusal("not-yours", "A spectator can only watch.")
        if kind == "move":
            room.move(seat, message["text"], message["prompt"])
        elif kind == "undo":
            room.ask_to_undo(seat, message["prompt"])
        elif kind == "consent":
            room.answer_undo(seat, message["agrees"])
        else:
            room.set_ready(self._guest, message["is_ready"])
        return {"type": "done"}

    async def tell(self) -> None:
        """Sends the table as it is now. A slow reader skips positions, and nothing piles up."""
        room, news = self._room, self._guest.has_news
        with suppress(*_GONE):
            while await news.wait():
                if room.is_closed:
                    closed = Refusal("no-table", "This table has been closed.")
                    return await _turn_away(self._socket, closed)
                if self._box is not room.box:
                    self._box = room.box
                    await self._send(self._rules(room.box))
                    continue
                news.clear()
                try:
                    table = self._table()
                except PlayspecError as error:
                    table = Refusal("fault", room.told(error)).as_data()
                await self._send(table)

    async def _send(self, message: dict[str, Any]) -> None:
        await self._socket.send_text(
            json.dumps(message, separators=(",", ":"), check_circular=False)
        )

    def _rules(self, box: Box) -> dict[str, Any]:
        return {
            "type": "rules",
            "items": box.scenery.items,
            "sources": box.sources,
            "rulebook": box.rulebook,
            "mods": box.game.mods,
            "may_save": self._may_save,
        }

    def _scene(self, after: int | None = None) -> dict[str, Any]:
        sitting = self._room.sitting
        state = sitting.state if after is None else sitting.state_after(after)
        scene = self._room.box.scenery.scene(state, self._guest.seat)
        return {key: value for key, value in scene.items() if key != "items"}

    def _table(self) -> dict[str, Any]:
        room, seat, sitting = self._room, self._guest.seat, self._room.sitting
        here, made = {guest.seat for guest in room.guests}, len(sitting.moves)
        since = self._logged if self._edition == room.edition else 0
        may_undo = seat is not None and not sitting.state.is_over and sitting.undoable(seat) > 0
        table = {
            "type": "table",
            "scene": self._scene(),
            "moves": room.box.scenery.moves(sitting.state, seat),
            "prompt": None if seat is None else room.prompt(seat),
            "made": made,
            "log_since": since,
            "log": sitting.log(seat, since),
            "seats": [
                {"name": name, "bot": bot, "is_here": bool(bot) or index in here}
                for index, (name, bot) in enumerate(
                    zip(room.setup.names, room.setup.bots, strict=True)
                )
            ],
            "unready": room.unready,
            "clock": {"now": room.clock.now, "runs": room.clock.is_running}
            if room.is_timed
            else None,
            "may_undo": may_undo,
            "undo": room.undo
            and {
                "seat": room.undo.seat,
                "moves": sitting.undoable(room.undo.seat),
                "waiting_for": sorted(room.undo.waiting_for),
            },
            "problem": room.problem or room.fault,
            "dropped": len(sitting.dropped),
            "why_dropped": sitting.why_dropped if sitting.dropped and self._may_save else "",
        }
        self._edition, self._logged = room.edition, made + 1
        return table
