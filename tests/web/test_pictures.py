import re
import sys
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given, settings
from hypothesis import strategies as st

from entailstore.answers import Answers, Node, Tree
from entailstore.errors import AssetError, InputError
from entailstore.model import Answer, Evidence, Stance


def answer(name, stance=Stance.AFFIRMED):
    evidence = (Evidence(name, f"{name} reduces it.", 0, 9, [name], [0] * 6, "file", name, ""),)
    return Answer(name, name, "reduce", "nausea", stance, False, False, 1.0, 1, 1, name, "nausea", None, evidence)


def tree(name="ginger", width=1):
    parents = {"X affect nausea": 0.9, "X help nausea": 0.8}
    children = [Node(f"X ease{n} {name}", [name], parents, [answer(name)]) for n in range(width)]
    roots = [Node("X affect nausea", [], {}, [], children), Node("X help nausea", [], {}, [answer("rest")])]
    return Tree("nausea", name, roots, [name])


def test_arrows_go_from_the_specific_to_each_parent():
    lines = [line.strip() for line in tree().picture("mermaid").splitlines()]
    assert {'n1("X ease0 ginger (1)<br>ginger")', "n1 --> n0", "n1 -.-> n2", "n0 --- focus"} <= set(lines)
    assert {"  n0 -> n1", "  n2 -> n1 [style=dashed]"} <= set(tree().picture("dot").splitlines())


@pytest.mark.parametrize("language", ["svg", "dot", "mermaid"])
def test_a_large_tree_is_cut_and_says_so(language):
    large = tree(width=1_000)
    assert "992 more" in large.picture(language)
    assert "X ease999" in large.picture(language, limit=0)


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="svg, dot, mermaid"):
        tree().picture("png")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text(max_size=20))
@example('"]; a -> b\n\\')
@example("</text><script>&\x00")
def test_text_stays_text(name):
    def tags(markup):
        return [tag.name for tag in BeautifulSoup(markup, "html.parser").find_all()]

    def shapes(name):
        drawn = tree(f"a{name}")
        return (
            [element.tag for element in ElementTree.fromstring(drawn.picture("svg")).iter()],
            re.sub(r'"(?:[^"\\\n]|\\.)*"', "", drawn.picture("dot")),
            re.sub(r'"(?:[^"<`%\n]|<br>)*"', "", drawn.picture("mermaid")),
            tags(drawn._repr_html_()),
            tags(Answers([answer(name)], notes=[name])._repr_html_()),
        )

    assert shapes(name) == shapes("")


def test_a_notebook_shows_what_is_against_an_answer():
    answers = Answers([*[answer("ginger")] * 5, answer("ginger", Stance.NEGATED)])
    rows = BeautifulSoup(answers._repr_html_(), "html.parser").find_all("tr")
    assert [row.find_all("td")[1].text for row in rows[1:]] == ["stated", "against, stated"]
    assert "No answer." in Answers()._repr_html_()


def test_a_dataframe_has_a_row_for_each_proposition():
    pytest.importorskip("pandas")
    assert Answers([answer("ginger")]).to_dataframe()[["answer", "stance"]].values.tolist() == [["ginger", "affirmed"]]
    assert "confidence" in Answers().to_dataframe()
    assert tree().to_dataframe()["answer"].fillna("").tolist() == ["", "ginger", "rest"]


def test_a_dataframe_without_pandas_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(AssetError, match="pip install pandas"):
        Answers().to_dataframe()
