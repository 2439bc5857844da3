import itertools
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from entailstore.verify.kernel import gram
from entailstore.verify.trees import MAX_PLACEHOLDERS, Tree


def random_tree(rng, depth, marks):
    mark = rng.randint(0, marks)
    if depth == 0 or rng.random() < 0.2:
        return Tree("N", word=rng.choice("ab"), placeholder=mark)
    return Tree("P", tuple(random_tree(rng, depth - 1, marks) for _ in range(rng.randint(1, 2))), placeholder=mark)


def random_pairs(seed, count, marks=3, depth=3):
    rng = random.Random(seed)
    return [(random_tree(rng, depth, marks), random_tree(rng, depth - 1, marks)) for _ in range(count)]


def rename(tree, names):
    children = tuple(rename(child, names) for child in tree.children)
    return replace(tree, children=children, placeholder=names[tree.placeholder])


def fragments(node):
    """Every fragment rooted at the node, written out, with its number of productions."""
    if node.word:
        return [(f"({node.title} {node.word})", 1)]
    choices = [[(child.title, 0), *fragments(child)] for child in node.children]
    return [
        (f"({node.title} {' '.join(text for text, _ in parts)})", 1 + sum(size for _, size in parts))
        for parts in itertools.product(*choices)
    ]


def shared_fragments(one, other, decay):
    mine, yours = (Counter(found for node in tree.nodes() for found in fragments(node)) for tree in (one, other))
    return sum(count * yours[text, size] * decay**size for (text, size), count in mine.items())


def brute_force(one, other, decay, namings):
    return max(
        sum(shared_fragments(rename(mine, names), yours, decay) for mine, yours in zip(one, other, strict=True))
        for names in namings
    )


def test_a_tree_shares_all_its_fragments_with_itself():
    phrase = Tree("NP", (Tree("D", word="a"), Tree("N", word="cat")))
    tree = Tree("VP", (Tree("V", word="brought"), phrase))
    assert gram([(tree, phrase)], decay=1.0, normalize=False)[0, 0] == 17 + 6


@pytest.mark.parametrize("decay", [1.0, 0.4])
def test_the_plain_kernel_counts_shared_fragments(decay):
    pairs = random_pairs(0, 10)
    bare = [tuple(rename(tree, [0] * 4) for tree in pair) for pair in pairs]
    expected = [[brute_force(one, other, decay, [[0]]) for other in bare] for one in bare]
    assert gram(pairs, placeholders=False, decay=decay, normalize=False) == pytest.approx(np.array(expected))


@pytest.mark.parametrize("marks", [1, 2, 4])
def test_the_cross_pair_kernel_is_the_maximum_over_renamings(marks):
    rows, columns = random_pairs(1, 6, marks), random_pairs(2, 7, marks)
    namings = [(0, *order) for order in itertools.permutations(range(1, marks + 1))]
    expected = [[brute_force(one, other, 0.4, namings) for other in columns] for one in rows]
    assert gram(rows, columns, normalize=False) == pytest.approx(np.array(expected))


def test_the_names_of_placeholders_do_not_matter():
    pairs = random_pairs(3, 15)
    renamed = [tuple(rename(tree, [0, MAX_PLACEHOLDERS, 1, 5]) for tree in pair) for pair in pairs]
    square = gram(pairs)
    assert gram(pairs, renamed) == pytest.approx(square)
    assert np.diag(square) == pytest.approx(2)


def test_a_capped_search_gives_a_real_renaming():
    pairs = random_pairs(4, 12, MAX_PLACEHOLDERS, depth=6)
    capped, exact = gram(pairs, steps=1), gram(pairs, steps=10**7)
    assert (capped <= exact + 1e-12).all()
    assert (capped < exact - 1e-9).any()
    assert capped.sum() > 0.9 * exact.sum()


def test_no_rows_or_no_columns():
    pairs = random_pairs(5, 2)
    assert gram([], pairs).shape == (0, 2)
    assert gram(pairs, []).shape == (2, 0)
