"""Who or what a verb speaks of, where the sentence names it elsewhere or by a pronoun."""

from dataclasses import replace

from entailstore.extract.antecedents import (
    ROLES,
    SUBJECTS,
    is_applied,
    is_dated,
    is_illness_at_work,
    is_next,
    is_remedy_described,
    is_vague,
    is_within_noun_phrase,
    noun_alone,
    tells_of_kind,
    whole_phrase,
)
from entailstore.extract.context import Context
from entailstore.extract.instances import instances
from entailstore.extract.lexicon import (
    COMPELLING,
    DIRECTION_OF_MODIFIER,
    EFFECTS,
    KINDS,
    PEOPLE,
    RESULTING,
    TIMES,
    words,
)
from entailstore.extract.naming import Phrase, bare
from entailstore.extract.quantities import date_after
from entailstore.extract.restrictions import RELATIVE, noun_subjects
from entailstore.extract.topics import is_abstract, is_ailment, is_illness, is_remedy, share_sort
from entailstore.extract.tree import PLURAL, Tree
from entailstore.words import wordnet

MAX_DISTANCE = 30
"""A subject that stands more tokens than this from its verb is as often a fault of the parse."""

_CONSEQUENCES = EFFECTS | words("make allow create leave mean suggest indicate give require enable represent")
_EVENTS = words("effect move finding result change step decision action development trend difference pattern")
_CREDITING = words("know praise remember honor recognize note thank reward")
_PARTS = words("type kind form part area region portion")
_RELATING = words("result cause link associate contain")
_TOPICS = words("challenge issue concern advantage disadvantage benefit cost difficulty obstacle barrier risk burden")
_NO_PARTICIPLES = words("include follow accord regard concern consider compare base give depend suggest indicate say")


def subjects_of(tree: Tree, verb: int, context: Context, depth: int = 0) -> list[Phrase]:
    dep, head = tree.dep[verb], tree.head[verb]
    own = [kid for kid in tree.children(verb, *SUBJECTS) if kid < verb]
    if depth > 8 or tree.child(verb, "expl") is not None:
        return []
    if _is_list_item(tree, verb):
        return []
    if tree.low[verb] == "used" and dep == "acl" and (entry := context.label(tree, verb)):
        return entry
    if own and _ends_relative(tree, own[-1]):
        return []
    if len(own) > 1 and tree.at(tree.first(own[-1]) - 1) in ("and", "or") and "," not in tree.low[own[-1] : verb]:
        return []  # the end of a list that began within the first subject
    if own:
        return _own_subjects(tree, verb, own[-1], context, depth)
    if dep == "conj":
        shares = tree.is_verb(head) and _agrees(tree, head, verb) and ";" not in tree.low[head:verb]
        shares = shares and not (tree.is_noun(verb - 1) and "and" in tree.low[max(head, verb - 5) : verb])
        shares = shares and verb - head <= MAX_DISTANCE and not _may_go_on_relative(tree, head, verb)
        return subjects_of(tree, head, context, depth + 1) if shares else []
    if dep == "xcomp" or (dep == "ccomp" and tree.lemma(head) == "help"):
        return _controller(tree, verb, context, depth)
    if dep == "acl" and tree.child_word(verb, "aux") == "to" and tree.low[head] in ("potential", "ability"):
        return subjects_of(tree, tree.head[head], context, depth + 1) if tree.dep[head] == "dobj" else []
    if dep == "relcl" and tree.child_word(verb, "aux") == "to" and tree.dep[head] == "attr":
        first = not {"first", "last", "only"}.isdisjoint(tree.low[tree.first(head) : head])  # "the first ship to sail"
        return subjects_of(tree, tree.head[head], context, depth + 1) if first else []
    idle = tree.lemma(verb) in _NO_PARTICIPLES and tree.low[verb : verb + 2] != ["based", "in"]
    if tree.tag[verb] not in ("VBN", "VBG") or idle or tree.child(verb, "aux"):
        return []
    if (copula := _described_by(tree, verb)) is not None:
        return subjects_of(tree, copula, context, depth + 1)
    if dep == "acl":
        return instances(tree, verb, context) or _participle_subjects(tree, verb, context, depth)
    if dep == "pcomp" and tree.low[head] == "for" and tree.lemma(tree.head[head]) in _CREDITING:
        credited = tree.head[head]  # "was praised for ending the war"
        return subjects_of(tree, credited, context, depth + 1) if tree.child(credited, "auxpass") is not None else []
    if dep == "pcomp" and tree.low[head] in ("by", "after", "upon", "before"):
        if (
            tree.at(head - 1) in ("than", "not", "of", "or", "nor")
            or tree.child(tree.head[head], "auxpass") is not None
        ):
            return []  # "rather than by planting"
        head = tree.head[head]
    elif dep != "advcl" or not _is_free_participle(tree, verb):
        return []
    if not tree.is_verb(head) or (verb > head and (_is_passive(tree, head) or tree.lemma(head) in ("be", "have"))):
        return []
    found = subjects_of(tree, head, context, depth + 1)
    dangles = tree.child(verb, "auxpass") is not None or tree.child(head, "auxpass") is not None
    return [phrase for phrase in found if not dangles or phrase.name or tree.is_name(phrase.head)]


def _is_passive(tree: Tree, verb: int) -> bool:
    return tree.tag[verb] == "VBN" and tree.child(verb, "dobj") is None


def _may_go_on_relative(tree: Tree, head: int, verb: int) -> bool:
    """In "shows changes that are benign but may grow", the last verb may belong to either clause."""
    for i in range(verb - 1, head, -1):
        if tree.dep[i] == "relcl" and tree.low[tree.first(i)] in RELATIVE:
            if tree.at(tree.first(i) - 1) == ",":
                return "," not in tree.low[i:verb]
            tenses = {tree.tag[i], tree.tag[verb]}
            return tree.lemma(head) != "be" and (len(tenses) == 1 or tree.child(verb, "aux") is not None)
    return False


def _described_by(tree: Tree, verb: int) -> int | None:
    """The "is" of "Abbey Road is an album by the Beatles, released in 1969"."""
    head = tree.head[verb]
    if tree.tag[verb] != "VBN" or tree.dep[verb] not in ("acl", "advcl") or tree.at(verb - 1) != ",":
        return None
    copula = tree.head[head] if tree.dep[head] == "attr" else head
    subject = tree.child(copula, "nsubj")
    plain = tree.lemma(copula) == "be" and tree.child(copula, "attr") is not None and copula < verb
    dated = date_after(tree, verb + 1) is not None
    return copula if plain and dated and subject is not None and tree.is_name(subject) else None


def _own_subjects(tree: Tree, verb: int, subject: int, context: Context, depth: int) -> list[Phrase]:
    if tree.low[subject] in RELATIVE:
        if tree.dep[verb] != "relcl":
            return []
        return instances(tree, verb, context) + _antecedent(tree, verb, subject, context, depth)
    opening = tree.first(verb)
    if (
        tree.dep[verb] == "relcl"
        and tree.low[opening] not in ("where", "when", "whereby")
        and tree.tag[opening] != "IN"
        and relative_object(tree, verb) is None
    ):
        return []  # one of its other arguments is missing
    if tree.tag[subject] == "PRP":
        return context.pronoun(tree, subject, verb)
    if tree.low[subject] == "this" and tree.lemma(verb) == "be":
        return context.label(tree, subject)
    start = tree.first(subject)
    if (name := _named_after(tree, subject, verb)) is not None:
        return context.subjects(tree, [name])
    if (
        verb - subject > MAX_DISTANCE
        or tree.low[start] == "whose"
        or ":" in tree.low[subject:verb]
        or (tree.lemma(subject) in PEOPLE and not {"fewer", "more"}.isdisjoint(tree.low[start:subject]))
    ):
        return []
    if (
        tree.lemma(subject) in PEOPLE
        and tree.low[verb] in DIRECTION_OF_MODIFIER
        and tree.at(verb - 1) in ("had", "have", "has")
    ):
        return []  # "patients had reduced swelling"
    if _may_be_adjective(tree, subject, verb) or _ends_name(tree, subject):
        return []
    if any(_is_unclosed(tree, aside, verb) for aside in tree.children(subject, "appos")):
        return []
    if start and tree.dep[start - 1] == "prep" and not tree.kids[start - 1]:
        return []  # the preposition's object was taken for the subject
    if "not" in (tree.at(start - 1), tree.low[start]) and "only" not in tree.low[max(0, start - 1) : start + 2]:
        return []  # "not all opioids"
    if _disagrees(tree, subject, verb):
        return []
    if tree.dep[verb] == "conj" and tree.low[verb - 1] == "and":
        return []  # "eats well, exercises and sleeps"
    if tree.low[verb - 1] == "," and "," not in tree.low[subject : verb - 1] and tree.tag[verb - 2] != "RB":
        return []  # a list, as in "ivory, enslaved people and gold"
    if (pair := _one_name(tree, subject, verb)) is not None:
        return context.subjects(tree, [pair])
    return noun_subjects(tree, subject, context, verb)


def _one_name(tree: Tree, subject: int, verb: int) -> Phrase | None:
    """A singular verb makes one name of a pair: "hand and foot disease is a ..."."""
    second = tree.child(subject, "conj")
    if tree.low[verb] != "is" or second != verb - 1 or tree.at(subject + 1) != "and" or not tree.is_noun(verb - 1):
        return None
    first = bare(tree, subject)
    return None if first is None else replace(first, tokens=(*first.tokens, *range(subject + 1, verb)))


def _may_be_adjective(tree: Tree, subject: int, verb: int) -> bool:
    """As in "people have slurred speech", which is no perfect."""
    target = tree.child(verb, "dobj")
    if target is None or tree.at(verb - 1) not in ("have", "has", "had") or tree.tag[verb] != "VBN":
        return False
    bare_singular = tree.tag[target] == "NN" and tree.child(target, "det", "poss") is None
    graded = tree.low[verb] in DIRECTION_OF_MODIFIER and share_sort(tree.lemma(subject), "person")
    return bare_singular and (graded or tree.lemma(subject) in PEOPLE) and wordnet.has(tree.low[verb], "a")


def _ends_name(tree: Tree, subject: int) -> bool:
    """The "mellitus" of "diabetes mellitus", cut off from the word before it."""
    parted = subject > 0 and tree.is_noun(subject - 1) and tree.dep[subject - 1] == "pobj"
    return parted and wordnet.has(f"{tree.low[subject - 1]} {tree.lemma(subject)}", "n")


def _disagrees(tree: Tree, subject: int, verb: int) -> bool:
    """In "a computer converts sound waves", "converts" can't be the subject."""
    if tree.tag[subject] == "NNS":
        counted = tree.child(subject, "nummod") is not None or "few" in tree.low[tree.first(subject) : subject]
        return tree.child_word(subject, "det") in ("a", "an") and not counted and subject + 1 == verb
    return False


def _is_unclosed(tree: Tree, aside: int, verb: int) -> bool:
    """With no closing comma, a supposed apposition is the real subject."""
    start = tree.first(aside)
    return tree.at(start - 1) == "," and tree.low[start] in ("a", "an") and "," not in tree.low[aside:verb]


def _is_list_item(tree: Tree, verb: int) -> bool:
    """As in "headaches, dizziness, impaired vision, or itching", where the participle is no verb."""
    if verb < 4 or verb + 3 >= tree.size or tree.low[verb - 1] != "," or tree.low[verb + 2] != ",":
        return False
    if not (tree.is_noun(verb + 1) and (tree.tag[verb] == "VBG" or tree.low[verb] in DIRECTION_OF_MODIFIER)):
        return False
    if tree.tag[verb] == "VBG":
        start = max((i for i in range(verb) if tree.low[i] in ("including", "include", "as")), default=None)
        return start is not None and "and" not in tree.low[start:verb]
    return tree.low[:verb].count(",") > 2 and "and" not in tree.low[:verb]


def _ends_relative(tree: Tree, subject: int) -> bool:
    """In "tests that examine the liver and the blood are used", the blood is no subject."""
    start = tree.first(subject)
    if tree.at(start - 1) != "and" or tree.dep[tree.head[subject]] != "conj":
        return False
    first = tree.head[tree.head[subject]]
    opens = first <= 1 and tree.tag[first] == "VBN" and tree.child(first, *SUBJECTS) is None
    return tree.dep[first] == "relcl" or not tree.is_verb(first) or opens


def _named_after(tree: Tree, subject: int, verb: int) -> Phrase | None:
    """The name in "one of its experts, Steve White, took ..."."""
    if tree.low[subject] != "one" or tree.at(subject + 1) != "of" or tree.at(verb - 1) != ",":
        return None
    name = verb - 2
    plain = tree.dep[name] == "appos" and tree.is_name(name) and tree.at(tree.first(name) - 1) == ","
    return bare(tree, name) if plain else None


def relative_object(tree: Tree, verb: int) -> int | None:
    """The "toxins" of "toxins that bacteria release"."""
    noun, opening = tree.head[verb], tree.first(verb)
    if tree.dep[verb] != "relcl" or tree.low[opening] not in ("that", "which", "whom"):
        return None
    if opening != noun + 1 + (tree.at(noun + 1) == "," and tree.dep[noun] in SUBJECTS):
        return None
    plain = tree.children(verb, "dobj") == [opening] and tree.child(verb, "xcomp", "ccomp", "oprd", "acomp") is None
    return noun if plain and tree.is_noun(noun) and not is_within_noun_phrase(tree, noun) else None


def _controller(tree: Tree, verb: int, context: Context, depth: int) -> list[Phrase]:
    head = tree.head[verb]
    if tree.dep[head] == "acomp":
        head = tree.head[head]
    lemma = tree.lemma(head)
    if (target := tree.child(head, "dobj")) is not None:
        acts = lemma in COMPELLING or (lemma == "use" and tree.lemma(verb) in EFFECTS)
        acts = acts and (lemma != "use" or tree.child(head, "auxpass") is None)
        return noun_subjects(tree, target, context, verb) if acts else []
    if tree.tag[verb] == "VBG" and lemma not in ("continue", "begin", "start"):
        return []
    return subjects_of(tree, head, context, depth + 1)


def _agrees(tree: Tree, first: int, second: int) -> bool:
    """Whether two coordinated verbs can share a subject."""
    if tree.child(second, "aux", "auxpass") is not None:
        return tree.child_word(second, "aux") != "to" or tree.child_word(first, "aux") == "to"
    a, b = tree.tag[first], tree.tag[second]
    if b == "VBN" and tree.child(second, "dobj") is None and tree.child(first, "dobj") is not None:
        return False
    if tree.lemma(first) == "be" and b == "VB" and tree.low[second - 1] == ",":
        return False  # a noun in a list
    auxiliary = tree.child_word(first, "aux", "auxpass")
    if b == "VBZ":
        return a in (b, "VBD") or auxiliary in ("is", "was", "has", "does", "can", "may", "must", "will")
    if b in ("VBP", "VB") and auxiliary in ("were", "are") and (b == "VBP" or tree.lemma(second) == "continue"):
        return True
    if b == "VBD" and auxiliary in ("did", "was", "were", "could", "would"):
        return True
    return a == b or {a, b} in ({"VB", "VBP"}, {"VBD", "VBN"}) or (b == "VBN" and tree.lemma(first) == "be")


def _is_free_participle(tree: Tree, verb: int) -> bool:
    """As in "Born in Rome, she ..." and "They attacked, killing two guards"."""
    if tree.child_word(verb, "mark") not in ("", "while") or tree.tag[tree.first(verb)] == "WRB":
        return False
    if tree.child_word(verb, "mark") == "while" and tree.tag[verb] == "VBG" and verb > tree.head[verb]:
        return tree.tag[tree.head[verb]] == "VBD"
    if verb < tree.head[verb]:
        if tree.at(verb + 1) in ("our", "my"):
            return False  # it tells of the speaker
        return tree.first(verb) == 0 and tree.lemma(verb) not in ("use", "begin", "start", "see", "look", "speak")
    listing = (
        tree.at(verb - 1) == "," and tree.dep[verb - 2] in ("conj", "appos") and tree.tag[verb - 2] in ("NN", "NNS")
    )
    if listing and {"and", "or"}.isdisjoint(tree.low[tree.head[verb] : verb]):
        return False  # one more item of a list
    main = tree.lemma(tree.head[verb])
    subject = tree.child(tree.head[verb], "nsubj")
    acts = main in EFFECTS or (subject is not None and is_ailment(tree.lemma(subject)))
    if main == "include" or (tree.lemma(verb) in RESULTING and not acts):
        return False  # an item of a list, or an effect of the whole event
    return tree.tag[verb] == "VBG" and "," in tree.low[max(0, verb - 2) : verb] and tree.at(verb + 1) != "of"


def _antecedent(tree: Tree, verb: int, pronoun: int, context: Context, depth: int) -> list[Phrase]:
    noun = tree.head[verb]
    comma = tree.at(pronoun - 1) == ","
    if pronoun != tree.first(verb) and tree.low[tree.first(verb)] != ",":
        return []
    auxiliary = tree.child(verb, "aux", "auxpass")
    finite = tree.tag[verb if auxiliary is None else auxiliary]
    if (finite == "VBZ" and tree.tag[noun] in PLURAL) or (finite == "VBP" and tree.tag[noun] not in PLURAL):
        return []
    if not comma and (defined := _defined(tree, noun, context, depth)) is not None:
        return defined
    if not is_next(tree, noun, pronoun - comma):
        return whole_phrase(tree, noun, pronoun - comma, finite, context)
    nesting = ("acl", "relcl") if tree.low[pronoun] == "who" else ("acl",)
    if comma and tree.dep[noun] == "pobj" and tree.dep[tree.head[tree.head[noun]]] in nesting:
        return []  # "a man hired by Smith, who ..."
    proper = tree.tag[noun] == "NNP" and (len(tree.words[noun]) > 1 or finite == "VBD")
    if comma and not proper and tree.tag[noun] == "NNP" and tree.low[tree.head[noun]] == "of":
        return []  # "the activity of protein C, which ..."
    if comma and is_illness_at_work(tree, noun, verb):
        return noun_alone(tree, noun, context)
    if comma and tree.low[pronoun] == "which" and tree.dep[noun] not in SUBJECTS and not proper:
        consequence = (
            tree.lemma(verb) in _CONSEQUENCES
            or (tree.dep[noun] == "pobj" and (tree.child(verb, "attr") is not None or tree.lemma(verb) == "include"))
            or tree.child(verb, "acomp") is not None
            or (tree.dep[noun] == "attr" and finite == "MD")
        )
        passive = tree.child(verb, "auxpass") is not None and tree.child(verb, "agent") is not None
        if tree.lemma(verb) == "include" and tree.dep[tree.head[noun]] == "prep" and tree.head[noun] == 0:
            consequence = False
        if (finite != "VBP" and consequence) or (
            is_within_noun_phrase(tree, noun) and not (passive and tree.child_word(noun, "det") == "the")
        ):
            return []  # "which" may stand for the whole clause, or for an earlier noun
    known = tree.tag[noun] in ("NNP", "NNPS") or (tree.tag[noun - 1] == "NNP" and tree.child_word(noun, "det") == "the")
    if not comma and (tree.lemma(noun) in PEOPLE or (tree.low[pronoun] == "who" and not known)):
        return []  # "people who smoke" does not say that people do
    if not comma and not tells_of_kind(tree, noun, verb):
        return []
    if not comma and is_within_noun_phrase(tree, noun):
        outer = tree.head[tree.head[noun]]
        agrees = finite not in ("VBZ", "VBP") or (tree.tag[outer] in PLURAL) == (tree.tag[noun] in PLURAL)
        indefinite = tree.child_word(outer, "det") in ("a", "an") and tree.child_word(noun, "det") == "the"
        if agrees and (indefinite or tree.low[tree.head[noun]] in ("of", "for")):
            return []  # the clause may tell of either noun
    return noun_alone(tree, noun, context)


def _defined(tree: Tree, noun: int, context: Context, depth: int) -> list[Phrase] | None:
    """In "aspirin is a drug that thins blood", it is aspirin that does."""
    outer = tree.head[tree.head[noun]]
    drugs = tree.lemma(outer) in KINDS and is_remedy(tree.lemma(noun))
    if tree.dep[noun] == "pobj" and (tree.lemma(outer) in _PARTS or drugs):
        noun = outer
    head = tree.head[noun]
    if tree.dep[noun] == "attr" and tree.lemma(head) == "be" and tree.child(head, "expl") is None:
        indefinite = tree.child_word(noun, "det") in ("a", "an", "the") or tree.tag[noun] in PLURAL
        subject = tree.child(head, "nsubj")
        if tree.lemma(noun) in TIMES or (subject is not None and tree.lemma(subject) in ROLES):
            return []  # "our goal is a country that ..."
        return subjects_of(tree, head, context, depth + 1) if indefinite else []
    if tree.dep[noun] == "appos" and tree.child_word(noun, "det") in ("a", "an"):
        adjacent = tree.first(noun) == head + 2 and tree.low[head + 1] == "," and tree.lemma(noun) not in _EVENTS
        within = tree.dep[head] == "pobj" and tree.low[tree.head[head]] == "of" and not tree.is_name(head)
        return noun_alone(tree, head, context) if adjacent and not within else []
    return None


def _participle_subjects(tree: Tree, verb: int, context: Context, depth: int) -> list[Phrase]:
    noun, start = tree.head[verb], tree.first(verb)
    comma = tree.at(start - 1) == ","
    applied = is_applied(tree, verb)
    if applied and tree.lemma(noun) in KINDS and tree.at(noun + 1) == "of" and tree.dep[start - 1] == "pobj":
        noun = start - 1  # "a type of therapy used to treat ..."
    if not is_next(tree, noun, start - comma) or tree.child(verb, "mark") is not None:
        return []
    if (defined := _defined(tree, noun, context, depth)) is not None:
        return defined
    if applied and is_remedy_described(tree, noun, verb, comma):
        return noun_alone(tree, noun, context)
    if tree.dep[noun] == "pobj" and tree.dep[tree.head[tree.head[noun]]] == "acl" and tree.tag[verb] == "VBN":
        return []  # "a product made from reishi called Ganopoly"
    if comma and tree.dep[noun] == "pobj" and tree.lemma(tree.head[tree.head[noun]]) in KINDS:
        return []  # "a subtype of PLS, known as ..."
    if tree.tag[noun] == "NNP" and (tree.tag[verb] == "VBN" or not comma):
        return noun_alone(tree, noun, context)
    agent = tree.child(verb, "agent")
    doer = None if agent is None else tree.child(agent, "pobj")
    if doer is not None and tree.tag[doer] == "NNP" and tree.lemma(noun) not in PEOPLE | TIMES:
        outer = tree.head[tree.head[noun]]
        if not is_within_noun_phrase(tree, noun) or (tree.low[tree.head[noun]] != "of" and not tree.is_name(outer)):
            return noun_alone(tree, noun, context)
    if (
        (comma and tree.dep[noun] not in SUBJECTS)
        or tree.lemma(noun) in PEOPLE
        or (is_within_noun_phrase(tree, noun) and tree.lemma(verb) != "cause")
    ):
        return []
    if (
        (tree.lemma(verb) in _RELATING and tree.lemma(noun) not in _TOPICS)
        or tree.child(verb, "oprd") is not None
        or (agent is not None and (tree.lemma(verb) in EFFECTS or not is_vague(tree, noun)))
        or (tree.child(noun, "det") is not None and (tells_of_kind(tree, noun, verb) or is_dated(tree, verb)))
    ):
        return noun_alone(tree, noun, context)
    specific = tree.child(noun, "compound", "amod") is not None and not is_abstract(tree.lemma(noun))
    acts = tree.child(verb, "dobj") is not None and tree.lemma(verb) != "use" and not is_illness(tree.lemma(noun))
    return noun_alone(tree, noun, context) if specific and acts and not comma else []
