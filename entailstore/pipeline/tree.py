"""A focus's graph as a summary that a reader drills into."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from entailstore.answers import Node, Tree
from entailstore.model import Answer, Form
from entailstore.pipeline.ask import as_answer, ranked, stated
from entailstore.pipeline.scope import resolve
from entailstore.store.database import Database, Row


def tree(database: Database, typed: str, *, generic: bool = False) -> Tree:
    name, scope = resolve(database, typed)
    same = [member.name for member in scope.values() if not member.narrower]
    nodes: dict[str, Node] = {}
    meaning_of: dict[Form, str] = {}
    for concept in same:  # a merged concept adds to the first one's hierarchy the meanings that it lacks
        rows = database.read("hierarchy", focus=concept)
        known = {r["meaning"]: meaning_of[form] for r in rows if (form := (r["predicate"], r["slot"])) in meaning_of}
        for row in rows:
            label: str = known.get(row["meaning"]) or row["meaning"]
            parents = {known.get(parent, parent): confidence for parent, confidence in row["parents"]}
            node = nodes.setdefault(label, Node(label, [], parents, []))
            if row["template"] != label:
                node.synonyms.append(row["template"])
            meaning_of.setdefault((row["predicate"], row["slot"]), label)

    facts = [row for row in stated(database, same) if generic or not row["generic"]]
    kinds = defaultdict(set)
    for row in database.read("kinds", names=list({row["answer"] for row in facts})):
        kinds[row["name"]].add(row["label"])
    by_meaning = defaultdict(list)
    for row in facts:
        by_meaning[meaning_of[row["predicate"], row["slot"]]].append(row)
    for label, rows in by_meaning.items():
        nodes[label].answers.extend(_by_kind(rows, kinds))

    for node in nodes.values():
        if node.parents:
            nodes[next(iter(node.parents))].children.append(node)
    roots = _pruned([node for node in nodes.values() if not node.parents])
    label = scope[name].label if name in scope else typed
    return Tree(name, label, roots, [member.name for member in scope.values() if member.narrower and member.support])


def _by_kind(rows: Sequence[Row], kinds: Mapping[str, set[str]]) -> list[Answer]:
    """Ranked answers, each with the class that it shares with most others, and beside the best of that class."""
    groups = ranked(rows)
    sizes = Counter(kind for group in groups for kind in kinds[group[0]["answer"]])
    together: defaultdict[str | int, list[Answer]] = defaultdict(list)
    for position, group in enumerate(groups):
        shared = [kind for kind in sorted(kinds[group[0]["answer"]]) if sizes[kind] > 1]
        kind = max(shared, key=sizes.__getitem__, default=None)
        together[kind or position] += [as_answer(row | {"kind": kind}) for row in group]
    return [answer for answers in together.values() for answer in answers]


def _pruned(nodes: list[Node]) -> list[Node]:
    """The nodes that have something under them, the fullest first."""
    for node in nodes:
        node.children[:] = _pruned(node.children)
    return sorted((node for node in nodes if node.answers or node.children), key=lambda n: (-n.count, n.label))
