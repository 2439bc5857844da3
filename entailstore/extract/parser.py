"""Text to parsed sentences that know where they stand in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from operator import itemgetter

from entailstore.assets.spacy_model import NAME
from entailstore.extract.engine.pipeline import CompiledPipeline
from entailstore.extract.pipelines import Parse, SpacyPipeline
from entailstore.extract.segment import MAX_SENTENCE_LENGTH, Block, blocks, pieces, sentences
from entailstore.model import Span

BATCH_CHARACTERS = 40_000

_MARKUP = re.compile(
    r"""\[\d[\d,;–\-\s]{0,60}\]                                  # a citation mark
      | \[\^\w{1,20}\]                                           # a footnote
      | !\[[^\]]{0,300}\]\([^)]{0,500}\)                         # an image
      | \[(?=[^\[\]]{1,300}\]\([^)\s]{1,500}\))                  # around a link's words
      | \]\([^)\s]{1,500}\)
      | \*\*+ | _(?<![^\W_]_)_+ | __+(?![^\W_]) | `+                                         # emphasis
      | \*(?<![\w)]\*)(?=[^\W\d]) | \*(?<=[\w.]\*)(?!\w) | _(?<!\w_)(?=\w) | _(?<=[\w.]_)(?!\w)
      | \x1b\[[\d;]{0,20}m                                      # a terminal's colour
      | </?(?:b|i|em|strong|u|br|sub|sup|p|li|ul|div|span|a)(?:\ \w+=[^<>]{0,300}|\ ?/)?>
      | &nbsp;(?:(?<!\w.{6})|(?!\w))                            # but not as the only space between words
      | [\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200d\u2060\ufeff\ud800-\udfff]
    """,
    re.VERBOSE,
)
_MAYBE_MARKUP = re.compile(r"[\[*_`<&\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200d\u2060\ufeff\ud800-\udfff]")
_RUN_OF_MARKS = re.compile(r"[^\w\s]{400}")  # spaCy's tokenizer takes quadratic time over one
_HIDDEN = "\0"
_VISIBLE = re.compile(r"[^\s\0]")
_HIDDEN_BEFORE_MARK = re.compile(r"\s\0[\s\0]*+(?=[.,;:!?)])")


@dataclass(frozen=True)
class Sentence:
    """One sentence and its parse. `text` is `document_text[start:end]`, exactly.

    The parse has one root, and no tokens for white space, markup or citation marks. It is empty for table rows and
    for stretches too long to be a sentence.
    """

    text: str
    start: int
    end: int
    block: Block
    parse: Parse
    masked: str
    """`text`, with a NUL for each character that the parser did not see."""

    @property
    def last(self) -> str:
        """The last character that the parser saw: the full stop of "**It works.**"."""
        return self.masked.rstrip(f"{_HIDDEN} ")[-1:]

    @cached_property
    def spans(self) -> list[Span]:
        """Where each token stands in the document's text."""
        if _HIDDEN in self.masked:
            places = [self.start + match.start() for match in _VISIBLE.finditer(self.masked)]
            ends = accumulate(map(len, self.parse.words), initial=0)
            return [(places[start], places[end - 1] + 1) for start, end in pairwise(ends)]
        spans, end, offset, find = [], 0, self.start, self.text.find
        for word in self.parse.words:
            start = find(word, end)
            end = start + len(word)
            spans.append((offset + start, offset + end))
        return spans


class Parser:
    """Splits texts into sentences and parses each on its own, so that no parse depends on its neighbours.

    `model` is the name or path of any English spaCy pipeline with a tagger and a parser; by default `en_core_web_sm`.
    What `hide` matches in a sentence is kept from the parser, as markup is.
    """

    def __init__(self, model: str | None = None, *, hide: re.Pattern[str] | None = None) -> None:
        self._pipeline = CompiledPipeline() if model in (None, NAME) else SpacyPipeline(str(model))
        self._hide = hide

    def parse(self, text: str) -> Iterator[Sentence]:
        """Every sentence of one text, in order."""
        for parsed in self.parse_many([text]):
            yield from parsed

    def parse_many(self, texts: Iterable[str]) -> Iterator[Iterator[Sentence]]:
        """For each text, its sentences. Reads ahead by one batch; finish with one text before asking for the next."""
        for _, group in groupby(self._parsed(texts), itemgetter(0)):
            yield (sentence for _, sentence in group if sentence)

    def reparse(self, many: Sequence[Sequence[str]]) -> list[Parse]:
        """Parse sentences that are already split into tokens, such as a sentence with one word replaced."""
        return self._pipeline.parse_words(many)

    def _parsed(self, texts: Iterable[str]) -> Iterator[tuple[int, Sentence | None]]:
        for batch in _batches(texts):
            masked = [self._mask(text) if parse else "" for _, text, _, _, parse in batch]
            parses = self._pipeline.parse([_visible(text) for text in masked])
            for (number, text, start, block, _), mask, parse in zip(batch, masked, parses, strict=True):
                yield number, Sentence(text, start, start + len(text), block, parse, mask) if block else None

    def _mask(self, text: str) -> str:
        if _MAYBE_MARKUP.search(text):
            text = _MARKUP.sub(_blank, text)
        return self._hide.sub(_blank, text) if self._hide else text


_Unparsed = tuple[int, str, int, Block | None, bool]
"""The text's number, the sentence, its start, its block, and whether to parse it."""


def _batches(texts: Iterable[str]) -> Iterator[list[_Unparsed]]:
    batch: list[_Unparsed] = []
    size = 0
    for number, text in enumerate(texts):
        for unparsed in _split(number, text):
            batch.append(unparsed)
            size += len(unparsed[1]) + 10
            if size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    yield batch


def _split(number: int, text: str) -> Iterator[_Unparsed]:
    yield number, "", 0, None, False  # so that a text with no sentence has its turn too
    for block in blocks(text):
        for start, end in sentences(text, block):
            if end - start <= MAX_SENTENCE_LENGTH:
                junk = end - start > 500 and _RUN_OF_MARKS.search(text, start, end)
                yield number, text[start:end], start, block, block.kind != "table" and not junk
            else:
                yield from ((number, text[a:b], a, block, False) for a, b in pieces(text, start, end))


def _blank(match: re.Match[str]) -> str:
    return _HIDDEN * len(match[0])


def _visible(masked: str) -> str:
    """What the parser sees: no hidden character, and single spaces."""
    if _HIDDEN in masked:
        masked = _HIDDEN_BEFORE_MARK.sub("", masked).replace(_HIDDEN, "")
    return " ".join(masked.split())
