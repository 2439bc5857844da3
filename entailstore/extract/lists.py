"""Lists under a lead-in. Each item is put into the lead-in's open place, and the whole is read as one sentence."""

from dataclasses import dataclass

from entailstore.extract.denials import asserts_nothing
from entailstore.extract.lexicon import words
from entailstore.extract.parser import Sentence
from entailstore.extract.tree import FINITE, Tree
from entailstore.model import Span

MAX_EVIDENCE = 700
"""Up to this many characters, an item's evidence runs from the lead-in through the item; past it, the item alone."""
MAX_ITEM_TOKENS = 30

_LISTED = words("symptom sign effect reaction complication cause factor")
_SUPPOSING = words(
    "if whether myth myths misconceptions false unless hypotheses hypothesis aims objectives questions goals"
)


@dataclass(frozen=True, slots=True)
class LeadIn:
    """`tree` is cut to `size` tokens, and an item hangs from its token `head` by `dep`; -1 if no place is open."""

    sentence: Sentence
    tree: Tree
    size: int
    head: int
    dep: str
    silences: bool
    """Whether items that are whole sentences assert nothing, as after "Call a doctor if:"."""

    def goes_on(self, sentence: Sentence) -> bool:
        return sentence.block.kind == "item" and (
            self.sentence.block.kind != "item" or sentence.block.level > self.sentence.block.level
        )

    def takes(self, sentence: Sentence, item: Tree) -> bool:
        """Whether a sentence that opens a block is an item of this list, and a fragment."""
        if sentence.block.kind == "item" and not self.goes_on(sentence):
            return False
        if sentence.block.kind != "item" and (sentence.end < sentence.block.end - 1 or self.sentence.last != ":"):
            return False
        if sentence.block.kind == "heading" or sentence.last == ":" or item.size > MAX_ITEM_TOKENS:
            return False
        root = item.root
        is_clause = item.is_verb(root) and item.child(root, "nsubj", "nsubjpass") is not None and item.size > 3
        return not (is_clause and any(tag in FINITE for tag in item.tag))

    def evidence(self, item: Sentence) -> Span:
        return (self.sentence.start if item.end - self.sentence.start <= MAX_EVIDENCE else item.start), item.end

    def graft(self, fragment: Tree) -> Tree | None:
        if self.head < 0 or self.silences or (item := _as_noun_phrase(fragment)) is None:
            return None
        lead, size = self.tree, self.size
        heads = [head if head < size else lead.root for head in lead.head[:size]]
        deps = lead.dep[:size]
        if self.dep == "pobj":  # with nothing after it, the preposition was read as something else
            deps[self.head] = "agent" if lead.low[self.head] == "by" and lead.tag[self.head - 1] == "VBN" else "prep"
        heads += [self.head if head == i else head + size for i, head in enumerate(item.head)]
        deps += [self.dep if dep == "ROOT" else dep for dep in item.dep]
        tree = Tree(
            lead.words[:size] + item.words, lead.tag[:size] + item.tag, deps, heads, lead.spans[:size] + item.spans
        )
        tree.openings = (0, size)
        return tree


def lead_in(sentence: Sentence, tree: Tree) -> LeadIn | None:
    """The sentence as a lead-in, if it ends its block and leaves a place open."""
    if sentence.end < sentence.block.end - 1 or sentence.last in (".", "?", "!"):
        return None
    size = tree.size
    while size and tree.low[size - 1] in (":", "-", "—", "–", "...", "…"):
        size -= 1
    if not size or not (sentence.last == ":" or tree.is_verb(size - 1) or tree.tag[size - 1] == "IN"):
        return None
    silences = (
        asserts_nothing(sentence.text)
        or not _SUPPOSING.isdisjoint(tree.low)
        or (tree.low[size - 1] in ("that", "when", "to") and tree.tag[size - 1] != "IN")
    )
    if size < tree.size and tree.tag[tree.root] == "NNS" and tree.lemma(tree.root) in _LISTED and tree.root < size:
        return LeadIn(sentence, _with_verb(tree, size), size + 1, size, "dobj", silences)
    head, dep, size = _open_place(tree, size)
    if dep == "pobj" and sentence.text.rstrip(": ").endswith(("]", ")")):
        head = -1  # an aside fills the place
    return LeadIn(sentence, tree, size, head, dep, silences)


def _with_verb(tree: Tree, colon: int) -> Tree:
    """Read "Symptoms:" as "Symptoms include"."""
    deps = ["nsubj" if dep == "ROOT" else dep for dep in tree.dep[:colon]]
    heads = [colon if head == i else head if head < colon else tree.root for i, head in enumerate(tree.head[:colon])]
    return Tree(
        [*tree.words[:colon], "include"],
        [*tree.tag[:colon], "VBP"],
        [*deps, "ROOT"],
        [*heads, colon],
        tree.spans[: colon + 1],
    )


def _open_place(tree: Tree, size: int) -> tuple[int, str, int]:
    if "following" in tree.low[max(0, size - 4) : size]:
        size = tree.low.index("following", max(0, size - 4))
        while size and tree.low[size - 1] in ("the", "of", "any", "all", "one", "or", "more", "some"):
            if tree.low[size - 1] == "of" and tree.at(size - 2) not in ("any", "all", "one", "more", "some"):
                break
            size -= 1
    elif tree.low[size - 1] == "these":
        size -= 1
    last = size - 1
    if last < 1 or tree.root > last or (tree.root == last and not tree.is_verb(last)):
        return -1, "", size
    if tree.low[last] == "including" or tree.tag[last] in ("IN", "TO", "RP"):
        return last, "pobj", size
    if tree.is_verb(last):
        return last, "attr" if tree.lemma(last) == "be" else "dobj", size
    return -1, "", size


def _as_noun_phrase(item: Tree) -> Tree | None:
    """Fragments parse badly, so a short one without function words is taken as one noun with its modifiers."""
    size = item.size
    while size and item.low[size - 1] in (".", ",", ";", "and", "or"):
        size -= 1
    last = size - 1
    plain = 0 < size <= 4 and all(tag[0] in "NJV" or tag in ("HYPH", "RB", "UH", "FW") for tag in item.tag[:size])
    verbal = (item.tag[0] in ("VB", "VBP") and item.root == 0) or item.tag[last][0] in "JR"
    if plain and (size == 1 or not verbal):
        tags = [*item.tag[:last], item.tag[last] if item.is_noun(last) else "NN"]
        return Tree(item.words[:size], tags, ["compound"] * last + ["ROOT"], [last] * size, item.spans[:size])
    return item if item.is_noun(item.root) else None
