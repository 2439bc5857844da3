"""Checking a claim: gather sentences from the entailment graph and the full-text index, and judge each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from entailstore.errors import InputError
from entailstore.model import Proposition, Stance, Triple
from entailstore.pipeline.ask import Filters, answer
from entailstore.pipeline.models import Models
from entailstore.pipeline.scope import scope_of
from entailstore.store import decisions
from entailstore.store.database import Database, Row
from entailstore.store.decisions import rulings_for
from entailstore.verify.claims import ClaimCheck, Finding, JudgedSentence
from entailstore.verify.judges import JudgeChoice, get_judge
from entailstore.verify.light import Claim, LightJudge, decide, read_claim, remembering
from entailstore.verify.statements import POSITIVE, Score
from entailstore.verify.syntax import NEGATORS, analyse
from entailstore.verify.verdict import Label, Verdict, check_hypothesis
from entailstore.words.questions import Reading

CANDIDATES = 60
LIGHT_CANDIDATES = 200
MAX_CANDIDATES = 5_000
MAX_SENTENCE_LENGTH = 10_000
MIN_PROBABILITY = 0.7
"""Among dozens of sentences a judge errs on some, so its less sure verdicts are not counted."""
RELATED = 3


@dataclass
class _Candidate:
    place: JudgedSentence
    stated: list[Proposition] = field(default_factory=list)
    on_topic: bool = True
    """False if it lacks some of the claim's nouns. NLI models call "A does it" a contradiction of "B does it"."""
    rejected: bool = False
    """Whether a user rejected a proposition that was read from it."""


def check_claim(
    database: Database, models: Models, claim: str, *, judge: JudgeChoice = None, candidates: int | None = None
) -> ClaimCheck:
    """Judge up to `candidates` sentences: by default 200 with the light judge, and 60 with the others."""
    check_hypothesis(claim)
    if candidates is not None and not 1 <= candidates <= MAX_CANDIDATES:
        raise InputError(f"Can't judge {candidates} candidates. Give a number from 1 to {MAX_CANDIDATES:,}.")
    if claim.rstrip().endswith("?"):
        raise InputError(f"{claim!r} is a question. Write it as a statement, or use `entailstore ask`.")
    chosen = get_judge(judge)
    read = read_claim(claim)
    light = isinstance(chosen, LightJudge)
    limit = candidates or (LIGHT_CANDIDATES if light else CANDIDATES)
    found, notes = database.consistent(lambda: _gather(database, models, read, limit, loosely=not light))
    if light:
        verdicts = _judge_lightly(database, models, read, found)
    else:
        verdicts = chosen.judge([(candidate.place.sentence, claim) for candidate in found])

    sides: dict[Label, list[JudgedSentence]] = {label: [] for label in Label}
    for candidate, verdict in zip(found, verdicts, strict=True):
        counts = verdict.probability >= MIN_PROBABILITY and (candidate.on_topic or verdict.label is Label.ENTAILMENT)
        if counts or candidate.on_topic:
            judged = replace(candidate.place, probability=round(verdict.probability, 3))
            sides[verdict.label if counts else Label.NEUTRAL].append(judged)
    pro, contra = (
        tuple(sorted(sides[label], key=lambda sentence: -sentence.probability))
        for label in (Label.ENTAILMENT, Label.CONTRADICTION)
    )
    if pro:
        finding = Finding.MIXED if contra else Finding.SUPPORTED
    else:
        finding = Finding.CONTRADICTED if contra else Finding.NOT_FOUND
    related = tuple(sides[Label.NEUTRAL][:RELATED])
    return ClaimCheck(claim, finding, chosen.name, pro, contra, related, len(found), tuple(notes))


def _gather(
    database: Database, models: Models, claim: Claim, limit: int, *, loosely: bool
) -> tuple[list[_Candidate], list[str]]:
    """The best `limit` sentences, and what the reader should know of the search.

    `loosely` fills up with sentences that have only some of the claim's words, for judges that know paraphrase.
    """
    found: dict[str, _Candidate] = {}
    for candidate in _from_graph(database, models, claim):
        if (first := found.setdefault(candidate.place.sentence, candidate)) is not candidate:
            first.stated += candidate.stated
    # The graph holds only what extraction understood, so it may not crowd out the search.
    graph = list(found.values())
    found = {candidate.place.sentence: candidate for candidate in graph[: (limit + 1) // 2]}

    notes = []
    searches = _searches(claim)
    if not database.value("claim_index"):
        searches, notes = [], ["The full-text index is built when the first load ends. Only the graph was searched."]
    for search, on_topic in searches:
        if len(found) > limit or not (on_topic or loosely):
            break
        for row in database.read("claim_sentences", search=search, limit=limit + 1):
            if (first := found.setdefault(row["sentence"], searched := _searched(row, on_topic))) is not searched:
                first.stated += [fact for fact in searched.stated if fact not in first.stated]
    rest = [candidate for candidate in graph if candidate.place.sentence not in found]
    ranked = sorted([*found.values(), *rest], key=lambda candidate: not candidate.on_topic)
    ranked = [candidate for candidate in ranked if len(candidate.place.sentence) <= MAX_SENTENCE_LENGTH]
    if len(ranked) > limit and ranked[limit].on_topic:
        notes.append(f"Only the {limit} best matching sentences were judged. Raise the candidates for more.")
    return ranked[:limit], notes


def _from_graph(database: Database, models: Models, claim: Claim) -> Iterator[_Candidate]:
    """The sentences of propositions that entail or deny the claim's. Stances take turns, so a cut hides none."""
    by_stance: dict[Stance, list[_Candidate]] = {}
    for asked in claim.propositions:
        reading = Reading(asked.object, asked.predicate, "subject", filler=asked.subject)
        for row in answer(database, models, [reading], Filters(generic=True)):
            for e in row.evidence:
                fact = Proposition(
                    row.subject, row.predicate, row.object, row.stance, e.sentence, e.start, e.end,
                    qualifiers=tuple(e.qualifiers),
                )  # fmt: skip
                place = JudgedSentence(e.sentence, e.document, e.start, e.end, 0.0, e.source, e.title, e.url)
                by_stance.setdefault(row.stance, []).append(_Candidate(place, [fact]))
    return filter(None, chain.from_iterable(zip_longest(*by_stance.values())))


def _searches(claim: Claim) -> list[tuple[str, bool]]:
    """Lucene queries from strict to loose, and whether each keeps to the claim's topic.

    Only letters and digits reach a query, in quotes, so nothing in a claim is read as an operator.
    """
    nouns: dict[str, None] = {}
    others: dict[str, None] = {}
    for word in claim.words:
        if word.is_content and word.lemma not in NEGATORS:
            forms = dict.fromkeys(re.sub(r"[^\w.']+", " ", form.lower()) for form in (word.text, word.lemma))
            (nouns if word.pos == "n" else others)["(" + " ".join(f'"{form}"' for form in forms) + ")"] = None
    searches = [
        (" ".join([*(f"+{term}" for term in required), *optional]), bool(required))
        for required, optional in (([*nouns, *others], []), ([*nouns], [*others]), ([], [*nouns, *others]))
    ]
    return [search for search in dict.fromkeys(searches) if search[0]]


def _searched(row: Row, on_topic: bool) -> _Candidate:
    place = JudgedSentence(probability=0.0, **{name: value for name, value in row.items() if name != "propositions"})
    stated = [
        Proposition(one, verb, other, Stance(stance), place.sentence, place.start, place.end, qualifiers=tuple(given))
        for one, verb, other, stance, given, rejected in row["propositions"]
        if not rejected
    ]
    return _Candidate(place, stated, on_topic, rejected=len(stated) < len(row["propositions"]))


def _judge_lightly(database: Database, models: Models, claim: Claim, found: Sequence[_Candidate]) -> list[Verdict]:
    """With the store's own propositions, which were read in context, and its scorer, synonyms and corrections."""
    names = {name for asked in claim.propositions for name in (asked.subject, asked.object)}
    scopes = {name: scope_of(database, name) for name in sorted(names)}
    members = [
        (member, name) for name, scope in scopes.items() for member in scope.values() if member.name not in names
    ]
    same = {member.name: name for member, name in members if not member.narrower}
    # An "is a" from the corpus is too unsure to rest a verdict on, unless the names agree with it.
    wider = {m.name: name for m, name in members if "corpus" not in m.reasons or m.name.endswith(f" {name}")} | same
    # Aerobic exercise speaks for exercise, but one drug does not speak for drugs.
    kinds = {member: name for member, name in wider.items() if member.endswith(f" {name}")} | same

    def renamed(fact: Proposition) -> Proposition:
        subjects, objects = (kinds, wider) if fact.stance in POSITIVE else (same, same)  # a denial never widens
        return replace(
            fact, subject=subjects.get(fact.subject, fact.subject), object=objects.get(fact.object, fact.object)
        )

    score = _corrected(database, models)
    parses = analyse("" if candidate.rejected else candidate.place.sentence for candidate in found)
    return [
        decide(words, [renamed(fact) for fact in candidate.stated], claim, score)
        for words, candidate in zip(parses, found, strict=True)
    ]


def _corrected(database: Database, models: Models) -> Score:
    """The store's scorer, overruled where a user accepted or rejected an entailment."""
    learned, rulings = remembering(models.scorer()), decisions.rulings(database)

    def score(premise: Triple, hypothesis: Triple) -> float:
        for focus in (premise[2], premise[0]):
            forms = [(verb, "subject" if target == focus else "object") for _, verb, target in (premise, hypothesis)]
            for pair, accepted in rulings_for(focus, rulings).items():
                if list(pair) == forms:
                    return float(accepted)
        return learned(premise, hypothesis)

    return score
