"""A real server on loopback, and visitors who speak its protocol."""

import http.client
import json
import re
import signal
import subprocess
import sys

from websockets.sync.client import connect

PATIENCE = 60  # seconds. Only a failing test waits so long.
DONE, READY = {"type": "done"}, {"type": "ready", "is_ready": True}
WIN = "p1 mark a1", "p2 mark b1", "p1 mark a2", "p2 mark b2", "p1 mark a3"


def seat(who="", name="", reflex="average"):
    return {"bot": who, "name": name, "reflex": reflex}


def guest():
    return seat() | {"is_open": True}


def order(game, seats=2, mods=(), parameters=None):
    """`seats` is a number of people, or a list of seats."""
    seats = [seat()] * seats if isinstance(seats, int) else seats
    return {"game": game, "mods": list(mods), "parameters": parameters or {}, "seats": seats}


class Server:
    """`entry` is what Python is told to run."""

    def __init__(self, database, *arguments, entry=("-m", "playspec")):
        self.entry = entry
        usual = ["--count-in", "0", *["--database", str(database)] * bool(database)]
        self._arguments, self.port = [*usual, *map(str, arguments)], 0
        self.start()

    def start(self):
        """A second start takes the same port."""
        command = [sys.executable, *self.entry, "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *self._arguments], stdout=subprocess.PIPE, text=True
        )
        self.url = re.search(r"https?://\S+", self.process.stdout.readline())[0]
        self.host_key = self.process.stdout.readline().strip().rpartition("#")[2]
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        """As Ctrl-C does. Gives all that it has printed since its first line."""
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=PATIENCE)[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def request(self, method, path, body=None, **headers):
        """The status, and the answer as data if it is JSON."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        body = body if isinstance(body, str | None) else json.dumps(body)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        is_json = "json" in response.headers["content-type"]
        return response.status, json.loads(text) if is_json else text

    def lay(self, *arguments, **options):
        status, table = self.request("POST", "/api/tables", order(*arguments, **options))
        assert status == 201, table
        table["keys"] = [each["key"] for each in table["seats"]]
        return table

    def socket_url(self, key):
        return f"ws://127.0.0.1:{self.port}/api/sockets/{key}"

    def link(self, key):
        return f"{self.url}table#{key}"


class Visitor:
    """`table` is the latest that the server sent, and `heard` all that it has sent, as text."""

    def __init__(self, server, key, **options):
        self._opening = connect(server.socket_url(key), proxy=None, max_queue=None, **options)
        self.socket = self._opening.__enter__()
        self.heard, self.table, self.log = [], None, []

    def close(self):
        self._opening.__exit__(None, None, None)

    def hear(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        if message["type"] == "table":
            self.table = message
            self.log = self.log * bool(message["log_since"]) + message["log"]
        return message

    def until(self, condition=lambda table: True):
        while not (self.table and condition(self.table)):
            assert self.hear()["type"] != "refused", self.heard[-1]
        return self.table

    def after(self, moves):
        return self.until(lambda table: table["made"] == moves)

    def ask(self, message):
        """The reply."""
        self.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        while (reply := self.hear())["type"] in ("table", "rules"):
            pass
        return reply

    def move(self, text):
        return self.ask({"type": "move", "text": text, "prompt": self.until()["prompt"]})

    def undo(self):
        return self.ask({"type": "undo", "prompt": self.table["prompt"]})


def play(visitors, *moves):
    """Makes moves written as in a scenario, and waits until everyone has seen each."""
    for move in moves:
        name, _, text = move.partition(" ")
        mover = visitors[int(name[1:]) - 1]
        made = mover.until()["made"]
        assert mover.move(text) == {"type": "done"}, mover.heard[-1]
        for visitor in visitors:
            visitor.until(lambda table, made=made: table["made"] > made)
