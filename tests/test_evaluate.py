"""Reading ratings, the evaluate command and its plot. All ratings here are invented."""

import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

import maxent
from maxent.cli import results
from maxent.ratings.predictors import evaluate
from maxent.ratings.reading import load_ratings, parse_ratings
from maxent.ratings.studies import Ratings
from maxent.report.plots.figures import figure_svg
from maxent.report.plots.scatter import scatter_plot

ITEMS = pd.DataFrame(
    [
        ("B L IH1 K", 6.5, "good", 9.0),
        ("S T IH1 N", 6.0, "good", 7.0),
        ("P R AE1 P", 5.0, "good", 7.5),
        ("K W OW1 F", 5.5, "good", 3.0),
        ("B N IH1 K", 3.0, "bad", 4.0),
        ("L B IH1 K", 1.5, "bad", 1.0),
        ("NG AE1 P", 2.5, "bad", 2.0),
        ("R T AA1 HH", 1.0, "bad", 2.5),
    ],
    columns=["word", "rating", "group", "mine"],
)
GRAMMAR = """format: 1
features: english
constraints:
  - {pattern: "#[+sonorant, -syllabic]", weight: 2}
  - {pattern: "[-syllabic][+nasal]", weight: 1}
  - {pattern: "[+labial]", weight: 0.25}
"""
TRIALS = """participant,word,rating,group
p1,a,1,x
p1,b,2,x
p1,c,6,y
p2,a,3,x
p2,b,7,y
p2,c,5,y
p2,a,NA,x
"""


@pytest.fixture
def study(write):
    return write("study.tsv", ITEMS.to_csv(sep="\t", index=False))


@pytest.fixture
def mine(write):
    return write("own.yaml", GRAMMAR)


def overall(table):
    return table[table.group == "all"].set_index("model")


def test_trials_are_averaged_overall_and_within_each_group(write, caplog):
    read = load_ratings(write("trials.csv", TRIALS))
    assert (read.name, list(read.words)) == ("trials", ["a", "b", "c"])
    assert (read.ratings.tolist(), read.trial_counts.tolist()) == ([2, 4.5, 5.5], [2, 2, 2])
    groups = [(group.name, group.items.tolist(), group.ratings.tolist()) for group in read.groups]
    assert groups == [("x", [0, 1], [2, 2]), ("y", [1, 2], [7, 5.5])]
    assert "1 of 7 rows have no rating" in caplog.text
    assert "trials.csv:8" in caplog.text


def test_groups_spelled_nearly_alike_stay_apart_with_a_warning(write, caplog):
    read = load_ratings(write("ratings.csv", "a,1,good\nb,2,Good.\n"))
    assert [group.name for group in read.groups] == ["good", "Good."]
    assert "spell them alike" in caplog.text


def test_z_scores_are_each_participants_own(write):
    path = write("trials.csv", TRIALS)
    frame = pd.read_csv(path).dropna()
    z = frame.groupby("participant").rating.transform(stats.zscore, ddof=1)
    expected = z.groupby(frame.word).mean()
    assert_allclose(load_ratings(path, z_score=True).ratings, expected, rtol=1e-12)


def test_a_participant_who_never_varies_has_z_scores_of_zero(write, caplog):
    path = write("flat.csv", "subject,word,rating\np,a,0.1\np,b,0.1\np,c,0.1\n")
    assert load_ratings(path, z_score=True).ratings.tolist() == [0, 0, 0]
    assert "one rating throughout" in caplog.text


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("a\t1.5\nb\t2\n", {}),
        ("My study\n\nRating;Word\r\n1,5;a\r\n2;b\r\n", {}),
        ("word,Response\na,1\nb,2\na,2\n", {}),
        ("word,rating,liking\na,9,1.5\nb,9,2\n", {"rating": "liking"}),
    ],
)
def test_the_usual_layouts_read_alike(write, text, options):
    read = load_ratings(write("ratings.csv", text), **options)
    assert (list(read.words), read.ratings.tolist()) == (["a", "b"], [1.5, 2])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "need a header"),
        ("word,rating\n", {}, "rows below it"),
        ("word,liking\na,1\n", {}, "word, liking with the option 'rating'"),
        ("word,rating\na,good\nb,1\nc,bad\n", {}, r"csv:2: .*'good'.*\n.*csv:4: .*'bad'"),
        ("word,rating\na,1\n,2\n", {}, "csv:3: the rating has no word"),
        ("word,rating\na,NA\n", {}, "no row has a rating"),
        ("word,rating\na,1e200\n", {}, "csv:2: .*limit"),
        ("word,rating,kind\na,1,x\n", {"group": "knid"}, "did you mean 'kind'"),
        ("word,rating\na,1\n", {"z_score": True}, "'participant'"),
    ],
)
def test_bad_files_say_where_and_what(write, text, options, message):
    with pytest.raises(maxent.InputError, match=message):
        load_ratings(write("ratings.csv", text), **options)


@given(st.lists(st.sampled_from(["word", "rating", "group", "a", "1", ".5", ",", "\t", "\n", '"'])))
def test_any_text_gives_finite_ratings_or_a_message(pieces):
    try:
        read = parse_ratings([("f", "".join(pieces).encode())])
    except maxent.MaxentError:
        return
    assert np.isfinite(read.ratings).all()
    assert len(set(read.words)) == len(read.ratings)


def test_grammars_are_judged_by_their_negated_penalty(run, study, mine):
    result = run("evaluate", study, "-g", mine, "-g", "starter")
    table = overall(result.table())
    for name, source in {"own": mine, "starter": "starter"}.items():
        penalties = maxent.load_grammar(source).score(ITEMS.word).penalty
        assert_allclose(table.pearson[name], ITEMS.rating.corr(-penalties), rtol=1e-8)
    assert "r of own minus r of starter" in result.stderr
    assert "unique shares" in result.stderr


def test_log_probabilities_on_request(run, study, mine):
    table = run("evaluate", study, "-g", mine, "--log-prob", "--scores").table()
    assert_allclose(table.own, maxent.load_grammar(mine).score(ITEMS.word).log_prob, rtol=1e-8)


@pytest.mark.parametrize(
    ("arguments", "models"),
    [
        ([], ["english"]),
        (["--column", "mine"], ["mine"]),
        (["--column", "mine", "-g", "starter"], ["starter", "mine"]),
        (["--model", "bigram,vl-unigram"], ["english", "bigram", "vl-unigram"]),
        (["--model", "bigram", "--no-grammar"], ["bigram"]),
        (["-g", "starter", "-g", "starter"], ["starter", "starter (2)"]),
    ],
)
def test_which_models_are_judged(run, study, arguments, models):
    table = run("evaluate", study, *arguments, "--resamples", 0).table()
    assert overall(table).index.tolist() == models


def test_the_output_of_score_can_be_judged_again(run, study, mine, tmp_path):
    scored = tmp_path / "scored.xlsx"
    run("score", "-i", study, "-g", mine, "-m", "bigram", "-o", scored)
    arguments = ["-g", mine, "-m", "bigram", "--column", "penalty", "--column", "bigram"]
    r = overall(run("evaluate", scored, *arguments).table()).pearson
    assert_allclose(r[["penalty", "input_bigram"]], r[["own", "bigram"]], rtol=1e-7)


def test_models_learn_from_a_lexicon_in_its_own_symbols(run, write):
    lexicon = write("lexicon.txt", "p a Q\np i Q\nQ a Q\n")
    ratings = write("ratings.tsv", "p a p\t3\nQ i Q\t5\ni i i\t1\np Q\t4\n")
    table = run("evaluate", ratings, "-m", "neighbors", "--lexicon", lexicon, "--scores").table()
    assert table.columns.tolist() == ["study", "word", "group", "trials", "rating", "neighbors"]
    assert table.neighbors.tolist() == [1, 2, 0, 2]


def test_a_word_that_one_model_lacks_is_left_out_for_all(run, write, mine):
    frame = ITEMS.assign(word=["Q Q", *ITEMS.word[1:]], mine=[*ITEMS.mine[:-1], None])
    path = write("study.csv", frame.to_csv(index=False))
    assert "study.csv:2" in run("evaluate", path, "-g", mine, status=1).stderr
    assert "study.csv:9" in run("evaluate", path, "--column", "mine", status=1).stderr
    result = run("evaluate", path, "-g", mine, "--column", "mine", "--skip-unknown")
    table = overall(result.table())
    assert table["items"].tolist() == [6, 6]
    assert_allclose(table.pearson["mine"], frame.mine[1:].corr(frame.rating), rtol=1e-8)


@pytest.mark.parametrize("table", [[], ["--paired"], ["--regression"]])
def test_tiny_unscored_and_constant_groups_are_blank_and_named(run, write, table):
    rows = ["a,1,x,1,1", "b,2,x,2,1", "c,4,x,3,1", "d,3,y,5,2", "e,6,z,,3"]
    path = write("study.csv", "\n".join(["word,rating,group,u,v", *rows]))
    result = run("evaluate", path, "--column", "u", "--column", "v", "--skip-unknown", *table)
    assert set(result.table().group) == {"all", "x", "y", "z"}
    if not table:
        assert result.table().pearson.isna().tolist() == [False] * 3 + [True] * 5
        assert "group 'x': the scores of v do not vary" in result.stderr
        assert "'y' has fewer than 3" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--paired", "-g", "starter"], 1, "needs two models"),
        (["--paired", "--scores"], 2, "only one of"),
        (["--no-grammar"], 1, "a grammar, model or column"),
        (["--lexicon", "english"], 1, "--model"),
        (["-m", "neighbors:list"], 1, "no correlation"),
        (["--column", "mien"], 1, "did you mean 'mine'"),
        (["--column", "mine", "--confidence", "95"], 1, "such as 0.95"),
        (["--column", "mine", "--resamples", "99999999"], 1, "limits"),
        (["--plot", "plot.bmp"], 1, ".png, .svg or .pdf"),
    ],
)
def test_options_that_cannot_work_are_explained(run, study, arguments, status, message):
    assert message in run("evaluate", study, *arguments, status=status).stderr


def test_the_ratings_are_never_overwritten(run, study):
    assert "overwrite" in run("evaluate", study, "-o", study, status=1).stderr


def test_a_terminal_shows_each_interval_beside_its_estimate(run, study, monkeypatch):
    row = run("evaluate", study, "--column", "mine").table().iloc[0]
    monkeypatch.setattr(results, "on_terminal", lambda: True)
    shown = f"{row.kendall:.3f} [{row.kendall_low:.3f}, {row.kendall_high:.3f}]"
    assert shown in run("evaluate", study, "--column", "mine").stdout


@pytest.mark.parametrize(("name", "magic"), [("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_plots_are_written(run, study, tmp_path, name, magic):
    run("evaluate", study, "--column", "mine", "--plot", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(magic)


def test_the_plot_has_the_items_and_line_and_keeps_text_as_text():
    hostile = r"<b>$\x$ & 語"
    frame = ITEMS.replace({"good": "_" + hostile})
    figure = scatter_plot(evaluate(Ratings.from_frame(frame, name=hostile), columns="mine"))
    (axes,) = figure.axes
    points = np.concatenate([layer.get_offsets() for layer in axes.collections])
    assert sorted(points.tolist()) == sorted(ITEMS[["mine", "rating"]].to_numpy().tolist())
    x, y = axes.lines[0].get_data()
    assert_allclose(y, np.polyval(np.polyfit(ITEMS.mine, ITEMS.rating, 1), x), rtol=1e-9)
    assert {hostile, "_" + hostile} <= set(ElementTree.fromstring(figure_svg(figure)).itertext())


def test_a_plot_without_matplotlib_names_the_extra(run, study, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "'plot' extra" in run("evaluate", study, "--plot", tmp_path / "a.png", status=1).stderr


def test_the_baselines_on_scholes(reference):
    result = evaluate(
        reference / "ratings/scholes1966.tsv",
        (),
        models="vl-unigram,vl-bigram,bigram",
        lexicon=reference / "english/hayes_lexicon.tsv",
        counts="type",
        resamples=0,
    )
    assert overall(result.correlations).pearson.round(3).tolist() == [0.569, 0.707, 0.758]
