"""What one document has made plain so far: its topic, its abbreviations, and what its pronouns stand for."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from entailstore.extract.abbreviations import Abbreviations
from entailstore.extract.lexicon import EFFECTS, PEOPLE, TIMES, words
from entailstore.extract.naming import Phrase, bare, label_before
from entailstore.extract.phrases import phrases
from entailstore.extract.topics import DRUGS, ILLNESSES, is_ailment, is_illness, is_remedy, is_section, topic_of
from entailstore.extract.tree import PLURAL, Tree
from entailstore.words.lemmas import noun_lemma
from entailstore.words.names import canonical_name

_POINTING = words("this these those such that")
_POINTING_ADJECTIVES = words("following latter aforementioned above foregoing preceding same")
_DEPENDENT = words("its their his her this these those")
_MEASURES = words("intervention treatment therapy")
_DEFINITE = ILLNESSES - {"infection"} | DRUGS | _MEASURES
_ACTING = words("reduce relieve prevent treat lower improve affect ease increase help occur")
_OF_TOPIC = PEOPLE | words("sign symptom feature")
_DUMMY_VERBS = words("take seem appear follow become remain matter give afford")

MAX_UNNAMED = 12
"""After so many sentences without its name, the text has left the topic of an unmarked heading."""


class _Subject(NamedTuple):
    name: str
    plural: bool


class Context:
    def __init__(self, title: str = "") -> None:
        self.abbreviations = Abbreviations()
        self.abbreviations.define(title)
        self._title = topic_of(title)
        self._heading = ""
        self._level = 0
        self._unnamed = 0
        """For how many sentences the heading's topic has not been named."""
        self._remedy = ""
        """The last remedy that was a sentence's subject under this heading."""
        self._previous: Tree | None = None
        self._resolved: _Subject | None = None
        """What the previous sentence's subject stood for, if it was a pronoun or "this drug"."""
        self._pending: _Subject | None = None

    @property
    def topic(self) -> str:
        """What the nearest heading names, or else the title."""
        return self._heading or self._title

    def enter(self, heading: str, level: int) -> None:
        if not (is_section(heading) and (level > self._level or level == 0)):
            self._heading, self._level, self._remedy = topic_of(heading), level, ""
        self._unnamed = 0
        self.forget()

    def forget(self) -> None:
        self._previous = self._resolved = self._pending = None

    def remember(self, tree: Tree) -> None:
        """Move on from a sentence, whose subject the next may refer to."""
        self._previous, self._resolved, self._pending = tree, self._pending, None
        if self._heading and not self._level:  # a short line that only looks like a heading may be a list's last item
            self._unnamed = 0 if self._heading.lower().split()[-1] in tree.low else self._unnamed + 1
            if self._unnamed > MAX_UNNAMED:
                self._heading = ""
        noun = _main_subject(tree)
        if noun is not None and tree.is_noun(noun) and tree.low[noun] not in DRUGS and is_remedy(tree.low[noun]):
            self._remedy = tree.name(phrase.tokens) if (phrase := bare(tree, noun)) else tree.words[noun]

    def can_own(self, name: str, *, remedy: bool) -> bool:
        return is_remedy(name) if remedy else is_illness(name)

    def owner(self, *, remedy: bool) -> list[Phrase]:
        """Whose symptoms or side effects a sentence lists, when it does not say."""
        last, name = self._last_subject(), self.topic
        if last and (" of " in last.name or is_section(last.name)):  # "the side effects of zorin" are zorin's
            inner = topic_of(last.name)
            last = last._replace(name=inner) if inner else None
        introduced = self._previous is not None and _is_defined_as(self._previous, "disease")
        if last and self.can_own(last.name, remedy=remedy) and (remedy or introduced or not name):
            return [Phrase((), -1, name=last.name)]
        if not name or not self.can_own(name, remedy=remedy):
            return []
        if remedy and self._remedy:  # the text has turned to one drug, which may not be the title's
            same = canonical_name(self._remedy).endswith(canonical_name(name))
            return [Phrase((), -1, name=self._remedy)] if same else []
        return [Phrase((), -1, name=name)]

    def _last_subject(self) -> _Subject | None:
        if self._resolved or self._previous is None:
            return self._resolved
        noun = _main_subject(self._previous)
        return None if noun is None else _standalone(self._previous, noun)

    def pronoun(self, tree: Tree, i: int, verb: int) -> list[Phrase]:
        """The antecedent of a subject pronoun: the subject of the clause before, if no other noun there competes."""
        word = tree.low[i]
        if word not in ("it", "they", "he", "she") or (word == "it" and _is_expletive(tree, verb)):
            return []
        earlier = [j for j in range(i) if tree.dep[j] in ("nsubj", "nsubjpass") and tree.low[j] not in (word, "who")]
        if len(earlier) == 1:
            source, subject, limit = tree, earlier[0], i
            found = _standalone(tree, subject)
        elif not earlier and self._previous and verb == tree.root and not any(map(tree.is_noun, range(i))):
            source, limit = self._previous, self._previous.size
            found, subject = self._last_subject(), _main_subject(source) or 0
        else:
            return []
        if found is None or found.plural != (word == "they"):
            return self._topic_as(tree, i, verb) if source is not tree else []
        if not (_is_unrivalled(source, subject, limit, word) or _alone_fits(source, limit, found.name, tree, verb)):
            return []
        if source.tag[subject] == "PRP" and source.low[subject] != word:
            return []
        if word in ("he", "she") and source.tag[subject] not in ("NNP", "PRP"):
            return []
        if verb == tree.root:
            self._pending = found
        return [Phrase((i,), i, name=found.name)]

    def label(self, tree: Tree, i: int) -> list[Phrase]:
        """The subject of "Zorin: Used to treat ..." and "Zorin: This is a ...", given the place after the colon."""
        if not (name := label_before(tree, i)):
            return []
        self._pending = _Subject(name, plural=tree.tag[i - 2] in PLURAL)
        return [Phrase(tuple(range(i - 1)), i - 2, name=name)]

    def _topic_as(self, tree: Tree, pronoun: int, verb: int) -> list[Phrase]:
        """After "Its signs include ...", what "is caused by mutations" or "is inherited" is the illness in hand."""
        genetic = tree.low[verb] == "inherited" or (tree.low[verb] == "caused" and "gene" in tree.low[verb:])
        if not (genetic and tree.low[pronoun] == "it" and self._previous and self.topic and is_illness(self.topic)):
            return []
        subject = _main_subject(self._previous)
        if subject is None or self._previous.lemma(subject) not in _OF_TOPIC:
            return []
        self._pending = _Subject(self.topic, plural=False)
        return [Phrase((pronoun,), pronoun, name=self.topic)]

    def subjects(self, tree: Tree, found: list[Phrase]) -> list[Phrase]:
        """As `objects`, less those that hang on an earlier sentence: "its effects", "these immune cells"."""
        kept = []
        for phrase in self.objects(tree, found):
            if phrase.name and len(found) == 1 and phrase.head == _main_subject(tree):
                self._pending = _Subject(phrase.name, plural=tree.tag[phrase.head] in PLURAL)
            opening = tree.first(phrase.head)
            if (
                phrase.name
                or tree.low[opening + (tree.low[opening] == "all" and opening < phrase.head)] not in _DEPENDENT
            ):
                kept.append(phrase)
            elif _is_self_evident(tree, phrase, opening):
                kept.append(replace(phrase, partial=True))
            elif owner := self._possessor(tree, opening):
                kept.append(replace(phrase, name=f"{owner}'s {tree.text(phrase.tokens)}"))
        return kept

    def _possessor(self, tree: Tree, i: int) -> str:
        """The "Meek" of "Meek said that his suspicions ...": the subject, if it is the only name so far."""
        subject = next((j for j in range(i) if tree.dep[j] in ("nsubj", "nsubjpass")), None)
        if tree.words[i] not in ("his", "her", "its") or subject is None or tree.tag[subject] != "NNP":
            return ""
        rivals = [j for j in range(subject + 1, i) if tree.is_noun(j) and tree.lemma(j) not in TIMES]
        rivals = [j for j in rivals if tree.tag[j] == "NNP" or (tree.low[i] == "its" and tree.tag[j] == "NN")]
        found = None if rivals else _standalone(tree, subject)
        return found.name if found else ""

    def objects(self, tree: Tree, found: list[Phrase]) -> list[Phrase]:
        """The phrases, with "this disorder" resolved where that is plain, and dropped where it is not."""
        return [resolved for phrase in found if (resolved := self._resolve(tree, phrase)) is not None]

    def _resolve(self, tree: Tree, phrase: Phrase) -> Phrase | None:
        if len(phrase.tokens) == 2 and tree.low[phrase.tokens[0]] == "affected" and tree.lemma(phrase.head) in PEOPLE:
            named = self.topic and is_illness(self.topic)
            return replace(phrase, name=f"{tree.low[phrase.head]} with {self.topic}") if named else None
        for noun in phrase.tokens:
            if tree.low[noun] in _POINTING_ADJECTIVES:
                return None
            opening = tree.first(noun)
            if opening == noun:
                continue
            word, adjacent = tree.low[opening], opening + 1 == noun
            if word in _POINTING or (word == "the" and adjacent and tree.low[noun] in _DEFINITE):
                if word == "the" and tree.last(noun) > noun and tree.dep[noun + 1] in ("prep", "appos"):
                    continue
                name = self._referent(tree.low[noun]) if word in ("this", "the") and adjacent else ""
                if word == "this" and adjacent and tree.low[noun] in DRUGS:
                    name = label_before(tree, opening) or name
                if name and noun == phrase.tokens[-1]:
                    return replace(phrase, name=f"{tree.text(phrase.tokens[:-1])} {name}".strip())
                if adjacent or len(phrase.tokens) < 2:
                    return None
            elif word == "the" and tree.low[opening + 1] == "same":
                return None
        return phrase

    def _referent(self, word: str) -> str:
        last = self._last_subject()
        if last and self._previous and last.name.lower() == word in _MEASURES:
            return _identified(self._previous)
        if last and not last.plural and self._previous:
            if last.name.lower().endswith(f" {word}") or _is_defined_as(self._previous, word):
                return last.name
            if word in DRUGS and is_remedy(last.name):
                return last.name
            topical = (self.topic and is_illness(self.topic)) or last.name.rpartition(" ")[2] in ILLNESSES
            if (
                word in ILLNESSES
                and not topical
                and _is_only(self._previous, self._previous.size, last.name, is_ailment)
            ):
                return last.name
        if word in ILLNESSES and self.topic and is_illness(self.topic):
            return self.topic
        return ""


def _is_self_evident(tree: Tree, phrase: Phrase, opening: int) -> bool:
    """Whether "these screening tests" names enough alone. An effect is no claim about all of the kind."""
    if tree.low[opening] not in ("this", "these") or len(phrase.tokens) < 2 or phrase.tokens[0] != opening + 1:
        return False
    verb = tree.head[phrase.head]
    classified = tree.tag[phrase.head - 1] in ("NN", "NNP", "VBG") or tree.at(phrase.head + 1) == "of"
    return classified and tree.lemma(verb) not in EFFECTS and tree.lemma(verb) not in ("be", "have")


def _identified(tree: Tree) -> str:
    """The "yoga" of "The intervention was yoga"."""
    root = tree.root
    noun = (
        tree.child(root + 1, "pobj")
        if tree.lemma(root) == "consist" and root + 1 < tree.size
        else tree.child(root, "attr")
    )
    found = None if noun is None or tree.child(root, "neg") is not None else _standalone(tree, noun)
    return found.name if found else ""


def _main_subject(tree: Tree) -> int | None:
    return tree.child(tree.root, "nsubj", "nsubjpass")


def _standalone(tree: Tree, noun: int) -> _Subject | None:
    """The one concept that a subject names, if its name says all of it."""
    named = phrases(tree, noun) if tree.is_noun(noun) else []
    if len(named) != 1 or named[0].negated or tree.low[tree.first(noun)] in _POINTING | {"its", "their"}:
        return None
    if tree.lemma(noun) in ("cause", "incidence", "prevalence") and tree.at(noun + 1) == "of":
        return None  # after "the cause of gout", "it" is as often gout
    end = named[0].tokens[-1]
    if end + 1 < tree.size and tree.last(noun) > end and tree.low[end + 1] != ",":
        return None
    return _Subject(tree.name(named[0].tokens), tree.tag[noun] in PLURAL)


def _is_defined_as(tree: Tree, word: str) -> bool:
    noun = tree.child(tree.root, "attr")
    return noun is not None and any(tree.low[noun] in group and word in group for group in (ILLNESSES, DRUGS, {word}))


def _is_expletive(tree: Tree, verb: int) -> bool:
    if tree.lemma(verb) in _DUMMY_VERBS:
        return True
    later = [kid for kid in tree.children(verb, "ccomp", "xcomp") if kid > verb]
    if tree.lemma(verb) != "be":
        return any(tree.dep[kid] == "ccomp" and tree.lemma(verb) != "help" for kid in later)
    noun = tree.child(verb, "attr")
    return bool(later) or (
        noun is not None and (tree.child_word(noun, "det") not in ("a", "an") or "to" in tree.low[noun:])
    )


def _alone_fits(source: Tree, limit: int, name: str, tree: Tree, verb: int) -> bool:
    """Only a remedy "is used to treat" something, and only an illness "is inherited"."""
    if tree.child(verb, "auxpass") is None:
        return False
    if tree.low[verb] in ("used", "approved", "indicated", "prescribed", "contraindicated"):
        return _is_only(source, limit, name, is_remedy)
    return tree.low[verb] in ("caused", "inherited", "treated", "diagnosed") and _is_only(
        source, limit, name, is_ailment
    )


def _is_only(tree: Tree, limit: int, name: str, is_sort: Callable[[str], bool]) -> bool:
    """Whether a name is of a sort, and no other noun up to a limit is, but for those that describe it."""
    own = name.lower().split()
    others = (i for i in range(limit) if tree.is_noun(i) and tree.low[i] not in own)
    rivals = (i for i in others if tree.dep[i] not in ("attr", "compound") and not tree.words[i].isupper())
    return "of" not in own and is_sort(noun_lemma(own[-1])) and not any(is_sort(tree.lemma(i)) for i in rivals)


def _is_unrivalled(tree: Tree, subject: int, limit: int, pronoun: str) -> bool:
    """Whether no later noun could be meant. What follows "be" only describes the subject."""
    verb = tree.head[subject]
    nouns = [i for i in range(subject + 1, limit) if tree.is_noun(i)]
    if pronoun in ("he", "she"):
        return not any(tree.tag[i] == "NNP" and tree.dep[i] in ("dobj", "nsubj", "appos") for i in nouns)
    if tree.child_word(verb, "mark") in ("although", "though", "while", "because") and limit < tree.size:
        return True  # "although X eased Y, it ..." goes on about X
    roles: tuple[str, ...] = ("nsubj", "nsubjpass", "oprd")
    if tree.lemma(verb) != "be" and tree.lemma(verb) not in _ACTING:
        roles += ("dobj", "pobj") if limit == tree.size else ("dobj",)
    return not any(tree.dep[i] in roles and (tree.tag[i] in PLURAL) == (pronoun == "they") for i in nouns)
