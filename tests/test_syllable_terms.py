"""Patterns over syllables, against words that are divided and weighed by hand."""

import itertools
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import maxent

HEADER = """\
features: inline
chart: |
  segment,syllabic,nasal,long,stress
  t,-,-,-,0
  n,-,+,-,0
  a0,+,-,-,-
  a1,+,-,-,+
  A0,+,-,+,-
"""
SEGMENTS = ["t", "n", "a0", "a1", "A0"]
WORDS = [word for size in range(1, 6) for word in itertools.product(SEGMENTS, repeat=size)]
# Whether a vowel and a coda make a syllable heavy, and whether it ends the word.
WEIGHTS = {
    "long": lambda vowel, coda, last: vowel == "A0",
    "[long, coda]": lambda vowel, coda, last: vowel == "A0" or len(coda) > 0,
    "[long, nonfinal coda]": lambda vowel, coda, last: vowel == "A0" or len(coda) > last,
    '["{n}"]': lambda vowel, coda, last: "n" in coda,
}


def divided(word, onsets):
    """Give each syllable's onset, vowel and coda."""
    vowels = [at for at, one in enumerate(word) if one not in "tn"]
    starts = [0] + [
        min(at for at in range(a + 1, b + 1) if "".join(word[at:b]) in ("", *onsets))
        for a, b in itertools.pairwise(vowels)
    ]
    ends = [*starts[1:], len(word)]
    return [
        (word[a:v], word[v], word[v + 1 : b]) for a, v, b in zip(starts, vowels, ends, strict=False)
    ]


def expected(word, onsets, is_heavy):
    parts = divided(word, onsets)
    heavy = [is_heavy(v, coda, at == len(parts) - 1) for at, (_, v, coda) in enumerate(parts)]
    code = "".join("lLhH"[2 * h + (v == "a1")] for h, (_, v, _) in zip(heavy, parts, strict=True))
    moras, pairs = len(heavy) + sum(heavy), list(itertools.pairwise(parts))
    return {
        "σ": len(parts),
        "σ[heavy, unstressed]": code.count("h"),
        "σ[light, closed]": sum(bool(p[2]) and not h for p, h in zip(parts, heavy, strict=True)),
        "σ[open, long]": sum(v == "A0" and not coda for _, v, coda in parts),
        "σ[-stress] Syllable[-stressed]": len(re.findall("(?=[lh][lh])", code)),
        "σ[αstress] σ[-αstress]": len(re.findall("(?=[lh][LH]|[LH][lh])", code)),
        "σ[heavy, -main] σ # | σ[-main] σ[light] σ #": bool(re.search("(h.|[lh][lL].)$", code)),
        "# σ[light]* σ[heavy]": any(heavy),
        "# μ #": moras == 1,
        "# μ<2,3> #": moras in (2, 3),
        "# μ<3,> #": moras >= 3,
        "{t} σ": sum(a[2][-1:] == ("t",) for a, _ in pairs),
        "σ {n}": sum(b[0][:1] == ("n",) for _, b in pairs),
        "σ & {a1} #": code[-1:] in ("L", "H"),
    }


def grammar(patterns, top="heavy: [long, coda]"):
    listed = "".join(f'  - {{pattern: "{one}", weight: 0.3}}\n' for one in patterns)
    return maxent.parse_grammar(f"{HEADER}{top}\nconstraints:\n{listed}")


@pytest.mark.parametrize("heavy", WEIGHTS)
@pytest.mark.parametrize("onsets", [None, ["t", "n", "t n"]])
def test_violations_and_probabilities_equal_brute_force(heavy, onsets):
    permitted = [one.replace(" ", "") for one in onsets or "tn"]
    counts = [expected(word, permitted, WEIGHTS[heavy]) for word in WORDS]
    patterns = [one for one in counts[0] if (heavy, one) != ("[long, coda]", "σ[light, closed]")]
    written = grammar(patterns, f"heavy: {heavy}\nsyllabify: {onsets or 'false'}")
    written = maxent.parse_grammar(written.to_yaml())
    texts = [" ".join(word) for word in WORDS]
    for pattern, found in zip(patterns, written.violations(texts).T, strict=True):
        assert found.tolist() == [one[pattern] for one in counts], pattern
    longest = written.score(texts[-(5**5) :])
    assert_allclose(np.exp(longest.log_prob).sum(), (5 / 6) ** 4 / 6, rtol=1e-9)


def test_explain_brackets_the_syllable():
    found = grammar(["σ[heavy]"]).explain(["t a1 t a0 n t a0"])
    assert found["where"].tolist() == ["# t a1 [t a0 n] t a0 #"]


def test_the_ipa_chart_has_every_kind_of_syllable_before_it_is_cut():
    own = maxent.parse_grammar('features: ipa\nheavy: long\nconstraints: ["σ[heavy, secondary]"]')
    assert own.violations(["ˈpataˌkiːta", "ˈpaːta"]).ravel().tolist() == [1, 0]


def test_a_class_keeps_its_name():
    own = grammar(["Syllable[+nasal]"], 'classes: {Syllable: "{t}"}')
    assert own.violations(["t n", "t a1"]).ravel().tolist() == [1, 0]


def test_a_diphthong_of_two_segments_is_heavy_and_tones_are_the_vowels():
    text = 'features: ipa\nheavy: long\nsyllabify: true\nconstraints: ["σ[heavy]", "σ & H σ & L"]'
    fitted = maxent.fit(maxent.parse_grammar(text), ["pá.tà", "tá.pá", "pà.ì", "táì.pá"]).grammar
    assert fitted.violations(["páì.tà", "pá.ì.tá"]).tolist() == [[1, 1], [0, 1]]


@pytest.mark.parametrize(
    ("pattern", "top", "message", "underlined"),
    [
        ("σ[heavy] #", "", "say what is heavy", "σ[heavy]"),
        ("σ[hevy]", "", "did you mean 'heavy'", "hevy"),
        ("σ[open, +nasl]", "", "did you mean 'nasal'", "nasl"),
        ("σ[open, closed]", "", "contradicts", "closed"),
        ("σ[light, long]", "heavy: long", "no syllable or foot is like this", "σ[light, long]"),
        ("# μ μ #", "heavy: long", "as in μ<2>", "μ μ"),
        ("μ<30>", "heavy: long", "up to 8", "μ"),
        ("{a1} & σ", "", "put the syllable first", "&"),
    ],
)
def test_mistakes_are_underlined(pattern, top, message, underlined):
    with pytest.raises(maxent.MaxentError, match=re.escape(message)) as caught:
        grammar([pattern], top).violations(["t a1"])
    excerpt = caught.value.excerpt
    assert excerpt.text[excerpt.start : excerpt.end] == underlined


def test_a_typed_break_is_kept_or_refused(write):
    text = 'features: ipa\nconstraints: [{pattern: "σ[closed]", weight: 1}]\n'
    plain = maxent.parse_grammar(text)
    assert plain.violations(["pat.ra", "pa.ta", "pa.a"]).ravel().tolist() == [1, 0, 0]
    refusal = r"(?s)add 'syllabify: true'.*pa\.tra\n      \^"
    with pytest.raises(maxent.MaxentError, match=refusal):
        plain.score(["pa.tra"])
    with pytest.raises(maxent.MaxentError, match=refusal):
        maxent.fit(plain, write("words.txt", "pa.ta\npa.tra\n"))
    syllabified = maxent.fit(maxent.parse_grammar(text + "syllabify: true"), ["pa.tra", "pat.ra"])
    assert syllabified.grammar.violations(["pa.tra", "pat.ra"]).ravel().tolist() == [0, 1]
