"""Hand long tasks to worker processes, follow their progress, and stop them."""

from __future__ import annotations

import os
import pickle
import secrets
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from maxent.errors import InputError, LimitError
from maxent.web.fields import Reply
from maxent.web.tasks import Task
from maxent.web.worker import Pipe

MAX_RUNNING = 6
_KEPT = 16  # Finished jobs, for a page that was reloaded meanwhile.
_IDLE = 2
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
    kind: str
    worker: _Worker
    progress: str = ""
    sent: bool = False
    cancelled: bool = False
    outcome: Reply = field(default_factory=dict)
    done: threading.Event = field(default_factory=threading.Event)


class Jobs:
    """Keeps a worker ready, so that a refit pays nothing to start."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: dict[str, Job] = {}
        self._idle = [_Worker()]
        self._closed = False

    def start(self, task: Task) -> str:
        with self._lock:
            finished = [key for key, job in self._jobs.items() if job.done.is_set()]
            if len(self._jobs) - len(finished) >= MAX_RUNNING:
                raise LimitError(f"{MAX_RUNNING} tasks are running; wait for one, or cancel it")
            for key in finished[:-_KEPT]:
                del self._jobs[key]
            key = secrets.token_hex(8)
            job = self._jobs[key] = Job(task.kind, self._idle.pop() if self._idle else _Worker())
        threading.Thread(target=self._follow, args=(job, task), daemon=True).start()
        return key

    def _follow(self, job: Job, task: Task) -> None:
        worker, alive = job.worker, True
        try:
            worker.pipe.send(task)
            job.sent = True
            while isinstance(message := worker.pipe.recv(), str):
                job.progress = message
        except (EOFError, OSError, pickle.UnpicklingError):
            alive = False
            message = {"cancelled": True} if job.cancelled else {"failure": {"message": _LOST}}
        with self._lock:
            if alive and not (job.cancelled or self._closed) and len(self._idle) < _IDLE:
                self._idle.append(worker)
            else:
                worker.close()
            if not self._idle and not self._closed:
                self._idle.append(_Worker())
            job.outcome = message
            job.done.set()

    def _job(self, key: str) -> Job:
        if (job := self._jobs.get(key)) is None:
            raise InputError("the server was restarted before the work was done; start it again")
        return job

    def wait(self, key: str, seconds: float) -> Reply:
        """Give the outcome as soon as there is one, or else the progress after ``seconds``."""
        job = self._job(key)
        return job.outcome if job.done.wait(seconds) else {"progress": job.progress}

    def cancel(self, key: str) -> None:
        """End a job. Induction is first asked to stop, and then gives its grammar so far."""
        job = self._job(key)
        with self._lock:
            if job.done.is_set():
                return
            gently = job.kind == "induce" and job.sent and not job.cancelled
            job.cancelled = True
            if gently:
                with suppress(OSError):
                    job.worker.pipe.send(None)
            else:
                job.worker.process.kill()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            running = [job for job in self._jobs.values() if not job.done.is_set()]
            for job in running:
                job.cancelled = True
                job.worker.process.kill()
            while self._idle:
                self._idle.pop().close()
        for job in running:
            job.done.wait()
