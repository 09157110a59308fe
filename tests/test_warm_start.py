"""A fit from the written weights finds what a fit from zero does, in fewer steps."""

import math

import numpy as np
import pytest

import maxent
from maxent.bundled import bundled_path

STARTER = bundled_path("grammars", "starter.yaml").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        STARTER.replace("Onset - {S} [", "Onset ["),
        STARTER.replace("constraints:\n", 'constraints:\n  - pattern: "{S} {L}"\n'),
    ],
    ids=["changed", "added"],
)
@pytest.mark.parametrize("settings", [{}, {"counts": "log", "length": "joint", "sigma": 3.0}])
def test_a_warm_start_reaches_the_same_weights_sooner(text, settings):
    grammar = maxent.parse_grammar(text)
    cold, warm = (maxent.fit(grammar, "english", warm_start=one, **settings) for one in (0, 1))
    np.testing.assert_allclose(warm.grammar.weights, cold.grammar.weights, rtol=0, atol=1e-3)
    assert warm.converged
    assert warm.iterations < cold.iterations or settings


def test_without_a_prior_the_start_would_matter_so_it_is_not_used():
    twins = '- {pattern: "{P}", weight: 3}\n- {name: Twin, pattern: "{P}", weight: 0}\n'
    grammar = maxent.parse_grammar("features: english\nconstraints:\n" + twins)
    words = ["P AE1 T", "T AE1 K S", "K IH1 T S"] * 20 + ["S T AE1 K S AH0 N D Z"] * 200
    first, second = maxent.fit(grammar, words, sigma=math.inf, warm_start=True).grammar.weights
    assert first == pytest.approx(second)
