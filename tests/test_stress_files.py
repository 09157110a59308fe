"""Word lists, saved acceptors and drawings."""

import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent import stress
from maxent.errors import InputError, LimitError
from maxent.files.text import normalise

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("name", ["acceptor_v1.yaml", "acceptor_system_v1.yaml"])
def test_version_1_files_still_open(name):
    target = "komi" if name == "acceptor_v1.yaml" else "seneca"
    assert stress.equivalent(stress.load_acceptor(STORED / name), stress.load_acceptor(target))


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx"])
def test_list_learn_and_compare(run, tmp_path, suffix):
    words, learned = tmp_path / f"words.{suffix}", tmp_path / "learned.yaml"
    run("stress", "words", "12..89/9L", "-o", words)
    assert "Words: 30. States: 3." in run("stress", "learn", words, "-o", learned).stderr
    assert run("stress", "learn", words).stdout == learned.read_text(encoding="utf-8")
    assert run("stress", "compare", learned, "komi").table().relation[0] == "equal"
    assert run("stress", "compare", learned, "amele").stdout.endswith("different\tL0 L1\tL1 L0\n")


def test_testing_keeps_rows_and_columns(run, write):
    path = write("items.csv", "item,Word,accepted\n1,L0 L1,?\n2,L1 L0,?\n3,L0 Q1,?\n")
    result = run("stress", "test", "komi", "H1", "-i", path)
    assert result.stdout.splitlines() == [
        "item\tWord\taccepted\taccepted_2",
        "\tH1\t\tyes",
        "1\tL0 L1\t?\tyes",
        "2\tL1 L0\t?\tno",
        "3\tL0 Q1\t?\tno",
    ]
    assert "Q1" in result.stderr


def test_words_without_spaces_divide_into_characters_with_their_marks():
    acceptor = stress.learn(["te\u0301", "n\u0329t"])
    assert acceptor.symbols == {"t", "\u00e9", "n\u0329"}
    assert acceptor.accepts("te\u0301") and acceptor.accepts("n\u0329 t")
    assert stress.learn(["H1", "L1"], split="spaces").symbols == {"H1", "L1"}
    assert stress.learn(["ab c"], split="characters").symbols == {"a", "b", "c"}


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("", "no words", None),
        ("L1\nL0\tL1\n", "spaces, not tabs", 2),
    ],
)
def test_a_bad_word_list_names_its_line(write, text, message, line):
    with pytest.raises(InputError, match=message) as caught:
        stress.read_words(write("words.txt", text))
    assert caught.value.location.line == line


def test_counts_are_ignored(write):
    assert stress.read_words(write("words.txt", "L1\t3\nL0 L1\t20\n")) == ["L1", "L0 L1"]


def test_the_word_list_is_never_overwritten(run, write):
    path = write("words.txt", "L1\n")
    assert "overwrite" in run("stress", "learn", path, "-o", path, status=1).stderr


SYMBOLS = st.text(min_size=1, max_size=3) | st.sampled_from(['"', "\\", "#", "no", "0", "~", "\0"])


@given(st.lists(SYMBOLS.map(normalise).filter(lambda s: s.split() == [s]), max_size=4))
def test_any_symbols_survive_saving(tmp_path_factory, word):
    path = tmp_path_factory.getbasetemp() / "symbols.yaml"
    acceptor = stress.learn([word], minimal=False)
    stress.save_acceptor(acceptor, path)
    assert stress.load_acceptor(path) == acceptor
    assert acceptor.accepts(word)


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("machines:", "no machine", 1),
        ("machines:\n- {start: 0, arcs: []}", "no 'final'", 2),
        ("machines:\n- start: q\n  final: 1\n  arcs: [0 a]", "(?s)whole number.*4:10: an arc", 2),
        ("format: 2\nmachines: []", "reads format 1", 1),
    ],
)
def test_a_bad_acceptor_names_its_line(write, text, message, line):
    with pytest.raises(InputError, match=message) as caught:
        stress.load_acceptor(write("bad.yaml", text))
    assert caught.value.location.line == line


def test_dot_text_needs_no_graphviz(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    text = run("stress", "draw", "komi").stdout
    assert 'm1_1 -> m1_1 [label="H0 L0"];' in text
    assert text.count("doublecircle") == 2
    run("stress", "draw", "komi", "-o", tmp_path / "komi.dot")
    assert (tmp_path / "komi.dot").read_text(encoding="utf-8") == text
    assert "Graphviz" in run("stress", "draw", "komi", "-o", tmp_path / "k.svg", status=1).stderr
    assert ".pdf" in run("stress", "draw", "komi", "-o", tmp_path / "k.doc", status=1).stderr


def test_symbols_stay_text_in_dot():
    assert r'[label="\"\\N&amp;lt;"]' in stress.to_dot(stress.learn([['"\\N&lt;']]))


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_symbols_as_they_are(tmp_path):
    stress.draw(stress.learn([["\\N&lt;ŋ"]]), tmp_path / "odd.svg")
    assert ">\\N&amp;lt;ŋ<" in (tmp_path / "odd.svg").read_text(encoding="utf-8")


def test_a_huge_picture_is_refused(tmp_path):
    with pytest.raises(LimitError, match="arrows"):
        stress.draw(stress.learn([list(map(str, range(1001)))], minimal=False), tmp_path / "a.png")


def test_the_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "automata.fa.dfa", None)
    assert "'stress' extra" in run("stress", "table", status=1).stderr
    assert "yes" in run("stress", "test", STORED / "acceptor_v1.yaml", "L0 L1").stdout


def test_functions_take_a_name_a_path_or_a_value(write):
    words = write("komi.txt", "\n".join(stress.load_acceptor("komi").words(4)))
    assert stress.compare(stress.learn(words), "komi").table["relation"].tolist() == ["equal"]
    assert stress.judge("komi", ["L0 H1", "L1 H0"])["accepted"].tolist() == ["yes", "no"]
