"""The chain from a sentence to a conclusion."""

from entailstore.answers import Chain, Explanation, Step
from entailstore.errors import InputError
from entailstore.model import Answer, Stance, Template
from entailstore.pipeline.ask import Filters, answer
from entailstore.pipeline.models import Models
from entailstore.pipeline.scope import Member, scope_of
from entailstore.store.database import Database
from entailstore.words.questions import readings

MAX_CHAINS = 10

_CONCLUSIONS = {
    Stance.AFFIRMED: "{}",
    Stance.HEDGED: "possibly: {}",
    Stance.NEGATED: "not: {}",
    Stance.NULL_RESULT: "no effect was found: {}",
}


def explain(database: Database, models: Models, statement: str) -> Explanation:
    if not (claims := [reading for reading in readings(statement) if reading.filler]):
        raise InputError(f"{statement!r} is no whole statement. Name both ends, as in 'ginger affects nausea'.")
    answers = answer(database, models, claims, Filters())
    if not answers or not (asked := answers.asked):
        return Explanation(statement, [], answers.notes or ["Nothing in the store states, entails or denies that."])
    scope = scope_of(database, asked.focus)
    # Each stance is shown before any is repeated, so that a cut never hides the evidence against.
    firsts = {found.stance: found for found in reversed(answers)}.values()
    shown = [*firsts, *(found for found in answers if found not in firsts)][:MAX_CHAINS]
    chains = [_chain(database, found, asked, scope[found.focus]) for found in answers if found in shown]
    cut = [f"Showing {len(chains)} of {len(answers)} propositions."] if len(chains) < len(answers) else []
    return Explanation(statement, chains, cut)


def _chain(database: Database, found: Answer, asked: Template, member: Member) -> Chain:
    stated = Template(found.focus, found.predicate, "subject" if found.object == found.focus else "object")
    reached = asked._replace(focus=found.focus)
    steps = []
    if found.inferred:
        premise, hypothesis = (reached, stated) if found.stance is Stance.NEGATED else (stated, reached)
        path = database.read("path", premise=premise.text, hypothesis=hypothesis.text)
        steps = [Step(**row) for row in path] or [Step(premise.text, "entails", hypothesis.text, found.confidence)]
    if found.focus != asked.focus:
        reasons = f" ({', '.join(member.reasons)})" if member.reasons else ""
        relation = "is narrower than" if member.narrower else "is the same as"
        steps.append(Step(found.focus, relation + reasons, asked.focus, 1.0))
    # Widening never rewrites a claim: the conclusion keeps the narrower concept.
    conclusion = " ".join((reached if member.narrower else asked).fill(found.answer))
    return Chain(found, steps, _CONCLUSIONS[found.stance].format(conclusion))
