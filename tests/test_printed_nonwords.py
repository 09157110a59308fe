"""Spelled words get nonwords that are matched in print and in sound."""

import numpy as np
import pytest

import maxent
from maxent.designs.separability import held_out_auc


def nonwords(words, **options):
    return maxent.nonwords_for(words, spelled=True, **options).words.query("set == 'nonword'")


@pytest.mark.parametrize(
    ("word", "pattern"),
    [
        ("walked", "....ed"),
        ("happiness", ".....ness"),
        ("boxes", "...es"),
        ("unlocking", "un....ing"),
        ("Garden", "[A-Z][a-z]{5}"),
        ("GARDEN", "[A-Z]{6}"),
    ],
)
def test_affixes_length_and_capitals_are_kept(word, pattern):
    assert nonwords([word]).spelling.str.fullmatch(pattern).tolist() == [True] * 3


def test_both_sides_are_balanced_and_are_those_of_the_spellings_shown():
    found = maxent.nonwords_for(maxent.load_lexicon().spellings[7::320], spelled=True, n=1)
    balance, made = found.balance.set_index("measure"), found.words.query("set == 'nonword'")
    names = ["neighbors", "old20", "letter-bigram"]
    scored = maxent.score(made.spelling.tolist(), spelled=True, models=names)
    for name in ["penalty", *names]:
        assert abs(balance.std_difference[name]) < 0.2
        assert made[name].to_numpy() == pytest.approx(scored[name].to_numpy())
    assert balance.auc.dropna().index.tolist() == ["the measures", "runs of letters"]


@pytest.mark.parametrize(("shift", "auc"), [(0, 0.5), (1, 0.76), (20, 1)])
def test_the_classifier_has_the_auc_of_two_normal_distributions(shift, auc):
    values = np.random.default_rng(0).normal(size=(2000, 1))
    values[1000:] += shift
    assert held_out_auc(values, np.arange(1000)) == pytest.approx(auc, abs=0.04)
