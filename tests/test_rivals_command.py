"""``maxent score --model``: names, charts, and agreement with published figures."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent.errors import InputError
from maxent.models.names import MODELS, parse_models
from maxent.models.scoring import Scorer, score
from maxent.reading.word_lists import Lexicon


@pytest.fixture(scope="module")
def english():
    return Scorer(grammar="starter", models="all")


def test_each_model_adds_a_column_and_the_input_is_kept(run, write):
    words = write("w.tsv", "item\tword\tbigram\n1\tB L IH1 K\told\n2\tB N IH1 K\told\n")
    models = "bigram, bigram:tier=[-syllabic, -sonorant]"
    table = run("score", "-i", words, "--model", models, "--model", "neighbours").table()
    assert list(table) == [
        *("item", "word", "bigram", "penalty", "log_prob", "parse"),
        *("bigram_2", "bigram:tier=[-syllabic, -sonorant]", "neighbours"),
    ]
    assert table["bigram_2"][0] > table["bigram_2"][1]


def test_arpabet_and_ipa_agree(english):
    table = english.score(["B L IY1 G IH0 F", "ˈbliɡɪf", "b l ˈi g ɪ f", "B L IH1 K", "blɪk"])
    scores = table[list(MODELS)].to_numpy()
    np.testing.assert_allclose(scores, scores[[0, 0, 0, 3, 3]], rtol=1e-13)


def test_a_lexicon_in_ipa_equals_the_same_in_arpabet():
    tables = [
        score(["K AE1 B", "ˈbʌtə"], models="all", lexicon=Lexicon.from_words(words))
        for words in (["K AE1 T", "AH0 B AH1 V", "B AE1 T"], ["kæt", "əˈbʌv", "b ˈæ t"])
    ]
    assert tables[0].equals(tables[1])


def test_unseen_sequences_and_positions_have_values(english):
    table = english.score(["ZH", "NG OY0 DH " * 30, "OY2"])
    assert np.isfinite(table[list(MODELS)].to_numpy(float)).all()


def test_no_words_give_no_rows(english):
    assert english.score([]).empty


def test_stress_counts_unless_it_is_turned_off_or_the_lexicon_has_none():
    words, models = ["P AA1 T AA0", "P AA0 T AA1"], "bigram,bigram:nostress,gnm:nostress"
    marked = score(words, models=models, lexicon=Lexicon.from_words(words[:1]))
    bare = score(words, models=models, lexicon=Lexicon.from_words(["P AA T AA"]))
    assert marked["bigram"][0] > marked["bigram"][1]
    assert list(marked["gnm:nostress"]) == [1, 1]
    assert {*marked["bigram:nostress"], *bare["bigram"]} == {marked["bigram:nostress"][0]}


def test_homophones_count_once_unless_asked(write):
    lexicon = write("l.tsv", "word\tspelling\nN AY1 T\tnight\nN AY1 T\tknight\nB AY1 T\tbite\n")
    models = ["neighbors", "neighbors:homophones", "neighbors:list"]
    table = score("B AY1 T", models=models, lexicon=lexicon)
    assert list(table.loc[0, models]) == [1, 2, "knight/night"]


@pytest.mark.parametrize(
    ("lexicon", "word", "neighbors"),
    [
        ("p sz\nsz\nt sz\n", "sz sz", 3),
        ("t i\nt iː\nt a\n", "t i", 2),
        ("ti\ntiː\nta\n", "ti", 2),
        ("s a\nS a\n", "S a", 1),
        ("qʰa\nqa\nχa\n", "qʰa", 2),
    ],
)
def test_a_lexicon_in_other_symbols_needs_no_chart(run, write, lexicon, word, neighbors):
    result = run("score", word, "--model", "neighbors", "--lexicon", write("l.txt", lexicon))
    assert result.table().drop(columns="parse").to_dict("records") == [
        {"word": word, "neighbors": neighbors}
    ]
    assert "own symbols" in result.stderr


def test_a_slip_in_an_english_lexicon_is_reported_or_skipped(run, write):
    lexicon = write("l.txt", "K AE1 T\nB AE1 TT\nS AE1 T\n")
    arguments = ("score", "HH AE1 T", "Q", "--model", "neighbors", "--lexicon", lexicon)
    assert "l.txt:2: unknown segment 'TT'" in run(*arguments, status=1).stderr
    np.testing.assert_equal(list(run(*arguments, "--skip-unknown").table().neighbors), [2, np.nan])


def test_the_ipa_chart_serves_every_model_but_wordlikeness(run, write):
    lexicon, models = write("l.txt", "qʰapa\nχiqa\npiχ\n"), ",".join(MODELS[:-1])
    table = run("score", "χapi", "--features", "ipa", "--lexicon", lexicon, "-m", models).table()
    assert list(table) == ["word", "parse", *MODELS[:-1]]


def test_a_grammar_lends_its_tiers_and_explains_beside_the_models(run):
    models = "bigram:tier=main,bigram:tier=[+main_stress]"
    table = run("score", "NG IH1 HH", "-g", "starter", "-m", models, "--explain").table()
    assert len(table) >= 2
    assert list(table["bigram:tier=main"]) == list(table["bigram:tier=[+main_stress]"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-m bigrm", "did you mean 'bigram'"),
        ("-m bigram:wurst", "unknown option 'wurst'"),
        ("-m bigram:k=0", "takes a number"),
        ("-m bigram:k=nan", "takes a number"),
        ("-m bigram:k=2:kn", "not both"),
        ("-m bigram:mean=no", "takes no value"),
        ("-m bigram:discount=0.5", "add :kn"),
        ("-m bigram:tier=vowls", "did you mean 'vowels'"),
        ("-m bigram:tier=Onset -g starter", "onsets from codas"),
        ("-m gnm --lexicon l.txt", "--features"),
        ("-m gnm:a=1 --lexicon l.txt --features ipa", "frequency column"),
        ("-m wordlikeness --lexicon l.txt", "with -g"),
        ("-m onset-rime --lexicon l.txt", "+syllabic"),
        ("-m bigram --lexicon l.txt --violations", "with -g"),
        ("-m bigram --lexicon l.txt z", "only the lexicon's symbols"),
        ("-m bigram --lexicon l.txt -g english", "unknown segment"),
        ("-m bigram --lexicon l.txt -o l.txt", "l.txt"),
        ("-m bigram -g english --features english", "not both"),
        ("-m bigram --features ipa", "with --lexicon"),
        ("-m bigram:nostress --lexicon l.txt", "drop nostress"),
        ("--lexicon l.txt", "--model"),
    ],
)
def test_what_cannot_be_done_is_refused(run, write, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write("l.txt", "χ a\np a\n")
    result = run("score", "p a", *arguments.split(), status=None)
    assert result.exit_code in (1, 2)
    assert message in result.stderr


@given(st.lists(st.sampled_from([*MODELS, *":,=[]{ ", "k", "kn", "tier", "1", "e9", "log"])))
def test_any_name_is_read_back_or_refused(pieces):
    try:
        names = parse_models("".join(pieces))
    except InputError:
        return
    assert parse_models(name.text for name in names) == names


def test_in_every_model_higher_is_more_wordlike(run):
    table = run("score", "S T IH1 K", "ZH B OY1 DH", "--model", "all").table()
    assert [name for name in MODELS if table[name][0] <= table[name][1]] == []


def test_a_five_vowel_lexicon_is_not_taken_for_english(run, write):
    result = run("score", "hoku", "-m", "bigram", "--lexicon", write("w", "aloha\nkahuna\npali\n"))
    assert list(result.table().columns) == ["word", "parse", "bigram"]
    assert "not like English" in result.stderr
    result = run("score", "hʊk", "-m", "bigram", "--lexicon", write("w", "kɪt\nhæt\n"))
    assert "read as English" in result.stderr


@pytest.mark.parametrize(
    ("models", "unwanted"),
    [([], "scipy.optimize rapidfuzz"), (["-m", "all"], "scipy.optimize matplotlib")],
)
def test_the_command_imports_only_what_it_needs(models, unwanted):
    code = (
        f"import sys; from maxent.cli import cli; cli({['score', 'K AE1 T', *models]}, "
        f"standalone_mode=False); assert not set(sys.modules) & set({unwanted.split()})"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("study", "lexicon", "expected"),
    [
        ("daland2011", "english/hayes_lexicon", (0.377, 0.571, 0.568)),
        ("albright_hayes2003", "english/hayes_lexicon", (-0.051, 0.207, 0.765)),
        ("scholes1966", "english/hayes_lexicon", (0.569, 0.707, 0.758)),
        ("scholes1966_onsets", "onsets/english", (0.708, 0.701, 0.890)),
        ("polish_onsets", "onsets/polish", (0.330, 0.235, 0.820)),
    ],
)
def test_the_baselines_have_their_known_correlations(run, reference, study, lexicon, expected):
    models = ["vl-unigram", "vl-bigram", "bigram"]
    files = ("-i", reference / f"ratings/{study}.tsv", "--lexicon", reference / f"{lexicon}.tsv")
    table = run("score", *files, "--model", ",".join(models)).table()
    assert list(table[models].corrwith(table["rating"])) == pytest.approx(expected, abs=0.0005)
