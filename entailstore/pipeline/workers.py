"""Where extraction and learning run: in this process, on every core, or on a Dask cluster."""

import contextlib
import gc
import os
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import psutil

from entailstore.errors import EntailstoreError

Task = TypeVar("Task")
Result = TypeVar("Result")

WORKER_BYTES = 700 * 2**20
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"), "1")


class Workers:
    """A process for each core, started only when a job is large enough to repay that."""

    def __init__(self) -> None:
        self._executor: Executor | None = None
        self._count = 1

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task], *, local: bool = False
    ) -> Iterator[Result]:
        """Results in order. Only a few tasks are ever ahead, so memory is flat.

        Unless workers are running already, a single task or a `local` job runs in this process.
        """
        tasks = iter(tasks)
        head = list(islice(tasks, 2))
        if self._executor is None and (local or len(head) < 2):
            yield from map(function, chain(head, tasks))
            return
        executor = self._executor = self._executor or self._start()
        pending: deque[Future[Result]] = deque()
        try:
            for task in chain(head, tasks):
                pending.append(executor.submit(function, task))
                if len(pending) > 2 * self._count:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor as error:
            raise EntailstoreError(
                "A worker process was killed, perhaps for lack of memory. Run the command again: finished work is kept."
            ) from error

    def share(self, folder: Path) -> os.PathLike[str]:
        """Where the workers find the files of `folder`."""
        return folder

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)  # type: ignore[call-arg]

    def _start(self) -> Executor:
        import loky  # unlike multiprocessing, it does not run the caller's script again in each worker

        # loky replaces a worker that has grown by 300 MB, as on turning from extraction to learning. No work is lost.
        warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while", module="loky")
        self._count = max(1, min(loky.cpu_count(), psutil.virtual_memory().available // WORKER_BYTES))
        return loky.ProcessPoolExecutor(self._count, initializer=_follow, initargs=(os.getpid(),), env=_ONE_THREAD)


@contextlib.contextmanager
def open_workers(scheduler: str | None = None) -> Iterator[Workers]:
    """Local workers, or those of the Dask scheduler at an address."""
    if scheduler:
        from entailstore.pipeline.cluster import Cluster

        workers: Workers = Cluster(scheduler)
    else:
        workers = Workers()
    with contextlib.closing(workers):
        yield workers


def _follow(parent: int) -> None:
    """End this worker when its parent ends, even by a kill, and leave Ctrl-C to the parent."""

    def watch() -> None:
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(1)

    gc.set_threshold(50_000)  # tasks make millions of small objects and hardly any cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
