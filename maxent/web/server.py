"""Start and stop the workbench's server, which listens on the loopback address alone."""

from __future__ import annotations

import importlib.util
import logging
import secrets
import socket
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self, Unpack

from maxent.errors import InputError, MaxentError, Option, missing_extra
from maxent.files.text import StrPath
from maxent.reading.options import TableOptions

logger = logging.getLogger(__name__)

HOST = "127.0.0.1"
# A browser keeps projects by port, so each grammar has a usual one, which a restart finds again.
PORTS = range(8400, 8800)
_REDIRECT = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={url}">
<title>maxent</title>
<p><a href="{url}">Open the workbench</a></p>
"""


def _listen(port: int) -> socket.socket:
    listener = socket.create_server((HOST, port))
    # Without this, a reply's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _bind(port: int | None, usual: int) -> socket.socket:
    if port is not None:
        try:
            return _listen(port)
        except (OSError, OverflowError):
            problem = f"port {port} is in use or not allowed; choose another, or leave out "
            raise InputError((problem, Option("port"))) from None
    for tried in (*range(usual, PORTS.stop), *range(PORTS.start, usual), 0):
        with suppress(OSError):
            listener = _listen(tried)
            if tried != usual:
                logger.info(
                    "port %d is busy; the projects made there stay with that address", usual
                )
            return listener
    raise MaxentError(f"cannot listen on {HOST}; allow it in the firewall")


class Workbench:
    """The page's server, as a context manager with a ``url``.

    The page's server, which runs in a thread for the length of a ``with`` block.

    ``grammar`` and ``lexicon`` are files or bundled names; they are read once and never written.
    The ``options`` say how to read the lexicon. ``port`` 0 is any free one.
    """

    def __init__(
        self,
        grammar: StrPath | None = None,
        *,
        lexicon: StrPath | None = None,
        port: int | None = None,
        **options: Unpack[TableOptions],
    ) -> None:
        if not all(map(importlib.util.find_spec, ("starlette", "uvicorn"))):
            raise missing_extra("web", "the workbench")
        from maxent.web.inputs import CommandLine

        self._opened, self._asked = CommandLine(grammar, lexicon, options), port
        self._key = secrets.token_urlsafe(24)

    def __enter__(self) -> Self:
        import uvicorn

        from maxent.web import api, app, guard, jobs, messages

        with ExitStack() as stack:
            usual = PORTS[int(self._opened.identity, 16) % len(PORTS)]
            listener = stack.enter_context(_bind(self._asked, usual))
            self.port: int = listener.getsockname()[1]
            stack.enter_context(messages.diverted())
            running = jobs.Jobs()
            stack.callback(running.close)
            routes = app.make_app(api.Api(self._opened, running))
            guarded = guard.Guard(routes, port=self.port, key=self._key)
            config = uvicorn.Config(
                guarded,
                log_config=None,
                log_level="error",
                access_log=False,
                lifespan="off",
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
            self._server = uvicorn.Server(config)
            self._warm_up()
            self._thread = threading.Thread(
                target=self._server.run, args=([listener],), daemon=True
            )
            self._thread.start()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._stack:
            self._server.should_exit = True
            self._thread.join()

    def _warm_up(self) -> None:
        """Compile the grammar and score the lexicon, so that the first word is as quick as any."""
        from maxent.web import fields, files, sheets, tasks

        word = files.Source(files.File("", b"sheep"), typed=True)
        with suppress(MaxentError):  # The page shows what is wrong.
            sheets.score(tasks.Task(self._opened.inputs, word, fields.Fields({}), {}, ()))

    @property
    def url(self) -> str:
        """The page's address, with the key that it needs."""
        return f"http://{HOST}:{self.port}/?key={self._key}"

    def open_browser(self) -> None:
        """Open a private file that leads to the page: other users can read a command line."""
        import webbrowser

        folder = self._stack.enter_context(tempfile.TemporaryDirectory(prefix="maxent-"))
        redirect = Path(folder, "open.html")
        redirect.touch(0o600)
        redirect.write_text(_REDIRECT.format(url=self.url), "utf-8")
        address = redirect.as_uri()
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    def wait(self) -> None:
        """Serve until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(0.5)  # Windows cannot interrupt an endless wait.
