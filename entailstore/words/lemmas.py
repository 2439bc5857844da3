"""The dictionary forms of single words, from WordNet's lists and, for words that it lacks, from spelling."""

import re
from functools import lru_cache

from entailstore.words import wordnet
from entailstore.words.grammar import AUXILIARIES, PREPOSITIONS, word_set

# Nouns that look like the plural of another noun and mean something else, or that people write only in the plural.
UNCHANGED = word_set(
    """aids data bacteria media people species series news means measles mumps shingles hives rickets herpes rabies
    scabies diabetes feces faeces caries ascites menses blues goods clothes glasses pants shorts jeans odds thanks
    savings earnings customs headquarters surroundings remains whereabouts biceps triceps quadriceps forceps lens
    pancreas arrears outskirts wales sars mers ethics politics economics physics mathematics genetics algae
    this his its was has does yes always sometimes perhaps towards besides whereas ours yours theirs hers
    themselves ourselves yourselves demographics microbiota pylori capita humanities premises auspices pence
    riches sunglasses proceedings adams twenties thirties forties fifties sixties seventies eighties nineties"""
)
NOUN_FORMS = {
    "bacterium": "bacteria", "datum": "data", "alga": "algae", "men": "man", "teeth": "tooth", "fungi": "fungus",
    "bases": "base", "axes": "axis", "leaves": "leaf", "lives": "life", "ads": "ad", "apps": "app", "meds": "med",
    "flus": "flu", "lenses": "lens", "doses": "dose", "uses": "use", "biases": "bias", "calories": "calorie",
    "cookies": "cookie", "menus": "menu", "skis": "ski", "taxis": "taxi", "stomata": "stoma", "sequelae": "sequela",
    "phalanges": "phalanx", "metrics": "metric", "tactics": "tactic", "oxen": "ox", "soviets": "soviet",
}  # fmt: skip
NOUN_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("ses", "sis"))
VERB_ENDINGS = (
    ("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
)  # fmt: skip
VERB_FORMS = {"singing": "sing", "swinging": "swing", "routed": "route", "routing": "route", "focussed": "focus"}
# WordNet also lists these as inflections of another verb, which they seldom are.
BASE_VERBS = word_set("feed seed weed bed shed wed lay rent smelt hex")
SAME_PARTICIPLE = word_set(
    """become come overcome run overrun bet broadcast burst cast cost cut forecast hit hurt let offset put quit read
    reset set shed shut slit split spread thrust undercut upset"""
)
PARTICIPLES = {
    "be": "been", "do": "done", "go": "gone", "undergo": "undergone", "bear": "born", "get": "gotten", "show": "shown",
    "work": "worked", "learn": "learned", "burn": "burned", "strike": "struck", "lie": "lain", "hang": "hung",
    "address": "addressed",
}  # fmt: skip
SILENT_E = re.compile(
    r"([^aeo]at|[iy][sz]|[^aeiou]l|[cuv]|[^n]g|yp|^[^aeiou]+[aeiou][^aeiouwxy]|[^aeiou](ur|in|id|ut|os|ib|od|ud)|[aeiou]s)$"
)
SIBILANT_PLURAL = re.compile(r"(ss|sh|[^a]ch|[eo]ach|x|zz|viru[s])es$")
SINGULAR_ENDINGS = (
    "us", "is", "icans", "erans", "ingens", "oides", "monas", "amnios", "diabetes", "pyogenes", "cytogenes", "omics",
    "dynamics", "kinetics",
)  # fmt: skip
PREFIXED = re.compile(r"(under|over|cross|hyper|hypo|down|back|breast|out|pre|mis|dys|non|up|un|re|de|co)(.{3,})")
LONGEST_ACRONYM = 5
CACHE_SIZE = 1 << 17


@lru_cache(CACHE_SIZE)
def noun_lemma(word: str) -> str:
    """The singular, in lower case. "Diabetes", "data" and "bacteria" stay as they are."""
    word = word.lower()
    singular = _singular(word)
    return singular if singular == word else noun_lemma(singular)


def _singular(word: str) -> str:
    if word in NOUN_FORMS:
        return NOUN_FORMS[word]
    if word in UNCHANGED or len(word) < 4 or word.endswith("ss"):
        return word
    listed = wordnet.has(word, "n")
    if not listed and (bases := wordnet.irregular_bases(word, "n")):
        regular = word.removesuffix("s")
        return regular if wordnet.has(regular, "n") else bases[0]
    if not word.endswith("s"):
        return word[:-3] + "man" if word.endswith("men") and not listed and wordnet.has(word[:-3] + "man") else word
    stems = [stem for stem in _stems(word, NOUN_ENDINGS) if len(stem) > 2 and wordnet.has(stem, "n")]
    if listed:
        if not stems or word.endswith(("us", "is", "ics")):
            return word
        stem = max(stems, key=_uses)
        return word if _is_name(word) and not _uses(stem) else stem
    if stems and not (len(word) <= LONGEST_ACRONYM and word.endswith("is") and _is_name(stems[0])):  # "dcis"
        return max(stems, key=_uses)
    # A short unknown word is more often an acronym ("ards", "pcos") than a plural.
    if len(word) <= LONGEST_ACRONYM or word.endswith(SINGULAR_ENDINGS) or wordnet.has(word):
        return word
    if word.endswith(("oses", "yses")) and not word.endswith("doses") and not wordnet.has(word[:-1]):
        return word[:-2] + "is"
    return _without_s(word)


def _without_s(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if SIBILANT_PLURAL.search(word) else word[:-1]


def _stems(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    stems = [(word[: -len(old)] + new, old) for old, new in endings if word.endswith(old)]
    return [stem for stem, old in stems if old != "es" or stem.endswith(("s", "x", "z", "ch", "sh", "o"))]


def _uses(noun: str) -> int:
    return sum(wordnet.tag_counts(noun, "n"))


def _is_name(noun: str) -> bool:
    return noun in wordnet.synsets(noun, "n")[0].proper


@lru_cache(CACHE_SIZE)
def verb_lemma(word: str) -> str:
    """The infinitive of a word that is used as a verb, in lower case. "Found" and "saw" are read as past tenses."""
    word = word.lower()
    if word in VERB_FORMS:
        return VERB_FORMS[word]
    if word in BASE_VERBS:
        return word
    if bases := wordnet.irregular_bases(word, "v"):
        return max(bases, key=lambda base: sum(wordnet.tag_counts(base, "v")))
    if wordnet.has(word, "v") or word in AUXILIARIES - {"does", "being", "having"} or word in PREPOSITIONS:
        return word
    prefix, hyphen, last = word.rpartition("-")
    if hyphen:
        return prefix + hyphen + verb_lemma(last)
    stems = [stem for stem in _stems(word, VERB_ENDINGS) if wordnet.has(stem, "v")]
    if not stems:
        return _guess_verb(word)
    # "Hoped" comes from "hope", since "hop" would double its last letter.
    if re.search(r"^[^aeiou]*[aeiou][^aeiouwxy]e$", stems[0]):
        return stems[0]
    return max(stems, key=lambda stem: sum(wordnet.tag_counts(stem, "v")))


def _guess_verb(word: str) -> str:
    if len(word) < 5 or word.endswith(("ss", "us", "is", "thing")) or wordnet.has(word):
        return word
    if (match := PREFIXED.fullmatch(word)) and is_verb(match[2]):
        return match[1] + verb_lemma(match[2])
    if word.endswith("eed"):
        return word
    if word.endswith("s"):
        return _without_s(word)
    if word.endswith("ied"):
        return word[:-3] + "y"
    stem = re.sub(r"(ed|ing)$", "", word)
    if stem == word or len(stem) < 3:
        return word
    if re.search(r"([bdgmnprt])\1$", stem):
        return stem[:-1]
    return stem + "e" if SILENT_E.search(stem) else stem


@lru_cache(CACHE_SIZE)
def past_participle(verb: str) -> str:
    """The form that follows "be" in a passive: "give" gives "given", and "treat" gives "treated"."""
    verb = verb.lower()
    if verb in PARTICIPLES:
        return PARTICIPLES[verb]
    if verb in SAME_PARTICIPLE:
        return verb
    prefix, hyphen, last = verb.rpartition("-")
    if hyphen:
        return prefix + hyphen + past_participle(last)
    forms = [form for form in wordnet.irregular_forms(verb, "v") if form != verb and not form.endswith(("ing", "s"))]
    if forms:  # taken over took, begun over began
        return max(forms, key=lambda form: (form.endswith(("en", "wn", "rn")), bool(re.search("u[nm][gk]?$", form))))
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    return verb.removesuffix("e") + "ed"


def is_verb(word: str) -> bool:
    """Whether the lower-case word is a form of a verb that WordNet lists."""
    return wordnet.has(verb_lemma(word), "v")


def is_participle(word: str) -> bool:
    """Whether the lower-case word can be a past participle."""
    lemma = verb_lemma(word)
    return word == past_participle(lemma) or (word != lemma and word.endswith(("ed", "en", "t", "ne")))


def is_adjective(word: str) -> bool:
    """Whether the lower-case word is an adjective that WordNet lists, or its comparative."""
    if wordnet.has(word, "a") or wordnet.irregular_bases(word, "a"):
        return True
    stems = _stems(word, (("er", ""), ("er", "e")))
    return not _uses(word) and any(wordnet.has(stem, "a") for stem in stems)
