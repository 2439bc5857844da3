"""Backup and restore. A backup is a Neo4j dump, whether the store is on the managed server or on another."""

import contextlib
import logging
import shutil
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from entailstore.errors import ConsentError, InputError, StoreError
from entailstore.store.database import Database
from entailstore.store.queries import cypher
from entailstore.store.server import Server
from entailstore.store.writer import LEASE_FIELDS, Writer, writing

log = logging.getLogger(__name__)

DUMP = "neo4j.dump"


def backup_file(path: Path, overwrite: bool) -> Path:
    """Where a backup to `path` goes."""
    target = path / time.strftime("entailstore-%Y%m%d-%H%M%S.dump") if path.is_dir() else path
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent}. Create it first.")
    if target.exists() and not overwrite:
        raise InputError(f"{target} exists. Choose another name, or pass --overwrite.")
    return target


def back_up(database: Database, home: Path, target: Path) -> None:
    """Write `target` whole or not at all. The managed server is stopped meanwhile."""
    with _scratch(home) as scratch, writing(database):
        server = database.target
        if not isinstance(server, Server):
            server = scratch
            with contextlib.closing(Database(scratch)) as copy, writing(copy) as writer:
                _copy(database, writer)
        database.close()
        with server.locked():
            server.stop()
            log.info("Writing the backup")
            server.admin("database", "dump", "neo4j", f"--to-path={scratch.folder}")
        database.state()  # starts the managed server again
        draft = target.with_name(f".{target.name}.partial")
        try:
            shutil.move(scratch.folder / DUMP, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def restore(database: Database, home: Path, backup: Path, replace: bool) -> None:
    """Replace the store with a backup, once that has been opened on a server of its own."""
    if backup.is_dir() and len(dumps := list(backup.glob("*.dump"))) == 1:
        backup = dumps[0]
    if not backup.is_file():
        raise InputError(f"{backup} is no file. Give the one that `entailstore db backup` wrote.")
    if not replace and not database.unborn and database.value("copy.has_data"):
        place = home if isinstance(database.target, Server) else database.target.uri
        raise ConsentError(f"The store at {place} has data, which a restore replaces. To go ahead, pass --yes.")
    server = database.target
    with _scratch(home) as scratch, contextlib.closing(Database(scratch)) as restored:
        if isinstance(server, Server):
            with server.locked():
                server.set_up()
        scratch.set_up(server.password_file.read_text() if isinstance(server, Server) else None)
        shutil.copyfile(backup, scratch.folder / DUMP)
        log.info("Checking %s", backup)
        try:
            scratch.admin("database", "load", "neo4j", f"--from-path={scratch.folder}")
            if not restored.state():
                raise StoreError("It holds no entailstore store.")
        except StoreError as error:
            raise InputError(
                f"{backup} can't be restored, and the store is unchanged. Check that it is a whole, undamaged file "
                f"from `entailstore db backup`, and that the disk has room. {error}"
            ) from error

        if isinstance(server, Server):
            scratch.stop()
            with contextlib.ExitStack() as held:
                if server.ready():
                    with contextlib.suppress(StoreError):  # a damaged store is just what a restore is for
                        held.enter_context(writing(database))
                database.close()
                with server.locked():
                    server.stop()
                    server.adopt(scratch.data)
        else:
            with writing(database) as writer:
                _copy(restored, writer)


def _copy(source: Database, writer: Writer) -> None:
    """Make the writer's store a copy of `source`, and leave all other data in its database alone."""
    log.info("Copying the store")
    _until_done(writer, "copy.clear_staged")
    writer.run_alone("copy.create_index")
    writer.run_alone("store.await_indexes")
    with source.session(fetch_size=5_000) as session, session.begin_transaction() as reading:
        for part in ("nodes", "relationships"):
            rows = (record.values() for record in reading.run(cypher(f"copy.{part}")))
            while batch := list(islice(rows, 5_000)):
                with writer.transaction() as transaction:
                    transaction.each(f"copy.stage_{part}", batch)
    writer.remember(restoring=True)
    _until_done(writer, "copy.clear_store")
    writer.run_alone("copy.drop_index")
    _until_done(writer, "copy.activate")
    settings = dict.fromkeys(writer.database.value("store.state")) | source.state()
    writer.remember(**{name: value for name, value in settings.items() if name not in LEASE_FIELDS})
    writer.build_search_indexes()


def _until_done(writer: Writer, name: str) -> None:
    more = True
    while more:
        with writer.transaction() as transaction:
            more = transaction.run(name)


@contextlib.contextmanager
def _scratch(home: Path) -> Iterator[Server]:
    """A second server in the store's folder. One that a killed command left behind is cleared first."""
    import filelock

    server = Server(home / "scratch")

    def clear() -> None:
        server.stop()
        shutil.rmtree(server.folder, ignore_errors=True)

    home.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(home / "scratch.lock"):
        clear()
        server.folder.mkdir(mode=0o700)
        try:
            yield server
        finally:
            clear()
