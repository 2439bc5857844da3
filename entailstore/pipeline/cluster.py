"""Dask workers behind the same interface as local ones. They need entailstore, but neither the files nor Neo4j."""

import contextlib
import logging
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from pathlib import Path

from entailstore.errors import AssetError, UnavailableError
from entailstore.pipeline.workers import Result, Task, Workers

try:
    import distributed
    from distributed.client import ClosedClientError
except ImportError as error:
    raise AssetError('--scheduler needs the cluster extra. In the checkout, run: pip install ".[cluster]"') from error

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shared:
    """A folder that each worker holds a copy of."""

    name: str

    def __fspath__(self) -> str:
        return str(Path(distributed.get_worker().local_directory, self.name))


class Copy(distributed.WorkerPlugin):
    """Writes a folder's files on each worker, and on any that joins later."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.files = {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}

    def setup(self, worker: distributed.Worker) -> None:
        for name, content in self.files.items():
            file = Path(worker.local_directory, self.name, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)

    def teardown(self, worker: distributed.Worker) -> None:
        shutil.rmtree(Path(worker.local_directory, self.name), ignore_errors=True)


class Cluster(Workers):
    def __init__(self, address: str) -> None:
        super().__init__()
        try:
            self._client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UnavailableError(
                f"Can't reach a Dask scheduler at {address!r}. Start one with `dask scheduler`, and give the address "
                "that it prints."
            ) from error
        if not self._client.nthreads():
            log.info("Waiting for a worker to join %s", address)
            self._client.wait_for_workers(1)
        self._count = sum(self._client.nthreads().values())
        self._executor = self._client.get_executor(pure=False)
        self._shared: list[str] = []

    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task], *, local: bool = False
    ) -> Iterator[Result]:
        try:
            yield from super().map(function, tasks)
        except (distributed.KilledWorker, CancelledError, ClosedClientError) as error:
            raise UnavailableError(
                f"The Dask cluster failed ({type(error).__name__}). Check its scheduler and its workers' memory, then "
                "run the command again: finished work is kept."
            ) from error

    def share(self, folder: Path) -> os.PathLike[str]:
        self._shared.append(name := f"entailstore-{uuid.uuid4().hex}")
        self._client.register_plugin(Copy(name, folder))
        return Shared(name)

    def close(self) -> None:
        with self._client, contextlib.suppress(OSError, ClosedClientError):  # the scheduler may be gone
            for name in self._shared:
                self._client.unregister_worker_plugin(name)
