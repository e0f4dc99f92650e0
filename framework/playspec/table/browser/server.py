"""The process that serves the tables: its socket, its certificate and its database."""

from __future__ import annotations

import socket
import ssl
import sys
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path

import uvicorn

from playspec.errors import UsageError
from playspec.files import data_folder
from playspec.hooks.registry import Plugins
from playspec.table.browser.database import Database, DatabaseInUse
from playspec.table.browser.lobby import Lobby
from playspec.table.browser.refusals import LARGEST_MESSAGE
from playspec.table.browser.routes import make_app
from playspec.table.browser.settings import Settings
from playspec.table.browser.tables import Tables

_LARGEST_FRAME = 16 * LARGEST_MESSAGE  # past this the socket is closed, with code 1009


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


def _check_certificate(certificate: Path | None, key: Path | None) -> None:
    """uvicorn would find a fault only once it had started, and tell it with a traceback."""
    if certificate is None:
        if key:
            raise UsageError("--private-key goes with --certificate.")
        return
    for path in filter(None, (certificate, key)):
        if not path.is_file():
            raise UsageError(f"There is no file {path}.")
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except OSError as error:
        files = " and ".join(map(str, filter(None, (certificate, key))))
        hint = "Give a PEM certificate and its key, with no password. See --private-key."
        raise UsageError(f"Cannot serve HTTPS from {files}: {error.strerror}. {hint}") from None


def _open_database(given: Path | None, port: int) -> Database:
    """The port's own file if it has one, or else the latest that no other server is using."""
    if given:
        return Database(given)
    folder = data_folder()
    own, kept = folder / f"tables-{port}.sqlite", folder.glob("tables-*.sqlite")
    likeliest = sorted(kept, key=lambda each: (each == own, each.stat().st_mtime), reverse=True)
    spares = (folder / f"tables-{port}-{number}.sqlite" for number in count(2))
    paths = chain(likeliest, [own] * (own not in likeliest), spares)
    while True:
        with suppress(DatabaseInUse):
            return Database(next(paths))


def _announce(settings: Settings, port: int, folder: Path | None, database: Database) -> None:
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    address = f"[{host}]" if ":" in host else host
    lobby = f"{'https' if settings.certificate else 'http'}://{address}:{port}/"
    settings.report(f"The lobby is at {lobby}")
    settings.report(f"For you alone, with all of its tables: {lobby}#{database.host_key}")
    if host != settings.host:
        settings.report("Open it by this machine's network address, to get links for friends.")
    if folder:
        settings.report(f"Saving a file in {folder} reloads its tables.")
    settings.report(f"Tables are kept in {database.path}. Ctrl-C stops the server.")


def serve(settings: Settings) -> None:
    """Runs until it is interrupted."""
    plugins = Plugins(settings.plugins)
    lobby = Lobby(plugins, settings)
    _check_certificate(settings.certificate, settings.private_key)
    with (
        _listen(settings.host, settings.port) as listener,
        closing(_open_database(settings.database, settings.port)) as database,
    ):
        config = uvicorn.Config(
            make_app(settings, lobby, Tables(settings, plugins, lobby, database), database),
            lifespan="on",
            log_level="warning",  # the lines below that level would hold the secret keys
            forwarded_allow_ips=["127.0.0.1", "::1"],  # whatever the environment says
            ws="websockets-sansio",
            ws_max_size=_LARGEST_FRAME,
            ws_per_message_deflate=False,
            ssl_certfile=settings.certificate,
            ssl_keyfile=settings.private_key,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        _announce(settings, listener.getsockname()[1], lobby.folder, database)
        sys.setswitchinterval(0.0005)  # a thread that reads a spec must soon give way to a move
        uvicorn.Server(config).run([listener])
