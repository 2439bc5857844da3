"""Adapting a store's scorer to a user's labelled graphs and decisions."""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from entailstore.errors import InputError
from entailstore.model import Template
from entailstore.pipeline.models import WEIGHTS, Models, load_scorer
from entailstore.store import decisions
from entailstore.store.graphs import mark_stale
from entailstore.store.writer import Writer

if TYPE_CHECKING:
    from entailstore.score.labels import LabelledGraph
    from entailstore.score.train import Adaptation


def train(writer: Writer, models: Models, graphs: Sequence["LabelledGraph"]) -> "Adaptation":
    """Always starts from the shipped weights, so that the same labels give the same scorer."""
    from entailstore.score.train import adapt

    pairs = [
        (Template(r.focus or "it", *r.premise), Template(r.focus or "it", *r.hypothesis), r.accepted)
        for r in decisions.rulings(writer.database)
    ]
    if not graphs and not pairs:
        raise InputError("There is nothing to train on. Give a file of labelled graphs, or use `curate` first.")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, WEIGHTS)
        adaptation = adapt(graphs, output, pairs=pairs, stats=load_scorer(models.snapshot(exact=True)).stats)
        use_weights(writer, output.read_bytes())
    return adaptation


def use_weights(writer: Writer, content: bytes | None) -> None:
    """Keep weights in the store, or go back to the shipped ones, and mark every focus for learning."""
    mark_stale(writer)
    with writer.transaction() as transaction:
        transaction.run("lookup.keep_weights", content=content)
        transaction.run("store.remember", settings={"weights": content and hashlib.sha256(content).hexdigest()[:16]})
