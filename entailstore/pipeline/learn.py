"""Learning the foci that changed: read them, have the workers build their hierarchies, and write the difference."""

from collections.abc import Mapping, Sequence
from typing import Any

from entailstore.errors import InputError
from entailstore.pipeline.learner import Learner, Recipe
from entailstore.pipeline.methods import Method, make_method
from entailstore.pipeline.models import Models
from entailstore.pipeline.progress import OnProgress, Progress
from entailstore.pipeline.workers import Workers
from entailstore.store import decisions
from entailstore.store.graphs import chunks, mark_stale, read_foci, stale_foci, write_difference
from entailstore.store.writer import Writer

FEW_FOCI = 3_000
"""Fewer are learned in this process, sooner than workers could start."""


def learn(
    writer: Writer,
    models: Models,
    workers: Workers,
    on_progress: OnProgress,
    *,
    named: Sequence[int],
    everything: bool,
    settings: Mapping[str, Any],
) -> int:
    """Learn the named foci with `settings`; or else make those the store's, and learn what is stale or `everything`."""
    if named and everything:
        raise InputError("Name some foci, or pass --all, but not both.")
    if "method" in settings:
        _published(settings["method"], models)  # refuses an unusable one before anything changes
    if named:
        mark_stale(writer, named, asked=True)
    elif everything := everything or bool(settings):
        mark_stale(writer)
        writer.remember(**settings)
    return learn_stale(writer, models, workers, on_progress, only=named or None, exact=everything, **settings)


def learn_stale(
    writer: Writer,
    models: Models,
    workers: Workers,
    on_progress: OnProgress,
    *,
    only: Sequence[int] | None = None,
    method: str | None = None,
    min_support: int | None = None,
    exact: bool = False,
) -> int:
    """Learn every stale focus, or `only` those, and return how many. Settings default to the store's."""
    database, state = writer.database, writer.database.state()
    if not database.value("graphs.count_stale"):
        return 0
    snapshot, rulings = models.snapshot(exact=exact), decisions.rulings(database)
    min_support = min_support or state.get("min_support", 1)
    # The first paper's methods hold tables of the whole corpus, so they stay in this process.
    if published := _published(method or state.get("method", "default"), models):
        workers, recipe = Workers(), Recipe(snapshot, min_support, rulings)
        job = Learner(recipe, published).learn
    else:
        recipe = Recipe(workers.share(snapshot), min_support, rulings)
        job = recipe.learn

    done = 0
    # Clearing a concept away may leave its broader one unused, and so stale.
    while stale := [focus for focus in stale_foci(database) if only is None or focus.key in only]:
        groups = list(chunks(stale))
        on_progress(Progress("Learning", 0, done, "foci"))
        tasks = (read_foci(database, keys, recipe.needs_solving) for keys in groups)
        local = len(stale) < FEW_FOCI or published is not None
        for number, difference in enumerate(workers.map(job, tasks, local=local), 1):
            write_difference(writer, difference)
            done += len(difference.finished)
            on_progress(Progress("Learning", number / len(groups), done, "foci"))
    return done


def _published(name: str, models: Models) -> Method | None:
    return None if name == "default" else make_method(name, None, models.corpus())
