"""Start and stop the workbench's server, which listens on the loopback address alone."""

from __future__ import annotations

import importlib.util
import logging
import socket
import threading
from contextlib import ExitStack, suppress
from typing import Self

from maxent.errors import InputError, MaxentError, missing_extra
from maxent.files.text import StrPath

logger = logging.getLogger(__name__)

HOST = "127.0.0.1"
# A browser keeps edits by port, so each grammar has a usual one, which a restart finds again.
PORTS = range(8400, 8800)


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
            raise InputError(
                f"port {port} is in use or not allowed; choose another, or leave out --port"
            ) from None
    for tried in (*range(usual, PORTS.stop), *range(PORTS.start, usual), 0):
        with suppress(OSError):
            listener = _listen(tried)
            if tried != usual:
                logger.info("port %d is busy; any edits made there stay with that address", usual)
            return listener
    raise MaxentError(f"cannot listen on {HOST}; allow it in the firewall")


class Workbench:
    """The page's server, which runs in a thread for the length of a ``with`` block.

    ``grammar`` and ``lexicon`` are files or bundled names; they are read once and never written.
    ``port`` 0 is any free one.
    """

    def __init__(
        self,
        grammar: StrPath | None = None,
        *,
        lexicon: StrPath | None = None,
        port: int | None = None,
    ) -> None:
        if not all(map(importlib.util.find_spec, ("starlette", "uvicorn"))):
            raise missing_extra("web", "the workbench")
        from maxent.web.guard import Keys
        from maxent.web.inputs import Desk

        self._desk, self._keys, self._asked = Desk(grammar, lexicon), Keys(), port

    def __enter__(self) -> Self:
        import uvicorn

        from maxent.web import api, app, guard, jobs, messages

        with ExitStack() as stack:
            usual = PORTS[int(self._desk.identity, 16) % len(PORTS)]
            listener = stack.enter_context(_bind(self._asked, usual))
            self.port: int = listener.getsockname()[1]
            stack.enter_context(messages.diverted())
            running = jobs.Jobs()
            stack.callback(running.close)
            routes = app.make_app(api.Api(self._desk, running, self._keys.key))
            guarded = guard.Guard(routes, port=self.port, keys=self._keys)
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
        from maxent.web import fields, inputs, sheets

        with suppress(MaxentError):  # The page shows what is wrong.
            word = inputs.File("", self._desk.opened.grammar.chart.segments[0].encode())
            sheets.score(self._desk.opened, word, fields.Fields({}))

    @property
    def url(self) -> str:
        """The page's address, with the key that it needs."""
        return f"http://{HOST}:{self.port}/?key={self._keys.key}"

    def open_browser(self) -> None:
        import webbrowser

        address = f"http://{HOST}:{self.port}/?key={self._keys.ticket()}"
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    def wait(self) -> None:
        """Serve until Ctrl-C."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(0.5)  # Windows cannot interrupt an endless wait.
