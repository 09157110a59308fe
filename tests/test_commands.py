"""``score`` and ``fit`` as a user meets them."""

import os
import pkgutil
import re
import subprocess
import sys

import pandas as pd
import pytest
from click.testing import CliRunner
from oracle import HEADER

import maxent
from maxent.cli import COMMANDS, cli, commands

GRAMMAR = (
    HEADER
    + """constraints:
  - {name: Hiatus, pattern: "[+syllabic] [+syllabic]", weight: 1.23456789}
  - {name: Harmony, pattern: "[αback] [-αback]", tier: vowel, weight: 2}
"""
)
MAXENT = [sys.executable, "-m", "maxent"]


@pytest.fixture
def grammar(write):
    return write("my grammar.yaml", GRAMMAR)


def test_score_keeps_rows_order_and_other_columns(run, write, grammar):
    words = write("w.csv", "id,Word,penalty\n007,pai,old\n2,pa,NA\n3,pai,\n")
    lines = [
        line.split("\t") for line in run("score", "-g", grammar, "-i", words).stdout.split("\n")
    ]
    assert lines[0] == ["id", "Word", "penalty", "penalty_2", "log_prob", "parse"]
    assert [line[:4] for line in lines[1:4]] == [
        ["007", "pai", "old", "3.23456789"],
        ["2", "pa", "NA", "0"],
        ["3", "pai", "", "3.23456789"],
    ]


def test_a_headerless_lists_second_column_is_a_label(run, grammar):
    table = run("score", "-g", grammar, stdin="pa\t-3\naa\tbad\n").table()
    assert table.label.tolist() == ["-3", "bad"]


def test_explain_shows_constraint_place_and_cost(run, grammar):
    table = run("score", "-g", grammar, "--explain", "apiib", "pa").table()
    assert table[["constraint", "where", "cost"]].astype(object).fillna("").to_numpy().tolist() == [
        ["Harmony", "# [a] p [i] i b #", 2],
        ["Hiatus", "# a p [i i] b #", 1.23456789],
        ["", "", ""],
    ]


def test_violations_need_no_weights_but_penalties_do(run, write):
    bare = write("g.yaml", HEADER + 'constraints: ["Stop"]')
    assert run("score", "-g", bare, "--violations", "pab").table().Stop.item() == 2
    assert (
        "'Stop' has no weight; fit the grammar" in run("score", "-g", bare, "pa", status=1).stderr
    )


def test_bad_rows_are_reported_together_and_harm_no_output(run, write, grammar):
    words, output = write("w.txt", "pa\nxa\n\nbi\np o\n"), write("out.txt", "precious")
    for arguments in (("score", "-g", grammar, "-i", words), ("fit", grammar, words)):
        errors = run(*arguments, "-o", output, status=1).stderr
        assert "w.txt:2: unknown segment 'x'" in errors
        assert "w.txt:5: unknown segment 'o'" in errors
        assert output.read_bytes() == b"precious"


def test_skip_unknown_counts_and_keeps_the_rows(run, grammar):
    result = run("score", "-g", grammar, "xa", "aa", "--skip-unknown", "--violations", "--parse")
    assert "skipped 1 of 2 words" in result.stderr
    assert result.stdout.splitlines()[1].startswith("xa" + "\t" * 6 + "unknown segment 'x'")
    assert result.table().Hiatus[1] == 1


def test_no_output_overwrites_an_input(run, write, grammar):
    words = write("words", "pa\n")
    for arguments in (("score", "-g", grammar, "-i", words), ("fit", grammar, words)):
        assert "would overwrite an input" in run(*arguments, "-o", words, status=1).stderr
    assert words.read_bytes() == b"pa\n"


def test_mistyped_names_get_the_near_one(run):
    assert "did you mean 'english'?" in run("score", "-g", "englsh", "P", status=1).stderr
    assert "did you mean 'score'?" in run("scroe", status=2).stderr


@pytest.mark.parametrize("setting", [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C"}])
def test_ipa_prints_under_any_code_page(setting):
    done = subprocess.run(
        [*MAXENT, "score", "-g", "starter"],
        input="bnɪk\n".encode(),
        capture_output=True,
        env=os.environ | setting,
    )
    assert done.stdout.decode().splitlines()[1].startswith("bnɪk\t")


def test_a_closed_pipe_is_quiet():
    command = [*MAXENT, "score", "-g", "starter", "-i", "english"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"word")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_help_imports_neither_scipy_nor_pandas():
    command = [sys.executable, "-X", "importtime", *MAXENT[1:], "--help"]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert " click" in imports
    assert " scipy" not in imports and " pandas" not in imports


def test_scores_line_up_with_a_sorted_dataframe():
    frame = pd.DataFrame({"word": ["pa", "aa", "bi"]}).sort_values("word")
    for words in (frame, frame.word):
        scores = maxent.parse_grammar(GRAMMAR).score(words)
        assert frame.assign(penalty=scores.penalty).penalty.tolist() == [1.23456789, 0, 0]


def test_a_dash_as_output_is_standard_output(run, grammar, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("score", "-g", grammar, "pa", "-o", "-").table().word.item() == "pa"


def test_classes_cuts_a_grammars_ipa_chart_to_the_lexicon(run, write):
    grammar, words = write("g.yaml", "features: ipa"), write("w", "ma\npa\n")
    assert run("classes", "-g", grammar, "--lexicon", words, "[+nasal]").table().segments[0] == "m"


def test_a_grammar_is_not_written_under_a_tables_name(run, grammar, tmp_path):
    result = run("fit", grammar, "english", "-o", tmp_path / "weights.csv", status=2)
    assert "end its name in .yaml" in result.stderr


def test_scores_with_rival_models_keep_a_frames_index():
    frame = pd.DataFrame({"word": ["P IH1 T", "B N IH1 K"]}, index=[7, 3])
    assert maxent.score(frame, grammar="starter", models="bigram").index.tolist() == [7, 3]


def test_every_command_module_is_listed():
    modules = {module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__)}
    assert sorted(modules) == sorted(COMMANDS)
    assert COMMANDS[:3] == ("score", "fit", "induce")


@pytest.mark.parametrize("group", [[], ["stats"], ["stress"], ["variation"]])
def test_help_has_a_whole_summary_for_each_command(group):
    shown = CliRunner().invoke(cli, [*group, "--help"], terminal_width=78).stdout
    lines = shown.partition("Commands:\n")[2].splitlines()
    assert lines
    assert [line for line in lines if not re.fullmatch(r"  \w+  +[A-Z].*\w\.", line)] == []


@pytest.mark.parametrize("command", [["generate"], ["check", "starter"], ["variation", "simulate"]])
def test_a_negative_seed_is_refused(run, command):
    assert "the seed must be 0 or more" in run(*command, "--seed", -1, status=1).stderr


def test_a_refit_says_which_settings_it_drops(run, write, grammar):
    words = write("words", "pa\t3\nbi\n")
    assert "last fit" not in run("fit", grammar, words, "-o", grammar, "--counts", "type").stderr
    assert "--counts auto, not type" in run("fit", grammar, words, "-o", grammar).stderr


def test_a_file_with_a_bundled_name_is_never_taken_silently(run, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("starter", GRAMMAR)
    assert "write ./starter" in run("score", "-g", "starter", "aa", status=1).stderr
    assert run("score", "-g", "./starter", "aa").table().penalty.item() == 1.23456789
