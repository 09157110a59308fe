"""The null parse. All ratings here are invented."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import maxent
from maxent.models.names import parse_model

GRAMMAR = """format: 1
features: english
constraints:
  - {pattern: "{B}", weight: 1}
  - {pattern: "{G}", weight: 3}
"""
LEXICON = maxent.Lexicon.from_words(["T AE1 P", "B AE1 T", "B AE1 G"], [2, 1, 1])


@pytest.fixture(scope="module")
def grammar():
    return maxent.parse_grammar(GRAMMAR)


def test_the_threshold_has_the_mean_and_spread_of_real_penalties(grammar):
    words = ["T IY1", "G AE1 G", "G AA1 " * 400]
    table = maxent.score(words, grammar=grammar, lexicon=LEXICON, models="acceptability")
    real = np.array([0, 0, 1, 4])
    threshold = stats.logistic(real.mean(), real.std() * math.sqrt(3) / math.pi)
    assert_allclose(threshold.std(), real.std(), rtol=1e-12)
    assert_allclose(table.acceptability, threshold.sf([0, 6, 1200]), rtol=1e-10)


def test_a_lexicon_of_perfect_words_gives_the_plain_null_parse(grammar):
    table = maxent.score("B IY1", grammar=grammar, lexicon=["T IY1"], models="acceptability")
    assert_allclose(table.acceptability, 1 / (1 + math.e), rtol=1e-12)


def test_the_command_accepts_blick_and_rejects_bnick(run):
    blick, bnick = run("score", "blɪk", "bnɪk", "-m", "acceptability").table().acceptability
    assert 0 < bnick < 0.5 < blick < 1


def test_calibration_finds_the_constants_behind_yes_and_no_answers(grammar):
    words = [f"{'B AA1 ' * b}{'G AA1 ' * g}T" for b in range(8) for g in range(4)]
    truth = "acceptability:midpoint=6:slope=0.8"
    chances = maxent.score(words, grammar=grammar, models=truth)[truth]
    said_yes = np.random.default_rng(0).binomial(2000, chances) / 2000
    rated = maxent.Ratings.from_words(words, said_yes)
    result = maxent.calibrate(rated, model="acceptability", grammar=grammar, lexicon=LEXICON)
    found = parse_model(result.model)
    assert_allclose([found.number("midpoint", 0), found.number("slope", 0)], [6, 0.8], rtol=0.06)
    assert result.r_unfitted < 0.9 < 0.99 < result.r < 1
    with pytest.raises(maxent.InputError, match="nothing to fit"):
        maxent.calibrate(rated, model=truth, grammar=grammar)
