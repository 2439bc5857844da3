"""Files to extractions, a share of documents at a time, for `load` and `extract` alike."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from entailstore.corpus.files import OnError
from entailstore.corpus.read import read_documents
from entailstore.model import Document, Extraction
from entailstore.pipeline.workers import Workers

if TYPE_CHECKING:
    from entailstore.extract.extractor import Extractor

SHARE_CHARACTERS = 500_000
"""How much text one task holds, which is also about what one transaction commits."""

_extracting = threading.Lock()  # a Dask worker may run several tasks at once, on the one model


@dataclass(frozen=True)
class ReadOptions:
    """How to read records, where that is not obvious."""

    text_column: str | None = None
    id_column: str | None = None
    encoding: str | None = None

    def read(self, file: Path, on_error: OnError | None) -> Iterator[Document]:
        return read_documents(
            file, text_column=self.text_column, id_column=self.id_column, encoding=self.encoding, on_error=on_error
        )


def shares(documents: Iterable[Document]) -> Iterator[list[Document]]:
    share, size = [], 0
    for document in documents:
        share.append(document)
        size += len(document.text) + 100
        if size >= SHARE_CHARACTERS:
            yield share
            share, size = [], 0
    if share:
        yield share


def extract_share(documents: Sequence[Document], spacy_model: str | None) -> list[tuple[Document, Extraction]]:
    texts = [document for document in documents if document.ready is None]
    with _extracting:
        parsed = iter(list(_extractor(spacy_model).extract_many(texts)) if texts else ())
    return [(document, document.ready or next(parsed)) for document in documents]


def extract_rows(documents: Iterable[Document], workers: Workers, spacy_model: str | None) -> Iterator[dict[str, Any]]:
    """A flat row for each proposition."""
    for rows in workers.map(partial(_rows, spacy_model=spacy_model), shares(documents)):
        yield from rows


def _rows(documents: Sequence[Document], spacy_model: str | None) -> list[dict[str, Any]]:
    return [
        {
            "subject": p.subject,
            "predicate": p.predicate,
            "object": p.object,
            "stance": p.stance.value,
            "qualifiers": list(p.qualifiers),
            "sentence": p.sentence,
            "start": p.start,
            "end": p.end,
            "document": document.id,
            "source": document.source,
        }
        for document, extraction in extract_share(documents, spacy_model)
        for p in extraction.propositions
    ]


@lru_cache(1)
def _extractor(spacy_model: str | None) -> "Extractor":
    from entailstore.extract.extractor import Extractor

    return Extractor(spacy_model)
