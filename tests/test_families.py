"""Evidence is counted in words: neither tokens nor inflected forms add to it."""

import random

import numpy as np
import pytest

import maxent
from maxent.learning.families import independent_counts
from maxent.learning.preparation import prepare

EMPTY = maxent.parse_grammar("features: ipa")


def syllables(rng, number):
    picks = ((rng.choice("ptkbdgmnslrj"), rng.choice("aaeiou")) for _ in range(number))
    return " ".join(f"{c} {v}" + " n" * (rng.random() < 0.2) for c, v in picks)


def roots(size, seed=0):
    rng = random.Random(seed)
    return sorted({syllables(rng, rng.randint(2, 3)) for _ in range(size)})


def inflected(stems, forms, seed=0):
    rng = random.Random(seed)
    slots = [["", *(" " + syllables(rng, 1) for _ in range(5))] for _ in range(3)]
    endings = ["".join(map(rng.choice, slots)) for _ in range(200)]
    return sorted({stem + ending for stem in stems for ending in rng.sample(endings, forms)})


def worth(words, counts=None):
    corpus = prepare(EMPTY, maxent.Lexicon.from_words(words, counts=counts))[1]
    return independent_counts(corpus)[np.argsort(corpus.rows)]


@pytest.mark.parametrize("size", [1, 30, 300, 5000])
def test_unrelated_words_count_once_each(size):
    found = worth(roots(size))
    assert found.max() <= 1
    assert found.mean() > 0.97


@pytest.mark.parametrize(("forms", "most"), [(4, 1.4), (30, 2.0)])
def test_the_forms_of_a_root_count_for_little_more_than_one(forms, most):
    stems = roots(300)
    assert 0.8 < worth(inflected(stems, forms)).sum() / len(stems) < most


def test_bare_words_keep_their_worth_beside_families():
    bare, forms = roots(500, seed=1), inflected(roots(100), 30)
    found = worth(bare + forms)
    assert found[: len(bare)].mean() > 0.85
    assert found[len(bare) :].mean() < 0.15


def test_tokens_repeats_and_the_order_of_rows_change_nothing():
    words = inflected(roots(50), 5)
    once = worth(words)
    assert np.array_equal(worth(words, [10**9 / (1 + i) for i in range(len(words))]), once)
    assert np.array_equal(worth(words[::-1])[::-1], once)
    assert np.array_equal(worth(words * 2), np.tile(once / 2, 2))
