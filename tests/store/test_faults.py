"""Real kills, rival writers, and readers in mid-write."""

import os
import random
import subprocess
import sys
import threading
import time

import psutil
import pytest

from entailstore.errors import StoreError, UnavailableError
from entailstore.pipeline import extraction, learner
from entailstore.pipeline.workers import Workers
from entailstore.store import graphs
from entailstore.store.writer import writing

NAMES = [f"thing{a}{b}" for a in "abcdefgh" for b in "klmno"] + ["nausea", "severe nausea"]
KILLS = int(os.environ.get("ENTAILSTORE_TEST_KILLS", "5"))

# Small transactions, so that a short load has many moments at which to be killed.
LOADER = """
import sys
from entailstore import EntailStore
from entailstore.pipeline import extraction, workers
from entailstore.store import graphs
extraction.SHARE_CHARACTERS, graphs.CHUNK_TEMPLATES = 2_000, 60
if sys.argv[3] == "alone":
    workers.Workers.map = lambda self, function, tasks, **_: map(function, tasks)
EntailStore.open(sys.argv[1]).load(sys.argv[2], progress=lambda step: print(step.stage, flush=True))
"""


def start_loader(store, path, mode="alone"):
    command = [sys.executable, "-c", LOADER, store.home, path, mode]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for_steps(loader, steps, rng):
    for _ in range(steps):
        loader.stdout.readline()
    time.sleep(rng.uniform(0, 0.05))


@pytest.fixture
def clean(wipe, triples, snapshot):
    """A corpus, and what an undisturbed load makes of it. The store is left empty."""
    (store := wipe()).load(path := triples("a.jsonl", 7, documents=150, names=NAMES))
    expected = snapshot(store)
    wipe()
    return path, expected


@pytest.mark.parametrize("seed", range(KILLS))
def test_a_killed_loader_resumes(shared_store, clean, snapshot, seed):
    (path, expected), rng = clean, random.Random(seed)
    with start_loader(shared_store, path) as loader:
        wait_for_steps(loader, 2 + (seed * 5) % 22, rng)
        loader.kill()
    assert loader.returncode != 0
    assert shared_store.load(path).unchanged > 0
    assert snapshot(shared_store) == expected


@pytest.mark.parametrize("seed", range(max(1, KILLS // 4)))
def test_a_killed_server_loses_nothing(shared_store, clean, snapshot, seed):
    (path, expected), rng = clean, random.Random(seed)
    with start_loader(shared_store, path) as loader:
        wait_for_steps(loader, rng.randint(3, 20), rng)
        shared_store.database.target.process().kill()
        assert "run the command again" in loader.stderr.read()
    with pytest.raises(UnavailableError):
        shared_store.status()
    assert shared_store.load(path).unchanged > 0
    assert snapshot(shared_store) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="only here can another process's limits be set")
def test_a_full_disk_loses_nothing(shared_store, clean, snapshot, monkeypatch):
    """From the middle of the load on, no file of the server's may grow."""
    path, expected = clean
    monkeypatch.setattr(extraction, "SHARE_CHARACTERS", 2_000)
    monkeypatch.setattr(Workers, "map", lambda self, function, tasks, **_: map(function, tasks))
    server = shared_store.database.target.process()

    def fill(step):
        if step.fraction > 0.3:
            server.rlimit(psutil.RLIMIT_FSIZE, (1, 1))

    with pytest.raises(UnavailableError, match="disk"):
        shared_store.load(path, progress=fill)
    assert shared_store.load(path).unchanged > 0
    assert snapshot(shared_store) == expected


def test_workers_end_with_a_killed_loader(shared_store, clean, snapshot):
    path, expected = clean
    with start_loader(shared_store, path, "workers") as loader:
        wait_for_steps(loader, 3, random.Random(0))
        workers = psutil.Process(loader.pid).children()
        loader.kill()
    assert workers
    _, alive = psutil.wait_procs(workers, timeout=20)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
    shared_store.load(path)
    assert snapshot(shared_store) == expected


def test_two_loads_at_once_end_as_a_serial_run(wipe, triples, snapshot):
    paths = [triples(f"{seed}.jsonl", seed, documents=60) for seed in (1, 2)]
    (store := wipe()).load(paths)
    serial = snapshot(store)
    wipe()
    for loader in [start_loader(store, path) for path in paths]:
        assert (loader.communicate()[1], loader.returncode) == ("", 0)
    store.learn(all=True)
    assert snapshot(store) == serial


def test_a_writer_that_lost_its_lease_commits_nothing(store, write_cypher):
    with writing(store.database) as writer:
        write_cypher("MATCH (s:Store) SET s.token = 'another', s.expires = 0")
        with pytest.raises(StoreError, match="took over"):
            writer.remember(method="wordnet")
    assert store.status()["method"] == "default"


def test_a_failed_solve_keeps_the_old_graph(store, corpus, monkeypatch):
    store.load(corpus(a="Ginger reduces nausea."))
    before = store.ask("what affects nausea?")
    monkeypatch.setattr(learner.Learner, "learn", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        store.learn(all=True)
    assert store.ask("what affects nausea?") == before != []


def test_an_interrupted_removal_is_finished_by_repeating_it(store, corpus, snapshot, monkeypatch):
    store.load(corpus(a="Ginger reduces nausea."))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(learner.Learner, "learn", lambda *_: 1 / 0)
        store.remove("a")
    store.remove("a")
    assert not any(snapshot(store).values())


def test_readers_see_the_old_graph_or_the_new(store, triples):
    store.load(triples("a.jsonl", 3, documents=150))
    seen, done = set(), threading.Event()

    def edges():
        return store.query("MATCH ()-[e:ENTAILS]->() RETURN count(e.direct) AS n")[0]["n"]

    def read():
        while not done.is_set():
            seen.add(edges())

    (reader := threading.Thread(target=read)).start()
    whole = {edges()}
    try:
        for cut in (1_000, 1) * 4:
            store.learn(min_support=cut)
            whole.add(edges())
    finally:
        done.set()
        reader.join()
    assert seen == whole
    assert len(whole) == 2


def test_a_cluster_that_loses_a_worker_gives_the_local_result(shared_store, clean, snapshot, monkeypatch):
    from distributed import Client, LocalCluster

    path, expected = clean
    monkeypatch.setattr(extraction, "SHARE_CHARACTERS", 2_000)
    monkeypatch.setattr(graphs, "CHUNK_TEMPLATES", 60)
    monkeypatch.setattr(Workers, "_start", None)  # no local workers
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**settings, silence_logs=50) as cluster, Client(cluster, set_as_default=False) as client:
        stages = {"Loading", "Learning"}

        def kill_one(step):
            if step.fraction > 0.2 and step.stage in stages:
                stages.remove(step.stage)
                client.wait_for_workers(2)
                psutil.Process(min(client.run(os.getpid).values())).kill()

        shared_store.load(path, scheduler=cluster.scheduler_address, progress=kill_one)
    assert not stages
    assert snapshot(shared_store) == expected
