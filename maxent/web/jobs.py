"""Hand long tasks to worker processes, follow their progress, and stop them."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from maxent.web.fields import Reply
from maxent.web.tasks import Task
from maxent.web.worker import Pipe

MAX_RUNNING = 6  # Any more wait their turn.
_LOST = "the work ended without a result, perhaps for want of memory; try a smaller task"
# Ctrl-C is the server's to handle, even while a worker is still importing.
_PROGRAM = """
import signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
from maxent.web.worker import work
work()
"""


class _Worker:
    """Not `multiprocessing`, which would run the user's main script again in each worker."""

    def __init__(self) -> None:
        paths = os.pathsep.join(str(Path(path).resolve()) for path in sys.path)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": paths},
            # The library prefers a file in the working folder to the bundled one of that name.
            cwd=Path(__file__).parent,
        )
        assert self.process.stdin and self.process.stdout
        self.pipe = Pipe(self.process.stdout, self.process.stdin)

    def close(self) -> None:
        with suppress(OSError), self.process:  # Closes the pipes and waits.
            self.process.kill()


@dataclass
class Job:
    progress: Reply = field(default_factory=lambda: {"text": "waiting for another task to end"})
    worker: _Worker | None = None
    stop: bool = False
    forgotten: bool = False
    outcome: Reply = field(default_factory=dict)
    done: threading.Event = field(default_factory=threading.Event)


class Jobs:
    """The page names each job, and its outcome is kept until the page has stored it.

    One worker stands ready for fits alone, so that a refit finds its lexicon already read.
    """

    def __init__(self) -> None:
        self._lock, self._room = threading.Lock(), threading.Semaphore(MAX_RUNNING)
        self._jobs: dict[str, Job] = {}
        self._idle = {True: _Worker()}  # By whether it is the one for fits.
        self._closed = False

    def start(self, key: str, kind: str, task: Task) -> None:
        with self._lock:
            if key not in self._jobs and not self._closed:
                job = self._jobs[key] = Job()
                threading.Thread(target=self._follow, args=(job, kind, task), daemon=True).start()

    def _follow(self, job: Job, kind: str, task: Task) -> None:
        fits = kind == "fit"
        with self._room:
            with self._lock:
                if job.forgotten:
                    return job.done.set()
                worker = job.worker = self._idle.pop(fits, None) or _Worker()
                job.progress = {"text": ""}
            outcome = _attend(job, worker, kind, task)
            with self._lock:
                job.worker = None
                if outcome is None or job.forgotten or fits in self._idle:
                    worker.close()
                else:
                    self._idle[fits] = worker
                if not (self._closed or fits in self._idle):
                    self._idle[fits] = _Worker()
                job.outcome = outcome or {"failure": {"message": _LOST}}
                job.done.set()

    def wait(self, key: str, seconds: float, *, stop: bool = False) -> Reply:
        """Give the outcome as soon as there is one, or else the progress after ``seconds``.

        ``stop`` asks the task to end with what it has so far.
        """
        if (job := self._jobs.get(key)) is None:
            return {"unknown": True}
        job.stop |= stop
        if not job.done.wait(seconds):
            return {"progress": job.progress}
        return {"unknown": True} if job.forgotten else job.outcome

    def forget(self, key: str) -> None:
        """Drop a job's outcome, or end it at once."""
        with self._lock:
            if job := self._jobs.pop(key, None):
                job.forgotten = True
                if job.worker:
                    job.worker.process.kill()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            jobs = dict(self._jobs)
        for key in jobs:
            self.forget(key)
        for job in jobs.values():
            job.done.wait()
        while self._idle:
            self._idle.popitem()[1].close()


def _attend(job: Job, worker: _Worker, kind: str, task: Task) -> Reply | None:
    """Pass on the task and any request to stop. Give None if the worker has died."""
    try:
        worker.pipe.send((kind, task))
        while "progress" in (reply := worker.pipe.recv()):
            job.progress = reply["progress"]
            if job.stop:
                worker.pipe.send(None)
    except (EOFError, OSError, pickle.UnpicklingError):
        return None
    return dict(reply)
