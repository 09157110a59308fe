import csv

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from oracle import HEADER, cases, strings, syllabify

import maxent
from maxent.reading.corpus import Corpus

CHART = "\tsyll\tvoice\np\t-\t-\nb\t-\t+\na\t+\t+\ni\t+\t0\n"
CLI_CHART = "\twb\tmb\tsyll\n<#\t+\t+\t0\n#>\t+\t+\t0\np\t-\t-\t-\na\t-\t-\t+\n¦\t-\t+\t0\n"


def imported(reference, name):
    folder = reference / "ucla" / name
    projections = next(folder.glob("[Pp]rojections.txt"), None)
    return maxent.import_ucla(
        folder / "grammar.txt", features=folder / "Features.txt", projections=projections
    )


@pytest.mark.parametrize(
    ("name", "table", "header_rows", "first_count", "sign"),
    [
        ("onsets-gui", "blickTestResults.txt", 3, 2, 1),
        ("shona-gui", "blickTestResults.txt", 3, 2, 1),
        ("shona-cli", "tableau.txt", 1, 3, -1),
        ("blick", "scores.tsv", 1, None, 1),
    ],
)
def test_published_counts_and_scores_come_back(
    reference, name, table, header_rows, first_count, sign
):
    grammar = maxent.parse_grammar(imported(reference, name).to_yaml())
    with (reference / "ucla" / name / table).open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[header_rows:]
    words = [row[0] for row in rows]
    assert_allclose(grammar.score(words).penalty, [sign * float(r[1]) for r in rows], atol=0.005)
    if first_count:
        counts = [row[first_count : first_count + len(grammar.constraints)] for row in rows]
        assert (grammar.violations(words) == np.array(counts, dtype=int)).all()


def refit(reference, name):
    lexicon = maxent.load_lexicon(reference / "ucla" / name / "LearningData.txt")
    result = maxent.fit(imported(reference, name), lexicon)
    assert result.converged
    return result


def test_hayes_and_wilsons_onset_weights_come_back(reference):
    published = imported(reference, "onsets-gui").weights
    assert_allclose(refit(reference, "onsets-gui").grammar.weights, published, atol=0.005)


def test_blick_refits_to_the_independent_optimum(reference):
    result = refit(reference, "blick")
    exact = pd.read_csv(reference / "ucla/blick/refit.tsv", sep="\t")
    assert_allclose(result.grammar.weights, exact.weight, atol=0.001)
    assert result.observed.tolist() == exact.observed.tolist()
    assert result.objective == pytest.approx(321_049.880, abs=0.001)


def test_five_tiers_converge(reference):
    result = refit(reference, "shona-cli")
    active = result.grammar.weights > 0
    slopes = result.observed - result.expected + result.grammar.weights
    assert_allclose(slopes[active], 0, atol=0.01)


@pytest.mark.parametrize("language", ["navajo", "chol"])
def test_untidy_files_are_read(reference, language):
    folder = reference / "ucla/untidy"
    chart = maxent.load_features(folder / f"{language}_Features.txt")
    lexicon = maxent.load_lexicon(folder / f"{language}_LearningData.txt")
    spelled = Corpus.read(lexicon, chart).spell()
    lines = (folder / f"{language}_LearningData.txt").read_text("utf-8").splitlines()
    assert spelled == [" ".join(line.split()) for line in lines]


@pytest.mark.parametrize(
    ("constraint", "counts"),
    [
        ("*[+word_boundary][-syll]", [1, 1]),
        ("*[-word_boundary]", [3, 1]),
        ("*[^+voice][+word_boundary]", [1, 1]),
        ("*[^+word_boundary][+syll,+voice]", [1, 0]),
        ("*[+word_boundary][+word_boundary]\t(tier=V)", [0, 1]),
        ("*[ ][ ]", [2, 0]),
        ("[]", [5, 3]),
        ("V\t[-wb][]", [2, 0]),
    ],
)
def test_a_list_without_weights_means_what_it_does_in_ucla(write, constraint, counts):
    grammar = maxent.import_ucla(
        write("list.txt", constraint),
        features=write("chart.txt", CHART),
        projections=write("tiers.txt", "V  +syll : voice, word_boundary  Grams: 2\r\n"),
    )
    assert grammar.violations(["b a i", "p"]).ravel().tolist() == counts
    assert not grammar.is_weighted
    assert grammar.tiers["V"] == maxent.Tier("[+syll]", ("voice",), None, 2)


def test_word_edges_keep_the_other_values_of_a_command_line_chart(write):
    grammar = maxent.import_ucla(
        write(
            "g.txt", "projection\tconstraint\tweight\tobserved\ndefault\t[+mb][-syll]\t1.5\t1,200"
        ),
        features=write("chart.txt", CLI_CHART),
        projections=write("tiers.txt", "default\tany\tall\t3\n+syll\t+syll\twb,mb\t2\t3\n"),
    )
    assert grammar.chart.segments == ("p", "a", "¦")
    assert grammar.score(["p a ¦ p a p"]).penalty.item() == 3
    assert grammar.tiers["+syll"] == maxent.Tier("[+syll]", ("mb",), 2, 3)


def test_all_bad_lines_are_reported(write, run, tmp_path):
    listed = write("g.txt", "*[+syll]\t(tier=V)\t1\nnonsense\n*[+syll]\t(tier=default)\t-2\n")
    output = tmp_path / "out.yaml"
    result = run("import", listed, "--features", write("c.txt", CHART), "-o", output, status=1)
    assert "g.txt:1: the tier 'V' is defined elsewhere; give its file with" in result.stderr
    assert "g.txt:2: expected a constraint" in result.stderr
    assert "g.txt:3: the weight '-2' must be a number, 0 or more" in result.stderr
    assert not output.exists()


@given(cases(weights=[0.5, 1.25, 3]), st.sampled_from(["gui", "cli"]))
@settings(max_examples=30)
def test_what_is_exported_gives_the_same_penalties(tmp_path_factory, case, generation):
    folder, words = tmp_path_factory.mktemp("export"), strings(4)[::5] + strings(1)
    for line in case.lines:
        grammar = maxent.parse_grammar(
            f'{case.header}constraints:\n{line}  - {{pattern: "#", weight: 0}}'
        )
        try:
            paths = maxent.export_ucla(grammar, folder, generation=generation)
        except maxent.RowErrors as error:
            assert any(
                reason in str(error) for reason in ("without limit", "at one place", "1,000")
            )
            continue
        back = maxent.import_ucla(paths[0], projections=paths[1], features=paths[2])
        forms = [syllabify(word, case.onsets) for word in words]
        spelled = [" ".join(s if s.islower() else f"{s.lower()}Coda" for s in w) for w in forms]
        assert_allclose(back.score(spelled).penalty, grammar.score(words).penalty, atol=1e-9)


def test_export_writes_the_files_of_the_gui(write, run, tmp_path):
    text = HEADER + 'constraints: [{pattern: "[αback] [-αback]", tier: vowel, weight: 2.5}]'
    words = write("words.txt", "pa\t3\nib\n")
    run("export", write("g.yaml", text), "-o", tmp_path / "ucla", "--lexicon", words)
    assert (tmp_path / "ucla/grammar.txt").read_text("utf-8") == (
        "*[+voice][-back]\t(tier=vowel)\t2.5\n*[-back][+voice]\t(tier=vowel)\t2.5\n"
    )
    assert (tmp_path / "ucla/LearningData.txt").read_text("utf-8") == "p a\t3\ni b\n"


def test_export_spares_the_grammars_own_chart(write, run, tmp_path):
    chart = write("Features.txt", CHART)
    grammar = write("g.yaml", 'features: Features.txt\nconstraints: ["[+syll]"]')
    assert "overwrite an input" in run("export", grammar, "-o", tmp_path, status=1).stderr
    assert chart.read_text("utf-8") == CHART
    assert not (tmp_path / "grammar.txt").exists()
