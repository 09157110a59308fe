"""Grammars that a released version wrote still open, with the scores that it gave."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import maxent

STORED = Path(__file__).parent / "stored"
LOWERED = ["lowered-broad-2", "lowered-fitted-2"]  # From when β̞ was consonantal.
WITH_LEXICONS = ["background-2", "strata-2", "morphemes-2", "tones-2", "recoded-2", "glides-2"]


@pytest.mark.parametrize(
    "name", ["stress-1", "tone-1", "syllables-1", "induced-1", "written-1", "own-1", *LOWERED]
)
def test_a_stored_grammar_gives_its_old_scores_before_and_after_saving(name, tmp_path):
    old = pd.read_csv(STORED / f"{name}.tsv", sep="\t", keep_default_na=False)
    grammar = maxent.load_grammar(STORED / f"{name}.yaml")
    grammar.save(tmp_path / "again.yaml")
    assert len(old) > 15
    for one in (grammar, maxent.load_grammar(tmp_path / "again.yaml")):
        new = one.score(old["word"])
        for column in ("penalty", "log_prob"):
            np.testing.assert_allclose(new[column], old[column], rtol=0, atol=1e-8)


@pytest.mark.parametrize("name", ["stress-1", "tone-1", "written-1", "own-1"])
def test_a_stored_grammars_constraints_mean_the_same_after_a_refit(name):
    words = pd.read_csv(STORED / f"{name}.tsv", sep="\t", keep_default_na=False)["word"]
    grammar = maxent.load_grammar(STORED / f"{name}.yaml")
    marked = grammar.score(words, parse=True)["parse"].tolist()
    refitted = maxent.parse_grammar(maxent.fit(grammar, marked).grammar.to_yaml())
    np.testing.assert_array_equal(refitted.violations(marked), grammar.violations(marked))


@pytest.mark.parametrize("name", WITH_LEXICONS)
def test_a_stored_grammar_finds_its_lexicon_and_gives_its_old_scores(name, tmp_path):
    """The rivals learn from the lexicon, so their scores show that it is read as it was."""
    old = pd.read_csv(STORED / f"{name}.tsv", sep="\t", keep_default_na=False)
    for path in STORED.glob(f"{name}.*"):
        shutil.copy(path, tmp_path)
    maxent.load_grammar(STORED / f"{name}.yaml").save(tmp_path / "again.yaml")
    columns = ["penalty", "log_prob", "bigram", "neighbors"]
    assert len(old) > 15
    for path in (STORED / f"{name}.yaml", tmp_path / "again.yaml"):
        new = maxent.score(old.drop(columns=columns), grammar=path, models=columns[2:])
        np.testing.assert_allclose(new[columns], old[columns], rtol=0, atol=1e-8)
