"""What one document has made plain so far: its topic, its abbreviations, and what its pronouns stand for."""

import re
from dataclasses import replace

from entailstore.extract.lexicon import words
from entailstore.extract.phrases import Phrase, phrases
from entailstore.extract.tree import PLURAL, Tree
from entailstore.words import wordnet
from entailstore.words.grammar import PREPOSITIONS
from entailstore.words.lemmas import noun_lemma

MAX_ABBREVIATIONS = 2000

_SHORT_FORM = re.compile(r"\(([^\W_][\w/-]{1,9})(?:[;,][^()]{0,60})?\)")
_ILLNESSES = words("condition disorder disease syndrome illness")
_DRUGS = words("drug medication medicine agent")
_POINTING = words("this these those such that")
_SECTION = re.compile(
    r"(?i)^(?:what (?:is|are) |about |(?:(?:common |signs and )?(?:side effects|symptoms|signs|causes|complications|treatment) (?:of|for) ))?"
    r"(?:the |an? )?(.+?)(?: (?:treatment|prevention|screening|symptoms|side effects|overview))?(?: ?\(.*|\?|: .*| [-–—|] .*)?$"
)
_NO_TOPIC = words(
    """introduction background method result discussion conclusion summary abstract overview symptom sign cause
    treatment diagnosis prevention effect complication point reference note information outlook prognosis factor
    untitled chapter section readme document question assessment reaction event management description use warning"""
)
_EXTRAPOSED = ("ccomp", "xcomp", "advcl", "acomp", "csubj")


class Context:
    def __init__(self, title: str = "") -> None:
        self.abbreviations: dict[str, str] = {}
        self.title = topic_of(title)
        self.heading = ""
        self.previous: Tree | None = None
        self.last_subject: tuple[Phrase, bool] | None = None
        """The previous sentence's subject, and whether it is plural."""
        self._next_subject: tuple[Phrase, bool] | None = None
        self.define(title)

    @property
    def topic(self) -> list[Phrase]:
        """What the nearest heading names, or else the title."""
        name = self.heading or self.title
        return [Phrase((), -1, name=name)] if name else []

    def owner(self, role: str) -> list[Phrase]:
        """Whose symptoms or side effects a sentence lists, when it does not say."""
        topic = self.topic
        of_drug = "effect" in role or "reaction" in role
        if not topic:
            return []
        name = topic[0].name
        fits = is_remedy(name) if of_drug else is_illness(name)
        return topic if fits else []

    def enter(self, heading: str) -> None:
        self.heading = topic_of(heading)
        self.forget()

    def forget(self) -> None:
        self.previous = self.last_subject = self._next_subject = None

    def remember(self, tree: Tree) -> None:
        """Move on from a sentence, whose subject the next may refer to."""
        subject = tree.child(tree.root, "nsubj", "nsubjpass")
        found = self._next_subject
        if found is None and subject is not None and tree.is_noun(subject):
            found = self._standalone(tree, subject)
        self.previous, self.last_subject, self._next_subject = tree, found, None

    def _standalone(self, tree: Tree, noun: int) -> tuple[Phrase, bool] | None:
        named = self.subjects(tree, phrases(tree, noun))
        if len(named) != 1 or named[0].negated or tree.child(noun, "relcl", "acl") is not None:
            return None
        phrase = named[0]
        if not phrase.name and any(prep > phrase.tokens[-1] for prep in tree.children(noun, "prep")):
            return None
        return Phrase((), -1, name=phrase.name or tree.text(phrase.tokens)), tree.tag[noun] in PLURAL

    def pronoun(self, tree: Tree, i: int, verb: int) -> list[Phrase]:
        """The antecedent of a subject pronoun: the subject of the clause before, if no other noun there competes."""
        word = tree.low[i]
        if word not in ("it", "they", "he", "she") or (word == "it" and _is_expletive(tree, verb)):
            return []
        earlier = [j for j in range(i) if tree.dep[j] in ("nsubj", "nsubjpass")]
        if earlier:
            source, subject = tree, earlier[0]
            if len(earlier) > 1 or tree.dep[verb] not in ("ROOT", "conj", "advcl"):
                return []
            found = self._standalone(tree, subject) if tree.is_noun(subject) else None
            limit = i
        elif self.previous is not None and verb == tree.root and not any(map(tree.is_noun, range(i))):
            source, found, limit = self.previous, self.last_subject, self.previous.size
            subject = source.child(source.root, "nsubj", "nsubjpass") or 0
        else:
            return []
        if found is None or found[1] != (word == "they") or not _is_unrivalled(source, subject, limit, word):
            return []
        if word in ("he", "she") and not found[0].name.istitle():
            return []
        if word == "it" and source.tag[subject] == "PRP" and source.low[subject] != "it":
            return []
        if verb == tree.root:
            self._next_subject = found
        return [replace(found[0], tokens=(i,), head=i)]

    def subjects(self, tree: Tree, found: list[Phrase]) -> list[Phrase]:
        """The phrases, with "this disorder" resolved where that is plain, and dropped where it is not."""
        resolved = []
        for phrase in self.objects(tree, found):
            if phrase.name or tree.child_word(phrase.head, "poss") not in ("its", "their", "his", "her"):
                resolved.append(phrase)
        return resolved

    def objects(self, tree: Tree, found: list[Phrase]) -> list[Phrase]:
        return [resolved for phrase in found if (resolved := self._resolve(tree, phrase)) is not None]

    def _resolve(self, tree: Tree, phrase: Phrase) -> Phrase | None:
        for noun in phrase.tokens:
            if not tree.kids[noun]:
                continue
            opening = tree.kids[noun][0]
            word = tree.low[opening] if opening < noun else ""
            if word in _POINTING or (word == "the" and opening + 1 == noun and tree.low[noun] in _ILLNESSES | _DRUGS):
                name = self._referent(tree, noun) if word in ("this", "the") else ""
                if name and noun == phrase.tokens[-1] and opening + 1 == noun:
                    return replace(phrase, name=f"{tree.text(phrase.tokens[:-1])} {name}".strip())
                if opening + 1 == noun or word != "this" and noun == phrase.head and len(phrase.tokens) < 2:
                    return None
        return phrase

    def _referent(self, tree: Tree, noun: int) -> str:
        word = tree.low[noun]
        last = self.last_subject[0].name if self.last_subject and not self.last_subject[1] else ""
        if last.lower().endswith(f" {word}"):
            return last
        if self.previous is not None and last and _is_defined_as(self.previous, word):
            return last
        if word in _ILLNESSES and self.topic and is_illness(self.topic[0].name):
            return self.topic[0].name
        return ""

    def define(self, sentence: str) -> None:
        """Learn "peritoneal dialysis (PD)", by the method of Schwartz and Hearst (2003)."""
        if "(" not in sentence or len(self.abbreviations) >= MAX_ABBREVIATIONS:
            return
        for match in _SHORT_FORM.finditer(sentence):
            short = match[1]
            if sum(map(str.isupper, short)) >= 2:
                short = short[:-1] if short.endswith("s") and short[-2].isupper() else short
                if long := _long_form(short, sentence[max(0, match.start() - 160) : match.start()]):
                    self.abbreviations[short] = long

    def spell_out(self, name: str) -> str:
        """A name with the abbreviations that the document defined written in full."""
        if not self.abbreviations or name.islower():
            return name
        known = self.abbreviations
        return " ".join(known.get(word) or known.get(word.removesuffix("s")) or word for word in name.split())


def _long_form(short: str, before: str) -> str:
    letters = [letter for letter in short.lower() if letter.isalnum()]
    clause = re.split(r"[,;:()\[\]]", before)[-1]
    text = " ".join(clause.split()[-min(len(letters) + 5, 2 * len(letters)) :])
    lower = text.lower()
    if len(lower) != len(text):
        return ""
    initials = [match.start() for match in re.finditer(r"(?<![\w'’])(?!(?:of|and|the|for|in|to)\b)\w", lower)]
    if [lower[i] for i in initials[-len(letters) :]] == letters:
        return text[initials[-len(letters)] :]
    place = len(text)
    for index in range(len(letters) - 1, -1, -1):
        place = lower.rfind(letters[index], 0, place)
        while index == 0 and place > 0 and text[place - 1].isalnum():
            place = lower.rfind(letters[0], 0, place)
        if place < 0:
            return ""
    long = text[text.rfind(" ", 0, place) + 1 :]
    parts = long.lower().split()
    sound = (
        len(long) > len(short) + 2 and short not in long and not {"is", "was", "were", "are", "the", "a"} & set(parts)
    )
    return long if sound and parts[0] not in PREPOSITIONS and parts[0] != "and" else ""


def topic_of(heading: str) -> str:
    """The one concept that a title or heading names, or "" where it names none or several."""
    match = _SECTION.match(" ".join(heading[:300].split()).strip("#*: "))
    name = match[1] if match else ""
    parts = name.lower().split()
    if not parts or len(parts) > 7 or noun_lemma(parts[-1]) in _NO_TOPIC or not re.fullmatch(r"[\w\s'’./+-]+", name):
        return ""
    if not PREPOSITIONS.isdisjoint(parts) or {"and", "or", "is", "are", "how", "why", "your"} & set(parts):
        return ""
    return name


def is_illness(name: str) -> bool:
    parts = name.lower().split()
    if not _ILLNESSES.isdisjoint(parts) or "deficiency" in parts:
        return True
    head = noun_lemma(parts[-1])
    return not wordnet.has(head) or "type" in parts or not _ILL.isdisjoint(wordnet.hypernyms(head, "n", 2))


def is_remedy(name: str) -> bool:
    head = noun_lemma(name.lower().split()[-1])
    if not wordnet.has(head):
        return not head.endswith(("ia", "is", "oma", "pathy"))
    return not _REMEDIES.isdisjoint([head, *wordnet.hypernyms(head, "n", 2)])


_REMEDIES = frozenset({"drug", "therapy", "vaccine", "medical procedure", "chemical compound", "herb"})
_ILL = frozenset({"ill health", "disorder", "symptom", "pathological state", "physiological state", "defect"})


def _is_defined_as(tree: Tree, word: str) -> bool:
    noun = tree.child(tree.root, "attr")
    return noun is not None and any(tree.low[noun] in group and word in group for group in (_ILLNESSES, _DRUGS, {word}))


def _is_expletive(tree: Tree, verb: int) -> bool:
    if tree.lemma(verb) in ("take", "seem", "appear", "follow", "become", "remain", "matter", "give", "afford"):
        return True
    later = [kid for kid in tree.children(verb, "ccomp", "xcomp") if kid > verb]
    if tree.lemma(verb) == "be":
        noun = tree.child(verb, "attr")
        return (
            bool(later)
            or noun is not None
            and (tree.child_word(noun, "det") not in ("a", "an") or "to" in tree.low[noun:])
        )
    return any(tree.dep[kid] == "ccomp" and tree.lemma(verb) != "help" for kid in later)


def _is_unrivalled(tree: Tree, subject: int, limit: int, pronoun: str) -> bool:
    """Whether no later noun could be meant. What follows "be" only describes the subject."""
    verb = tree.head[subject]
    if pronoun in ("he", "she"):
        return not any(
            tree.tag[i] == "NNP" and tree.dep[i] in ("dobj", "nsubj", "attr") and i != subject for i in range(limit)
        )
    if tree.lemma(verb) == "be" and not any(
        tree.dep[i] == "nsubj" and i > subject and tree.is_noun(i) for i in range(limit)
    ):
        return True
    for i in range(verb + 1, limit):
        if tree.is_noun(i) and (tree.tag[i] in PLURAL) == (pronoun == "they"):
            if tree.dep[i] in ("nsubj", "nsubjpass", "oprd") or (
                tree.dep[i] in ("dobj", "pobj") and tree.lemma(verb) not in _ACTING
            ):
                return False
    return True


_ACTING = words("reduce relieve prevent treat lower improve affect ease increase help occur")
