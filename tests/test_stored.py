"""Grammars that a released version wrote still open, with the scores that it gave."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import maxent

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    "name", ["stress-1", "tone-1", "syllables-1", "induced-1", "written-1", "own-1"]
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
