"""A proxy on loopback in front of a server, whose line can go dead or be cut."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, server):
        self._target, self._sockets = ("127.0.0.1", server.port), []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self.is_passing = threading.Event()  # while it is clear, nothing passes and nothing closes
        self.is_passing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def link(self, key):
        return f"{self.url}table#{key}"

    def cut(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._sockets.append(self._listener)
        self.cut()
        self.is_passing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(self._target)
                self._sockets += ends
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._pass_on, args=pair, daemon=True).start()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self.is_passing.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
