"""A tree as SVG, DOT or Mermaid, and answers and trees as HTML for notebooks. Corpus text stays text in each."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import accumulate, groupby, pairwise

from entailstore.answers import BRANCHES, Answers, Node, Tree, best_of_each_stance
from entailstore.errors import InputError
from entailstore.model import Answer, Stance

MEANINGS_PER_BRANCH = 10
"""A picture holds at most this many times its limit in all, which keeps it readable and within Mermaid's limits."""
NOTEBOOK_LIMIT = 30

MARKS = {Stance.HEDGED: "hedged", Stance.NEGATED: "against", Stance.NULL_RESULT: "no effect found"}
_COLOURS = {Stance.AFFIRMED: "#1a8754", Stance.HEDGED: "#b87500", Stance.NEGATED: "#d63c3c"}
_INK, _MUTED, _LINE, _ACCENT, _PALE = "#1c2430", "#5b6675", "#a9b2bf", "#0f6b63", "#eef6f4"
_HEIGHT, _GAP, _ROW, _MARGIN, _CHARACTER = 44, 50, 54, 16, 7.4
_TITLE_COLUMNS, _DETAIL_COLUMNS = 64, 46


@dataclass
class _Box:
    id: str
    title: str
    detail: str = ""
    children: list["_Box"] = field(default_factory=list)
    also_under: list["_Box"] = field(default_factory=list)
    """Its parents besides the one that it is drawn beside."""
    omission: bool = False

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "_Box"]]:
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


def draw(tree: Tree, language: str, limit: int = BRANCHES) -> str:
    """`tree` in "svg", "dot" or "mermaid", with at most `limit` meanings in each branch; all for 0."""
    if limit < 0:
        raise InputError(f"The limit must be 0 or more, not {limit}.")
    writers = {"svg": _svg, "dot": _dot, "mermaid": _mermaid}
    if language not in writers:
        raise InputError(f"Can't draw a tree as {language!r}. Choose one of: {', '.join(writers)}.")
    return "\n".join(writers[language](_boxes(tree, limit))) + "\n"


def fullest(tree: Tree, limit: int) -> list[tuple[int, Node]]:
    """As `tree.walk()`, for the meanings with most under them: `limit` in each branch, or all for 0."""
    if not limit:
        return list(tree.walk())

    def walk(nodes: Sequence[Node], depth: int) -> Iterator[tuple[int, Node]]:
        for node in nodes[:limit]:
            yield depth, node
            yield from walk(node.children, depth + 1)

    entries = list(walk(tree.roots, 0))
    # A parent counts at least as much as its child, so it is never dropped before it.
    best = sorted(entries, key=lambda entry: (-entry[1].count, entry[0]))[: limit * MEANINGS_PER_BRANCH]
    kept = {node.label for _, node in best}
    return [entry for entry in entries if entry[1].label in kept]


def fillers(answers: Sequence[Answer]) -> list[str]:
    """Each answer once, with its stances unless it is simply affirmed: "ginger [for, against]"."""
    names = []
    for label, rows in groupby(answers, key=lambda answer: answer.label):
        stances = dict.fromkeys(row.stance for row in rows)
        if Stance.AFFIRMED in stances:
            stances.pop(Stance.HEDGED, None)
        marks = [MARKS.get(stance, "for") for stance in stances]
        names.append(label if marks == ["for"] else f"{label} [{', '.join(marks)}]")
    return names


def some(names: Sequence[str], limit: int) -> str:
    return ", ".join([*names[:limit], *[f"+{len(names) - limit} more"] * (len(names) > limit)])


def tree_html(tree: Tree) -> str:
    """Nested `<details>`, which fold with no script."""
    kept = {node.label for _, node in fullest(tree, NOTEBOOK_LIMIT)}

    def branch(nodes: Sequence[Node], opened: bool) -> Iterator[str]:
        shown = [node for node in nodes if node.label in kept]
        for node in shown:
            synonyms = f" = {some(node.synonyms, 3)}" if node.synonyms else ""
            yield (
                f"<details{' open' * (opened and node is shown[0])}><summary><b>{_html(node.label)}</b> "
                f'{_faint(f"({node.count}){synonyms}")}</summary><div style="margin-left:1.4em">'
                f"{_html(some(fillers(node.answers), NOTEBOOK_LIMIT))}{''.join(branch(node.children, False))}"
                "</div></details>"
            )
        if len(shown) < len(nodes):
            yield f"<div>{_faint(f'{len(nodes) - len(shown)} more')}</div>"

    narrower = _faint(f"Narrower: {some(tree.narrower, NOTEBOOK_LIMIT)}") if tree.narrower else ""
    return _output(f"<h4>{_html(tree.label)}</h4>{''.join(branch(tree.roots, True))}{narrower}")


def answers_html(answers: Answers) -> str:
    """A table of the first answers, each with its best proposition and sentence in every stance."""
    groups = [list(rows) for _, rows in groupby(answers, key=lambda answer: answer.answer)]
    lines = [("answer", "how", "as stated", "sources", "evidence")]
    for rows in groups[:NOTEBOOK_LIMIT]:
        for row in best_of_each_stance(rows):
            marks = [MARKS.get(row.stance), f"inferred {row.confidence:.2f}" if row.inferred else "stated"]
            how = ", ".join(filter(None, [*marks, "narrower" * row.narrower]))
            denial = "[not] " * (row.stance in (Stance.NEGATED, Stance.NULL_RESULT))
            quotes = (f"{_html(e.sentence)} {_faint('; '.join([*e.qualifiers, e.document]))}" for e in row.evidence)
            lines.append(
                (
                    f"<b>{_html(row.label)}</b>" if row is rows[0] else "",
                    f'<span style="color:{_COLOURS.get(row.stance, "#8a63d2")}">{how}</span>',
                    _html(f"{row.subject} {denial}{row.predicate} {row.object}"),
                    str(row.documents),
                    next(quotes, ""),
                )
            )
    table = "".join(
        "<tr>" + "".join(f'<{tag} style="text-align:left">{cell}</{tag}>' for cell in line) + "</tr>"
        for line, tag in zip(lines, ["th", *["td"] * len(lines)], strict=False)
    )
    cut = [f"The first {NOTEBOOK_LIMIT} of {len(groups)} answers. `to_dataframe()` has them all."]
    notes = answers.notes + cut * (len(groups) > NOTEBOOK_LIMIT) or ["No answer."] * (not groups)
    return _output(f"<table>{table}</table>" * bool(groups) + "".join(f"<p>{_faint(note)}</p>" for note in notes))


def _boxes(tree: Tree, limit: int) -> _Box:
    """The focus, with the meanings that are drawn below it, and a box for each run of those that are not."""
    nodes = [node for _, node in fullest(tree, limit)]
    boxes = {
        node.label: _Box(f"n{number}", _line(f"{node.label} ({node.count})"), _detail(fillers(node.answers)))
        for number, node in enumerate(nodes)
    }

    def attach(box: _Box, children: Sequence[Node]) -> None:
        box.children = [boxes[child.label] for child in children if child.label in boxes]
        if left := len(children) - len(box.children):
            box.children.append(_Box(f"{box.id}more", f"{left} more", omission=True))

    attach(top := _Box("focus", _line(tree.label)), tree.roots)
    for node in nodes:
        attach(boxes[node.label], node.children)
        boxes[node.label].also_under = [boxes[parent] for parent in list(node.parents)[1:] if parent in boxes]
    return top


def _links(top: _Box) -> Iterator[tuple[_Box, _Box, str]]:
    """Each general box, specific box and kind of link: "holds", "entails", or "also" for a second parent."""
    for _, box in top.walk():
        yield from ((box, child, "holds" if box is top or child.omission else "entails") for child in box.children)
        yield from ((parent, box, "also") for parent in box.also_under)


def _svg(top: _Box) -> Iterator[str]:
    places: dict[str, tuple[int, int]] = {}
    rows, widths = 0, [36 * _CHARACTER] * (1 + max(depth for depth, _ in top.walk()))
    for depth, box in top.walk():
        widths[depth] = max(widths[depth], min(_columns(box.title), _TITLE_COLUMNS) * _CHARACTER)
    lefts = list(accumulate((round(width) + 24 + _GAP for width in widths), initial=_MARGIN))
    right_of = {left: following - _GAP for left, following in pairwise(lefts)}
    for depth, box in top.walk():  # a parent stands level with its first child, so the top left is the summary
        places[box.id] = lefts[depth], _MARGIN + rows * _ROW
        rows += not box.children
    width, height = lefts[-1] - _GAP + _MARGIN, rows * _ROW + _MARGIN
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" font-family="Helvetica, Arial, sans-serif" font-size="13"><title>{_html(top.title)}</title>'
        '<defs><marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" orient="auto">'
        f'<path d="M0 0L8 4L0 8z" fill="{_LINE}"/></marker></defs><rect width="100%" height="100%" fill="white"/>'
    )
    for general, specific, kind in _links(top):
        (x1, y1), (x2, y2) = ((x, y + _HEIGHT // 2) for x, y in (places[specific.id], places[general.id]))
        end = right_of[x2]
        route = (
            f"C{x1 - _GAP} {y1} {end + _GAP} {y2} {end} {y2}" if kind == "also" else f"H{end + _GAP // 2}V{y2}H{end}"
        )
        style = ' marker-end="url(#arrow)"' * (kind != "holds") + ' stroke-dasharray="4 4"' * (kind == "also")
        yield f'<path d="M{x1} {y1}{route}" fill="none" stroke="{_LINE}"{style}/>'
    for _, box in top.walk():
        x, y = places[box.id]
        fill, ink = (_ACCENT, "white") if box is top else ("white", _MUTED) if box.omission else (_PALE, _INK)
        yield (
            f'<g transform="translate({x} {y})"><title>{_html(f"{box.title} {box.detail}")}</title>'
            f'<rect width="{right_of[x] - x}" height="{_HEIGHT}" rx="8" fill="{fill}" stroke="{_LINE}"/>'
            f'<text x="12" y="{19 if box.detail else 27}" font-weight="bold" fill="{ink}">'
            f"{_html(_clipped(box.title))}</text>"
            f'<text x="12" y="35" font-size="11" fill="{_MUTED}">{_html(box.detail)}</text></g>'
        )
    yield "</svg>"


def _dot(top: _Box) -> Iterator[str]:
    yield "digraph hierarchy {"
    yield "  rankdir=LR"
    yield f'  node [shape=box, style="rounded,filled", fillcolor="{_PALE}", color="{_LINE}", fontname=Helvetica]'
    yield f'  edge [dir=back, color="{_LINE}"]'
    for _, box in top.walk():
        lines = (re.sub(r'(["\\])', r"\\\1", line).replace("&", "&amp;") for line in (box.title, box.detail) if line)
        label = "\\n".join(lines)
        yield f'  {box.id} [label="{label}"{", style=dashed" * box.omission}]'
    styles = {"holds": " [dir=none]", "entails": "", "also": " [style=dashed]"}
    yield from (f"  {general.id} -> {specific.id}{styles[kind]}" for general, specific, kind in _links(top))
    yield "}"


def _mermaid(top: _Box) -> Iterator[str]:
    yield "flowchart RL"
    for _, box in top.walk():
        lines = (re.sub(r"[^\w ,.()'+-]", lambda m: f"#{ord(m[0])};", line) for line in (box.title, box.detail) if line)
        yield f'  {box.id}("{"<br>".join(lines)}")'
    arrows = {"holds": "---", "entails": "-->", "also": "-.->"}
    yield from (f"  {specific.id} {arrows[kind]} {general.id}" for general, specific, kind in _links(top))


def _detail(names: Sequence[str]) -> str:
    """As many whole names as fit, since a clipped one could lose its "[against]"."""
    lines = (_line(some(names, count)) for count in (3, 2, 1))
    return next((line for line in lines if _columns(line) <= _DETAIL_COLUMNS), f"answers: {len(names)}")


def _clipped(title: str) -> str:
    while _columns(title) > _TITLE_COLUMNS:
        title = title[:-2] + "…"
    return title


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def _line(text: str) -> str:
    """One line, free of the characters that XML forbids."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+", " ", text).strip()


def _html(text: str) -> str:
    return escape(_line(text))


def _faint(text: str) -> str:
    return f'<span style="opacity:.65">{_html(text)}</span>'


def _output(html: str) -> str:
    """The classes keep a notebook from reading "$5 and $6" as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
