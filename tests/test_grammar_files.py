from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from oracle import HEADER, cases

import maxent
from maxent.bundled import bundled_path

LEXICON = maxent.Lexicon.from_words(["pa", "bapi", "ipbab", "a", "pbaba"])


def grammar(constraints):
    return maxent.parse_grammar(f"{HEADER}constraints:\n{constraints}", "g.yaml")


@pytest.mark.parametrize(
    ("pattern", "word", "count"),
    [
        ("[+syllabic][+syllabic]", "aaa", 2),
        ("[-voice]", "pia", 1),
        ("[^+voice]", "pia", 2),
        ("[]", "pia", 3),
        ("#", "pia", 2),
        ("* # Stop", "pia", 1),
        ("[+syllabic -back]", "pia", 1),
        ("[−voice]", "pia", 1),
        ("[+Voice]", "bap", 2),
        ("{p, a}", "pia", 2),
        ("[αback] [-αback]", "aiab", 3),
        ("[a:back] [a:back]", "aiib", 2),
        ("[]=x [] []=x", "papip", 2),
        ("Stop=x Stop≠x", "ppbp", 2),
        ("Stop - {p}", "pbb", 2),
        ("{p} []* {b}", "ppabb", 2),
        ("{p}? {a}", "paa", 2),
        ("Stop<3>", "ppbb", 2),
        ("{a} (# | {i})", "aia", 2),
    ],
)
def test_the_notation_by_example(pattern, word, count):
    assert grammar(f'  - "{pattern}"').violations([word]).item() == count


def test_a_family_has_a_member_for_each_segment_or_class():
    family = grammar("""
      - name: Pair
        pattern: "X & [+voice] Y"
        for: {X: "[]", Y: [Stop, "#"]}
        weight: 1
        weights: {"a #": 2.5}
    """)
    names = ["Pair[b Stop]", "Pair[b #]", "Pair[a Stop]", "Pair[a #]"]
    assert [one.name for one in family.constraints] == names
    assert family.score(["bpaba"]).penalty.item() == 1 + 1 + 2.5


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ('pattern: "[+syllabic][-voise]"', 28, "unknown feature 'voise'; did you mean 'voice'?"),
        ('pattern: "[+voice] Stopp"', 24, "unknown class 'Stopp'; did you mean 'Stop'?"),
        ('pattern: "p"', 15, "for the segment, write {p}"),
        ('pattern: "{p x}"', 18, "unknown segment 'x'"),
        ('pattern: "# [+back, -syllabic]"', 17, "empty class: no segment has these values"),
        ('{pattern: "{p}", tier: vowel}', 16, "empty class: there is no segment on this tier"),
        ('pattern: "[voice]"', 16, "a feature needs a sign"),
        ('pattern: "[+rhyme]"', 17, "only with 'syllabify: true'"),
        ('pattern: "[+voice"', 15, "this '[' is never closed"),
        ('pattern: "# (Stop) #"', 17, "for an optional item add '?'"),
        ('pattern: "Stop*"', 15, "every item is optional"),
        ('pattern: "[]!=x"', 17, "no class is marked =x"),
        ("pattern: [+voice]", 14, "put a pattern in straight quotes"),
        ("pattern: [αback]", 14, "put a pattern in straight quotes"),
        ("pattern: [a:back]", 14, "put a pattern in straight quotes"),
        ("pattern: # Stop", 13, "put a pattern in straight quotes"),
        ("pattern: Stop #", 14, "put a pattern in straight quotes"),
        ("pattern: *Stop", 14, "put this in quotes"),
        ('{pattern: "#", tier: vowels}', 26, "unknown tier 'vowels'; did you mean 'vowel'?"),
        ('{pattern: "#", wieght: 1}', 20, "unknown key 'wieght'; did you mean 'weight'?"),
        ('{pattern: "#", pattern: "[]"}', 20, "duplicate key 'pattern'"),
        ('{pattern: "#", weight: -1}', 28, "for a reward, add 'sign: free'"),
        ('{pattern: "#", weight: .nan}', 28, "must be a number"),
        ('{pattern: "#", sigma: 0}', 27, "sigma must be positive"),
        ('{pattern: "#", fixed: true}', 27, "a fixed constraint needs a 'weight'"),
        ("{pattern: X, for: {X: Stop}, weight: 1, weights: {P: 5}}", 55, "did you mean 'p'?"),
        ("{name: A}", 5, "has no 'pattern'"),
    ],
)
def test_errors_point_at_file_line_and_column(text, column, message):
    with pytest.raises(maxent.InputError) as caught:
        grammar(f"  - {text}")
    assert str(caught.value).startswith(f"g.yaml:15:{column}: ")
    assert message in caught.value.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 500, "nested past the limit of 30"),
        (
            "a0: &a0 [x, x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "aliases expanded",
        ),
        (HEADER + f'constraints: ["{"(" * 50}#{")" * 50}"]', "nested past the limit of 20"),
        (HEADER + 'constraints: ["((({p}<999>)<999>)<999>)<999>"]', "limit of 20,000 classes"),
        (
            HEADER
            + "constraints: [{pattern: 'A', for: {"
            + ", ".join(f"{name}: '[]'" for name in "ABCDEFGHIJ")
            + "}}]",
            "limit of 20,000 constraints",
        ),
    ],
    ids=["depth", "aliases", "parentheses", "repeats", "family"],
)
def test_input_past_a_limit_is_refused(text, message):
    with pytest.raises(maxent.LimitError, match=message):
        maxent.parse_grammar(text)


PIECES = [*"[]{}()#|&-+*?^=,<>α1 \n", "voice", "Stop", "p", "!=x", "=x", "[+voice]", "<2>", "a:"]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_pattern_compiles_or_gets_our_own_error(pattern):
    base = maxent.parse_grammar(HEADER)
    try:
        counts = replace(base, entries=(maxent.Entry((pattern,)),)).violations(["pabi"])
    except maxent.MaxentError as error:
        assert error.excerpt.text == pattern
    else:
        assert 0 <= counts.item() <= 6


@given(cases())
def test_saving_and_loading_gives_the_same_grammar(case):
    fresh = replace(case.grammar, source=None)
    assert maxent.parse_grammar(fresh.to_yaml()) == fresh


@given(st.text(min_size=1, max_size=8))
def test_any_note_survives_saving(note):
    note = note.strip().encode(errors="replace").decode()
    entry = maxent.Entry(("#",), note=maxent.files.text.normalise(note))
    saved = maxent.Grammar(maxent.parse_grammar(HEADER).chart, (entry,)).to_yaml()
    assert maxent.parse_grammar(saved).entries == (entry,)


AUTHORED = """\
# Top.
features: chart.csv   # Mine.
syllabify: true
constraints:
  # First.
  - name: Hiatus   # Why.
    weight: 9  # Old.
    pattern: "[+syllabic] [+syllabic]"
  - {pattern: "[+rhyme]"}  # Flow.
  - "# [+syllabic]"  # Bare.

  - pattern: "X"
    for: {X: "[-syllabic]"}
    note: >
      Two
      lines.

# Bottom.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_fit_keeps_comments_and_order_and_needs_no_other_file(write, run, line_end):
    chart = write("chart.csv", ",syllabic\np,-\nb,-\na,+\ni,+\n")
    path, words = write("g.yaml", AUTHORED.replace("\n", line_end)), write("w", "pa\nbap\nipba\n")
    weights = run("fit", path, words, "-o", path).table().weight
    chart.unlink()
    text = path.read_text("utf-8")
    remarks = ["Top", "Mine", "First", "Why", "Old", "Flow", "Bare", "Bottom"]
    places = [text.index(f"# {remark}.") for remark in remarks]
    assert places == sorted(places)
    assert yaml.safe_load(text)["constraints"][3]["note"] == "Two lines.\n"
    assert_allclose(maxent.load_grammar(path).weights, weights, atol=1e-12)
    run("fit", path, words, "-o", path)
    assert path.read_text("utf-8") == text


@pytest.mark.parametrize(
    "text",
    [
        '{"features": "english", "constraints": [{"pattern": "[+nasal]"}, "#"]} # Kept',
        'features: english # Kept\nconstraints:\n- pattern: "[+nasal]"\n  weight:\n',
        "features: english # Kept\nconstraints: []\ntiers: {}",
        '--- # Kept\nconstraints:\n  - &a {pattern: "#", sigma: 2}\n  - {<<: *a, name: B}\n'
        "features: english\n...\n",
    ],
)
def test_any_layout_takes_weights_new_tiers_and_new_constraints(text, caplog):
    old = maxent.parse_grammar(text)
    entries = (*old.entries, maxent.Entry(("[] []",), tier="v"), maxent.Entry(("{P}",)))
    new = replace(old, entries=entries, tiers={"v": maxent.Tier("[+syllabic]")})
    new = new.with_weights(range(len(entries)))
    assert "# Kept" in new.to_yaml()
    assert maxent.parse_grammar(new.to_yaml()) == new


def test_an_edited_weight_changes_z(write):
    fitted = maxent.fit(grammar('  - {pattern: "{p}", fixed: true, weight: 1.5}'), LEXICON).grammar
    edited = maxent.parse_grammar(fitted.to_yaml().replace("weight: 1.5", "weight: 0"))
    assert edited.score(list("pbai")).log_prob.nunique() == 1
    assert edited.score(["b"]).log_prob.item() < fitted.score(["b"]).log_prob.item()


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(maxent.InputError, match="upgrade maxent"):
        maxent.parse_grammar("format: 4\nnew_key: 1")


@pytest.mark.parametrize(
    "path", sorted(bundled_path("grammars").glob("*.yaml")), ids=lambda p: p.stem
)
def test_bundled_grammars_are_fitted_annotated_and_prefer_blick(path):
    bundled = maxent.load_grammar(path.stem)
    assert all(entry.name and entry.note for entry in bundled.entries)
    blick, bnick = bundled.score(["B L IH1 K", "bnɪk"]).penalty
    assert bnick > blick + 2


def test_the_starter_grammar_has_ten_constraints_with_their_refitted_weights():
    starter = maxent.load_grammar("starter")
    refit = maxent.fit(starter, maxent.load_lexicon("english")).grammar
    assert len(starter.constraints) == 10
    assert_allclose(starter.weights, refit.weights, atol=0.001)


def test_a_stored_version_1_grammar_opens_whole():
    stored = maxent.load_grammar(Path(__file__).parent / "stored/grammar-1.yaml")
    scores = stored.score(["p a p a", "ˈtiknu", "a i"])
    assert_allclose(scores.penalty, [0.75, 2.708247, 3.389797], atol=1e-6)
    assert_allclose(scores.log_prob, [-9.365172, -11.323419, -12.004969], atol=1e-6)
    assert maxent.parse_grammar(replace(stored, source=None).to_yaml()) == stored


@pytest.mark.parametrize("flow", [False, True, None])
def test_a_grammar_written_by_a_yaml_library_is_read(flow):
    written = grammar("""
      - {pattern: "Stop Stop", name: ~, sigma: ~}
      - {pattern: ["Stop<2>", "Stop #"]}
      - {pattern: "X", for: {X: Stop}}
    """)
    fitted = maxent.fit(written, LEXICON).grammar
    for original in (written.source, fitted.to_yaml()):
        text = yaml.safe_dump(yaml.safe_load(original), default_flow_style=flow)
        assert "pattern: Stop Stop" in text
        refitted = maxent.fit(maxent.parse_grammar(text), LEXICON).grammar
        assert maxent.parse_grammar(refitted.to_yaml()).weights.tolist() == fitted.weights.tolist()


@pytest.mark.parametrize(
    "weights",
    [
        "\n      # One\n      p: 9 # Two\n      b: 9 # Three",
        " # One\n      p: 9 # Two\n      # Three",
        " {p: 9, # One\n      # Two\n      b: 9} # Three",
    ],
)
def test_a_refit_keeps_the_comments_among_a_familys_weights(weights):
    written = grammar(f"  - pattern: X\n    for: {{X: Stop}}\n    weights:{weights}")
    fitted = maxent.fit(written, LEXICON).grammar
    text = fitted.to_yaml().replace("  record:", "  # Four\n  record:")
    refitted = maxent.fit(maxent.parse_grammar(text), LEXICON, sigma=2).grammar
    assert all(f"# {remark}" in refitted.to_yaml() for remark in ("One", "Two", "Three", "Four"))
    assert maxent.parse_grammar(refitted.to_yaml()) == refitted


def on_the_ipa(pattern):
    return maxent.parse_grammar(
        f'features: ipa\nconstraints: [{{pattern: "{pattern}", weight: 1}}]'
    )


def test_a_grammar_on_the_ipa_may_name_any_composed_segment():
    written = on_the_ipa("{kʷʼ} {á}")
    assert maxent.parse_grammar(written.to_yaml()).score("kʷʼá").penalty.item() == 1
    assert maxent.fit(written, maxent.Lexicon.from_words(["kʷʼá", "má"])).observed.item() == 1
    assert written.score("qʷʼa").penalty.item() == 0


def test_an_unmarked_word_does_not_escape_a_vowels_constraint_by_taking_stress():
    assert on_the_ipa("{t} {a}").score(["ta", "ˈta", "ti"]).penalty.tolist() == [1, 1, 0]
    assert on_the_ipa("{ˈa}").score(["ˈta", "taˈti"]).penalty.tolist() == [1, 0]


def test_an_error_that_cutting_the_ipa_causes_says_so():
    with pytest.raises(maxent.InputError, match="now has only the lexicon's segments"):
        maxent.fit(on_the_ipa("[+lateral]"), maxent.Lexicon.from_words(["pa", "ma"]))


@pytest.mark.parametrize("weight", [-1, float("nan"), float("inf")])
def test_a_weight_that_could_not_be_read_back_is_not_saved(write, weight):
    path = write("g.yaml", "precious")
    with pytest.raises(maxent.InputError, match="cannot be saved with the weight"):
        grammar('  - "#"').with_weights([weight]).save(path)
    assert path.read_bytes() == b"precious"


def test_a_ucla_grammar_is_sent_to_import():
    with pytest.raises(maxent.InputError, match="maxent import"):
        maxent.parse_grammar("*[+stress][+syllabic]\t(tier=default)\t1.87\n")


def test_classes_may_come_in_any_order_but_not_in_a_circle():
    text = 'features: english\nconstraints: ["A"]\nclasses: {A: "B - {M}", B: "%s"}'
    assert maxent.parse_grammar(text % "[+nasal]").violations("M AA1 N").item() == 1
    with pytest.raises(maxent.InputError, match=r"grammar:3:.*defined by itself \(A in B in A\)"):
        maxent.parse_grammar(text % "A")


def test_sorting_a_fitted_files_keys_changes_no_score():
    family = grammar('  - {pattern: "Z A", for: {Z: "[]", A: "[]"}}')
    fitted = maxent.fit(family, LEXICON).grammar
    resorted = maxent.parse_grammar(yaml.safe_dump(yaml.safe_load(fitted.to_yaml())))
    assert resorted.score(["ap", "pa"]).equals(fitted.score(["ap", "pa"]))
