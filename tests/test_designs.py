"""Lists split into matched sets, and conditions set by ranges or labels."""

from itertools import combinations

import numpy as np
import pytest

import maxent

QUICK = {"grammar": "starter", "spelling": False}


@pytest.fixture(scope="module")
def pool():
    words, rng = maxent.generate(300, length=(3, 5), **QUICK)[["word"]], np.random.default_rng(0)
    zipf = rng.uniform(1, 6, len(words)).round(1)
    duration = 400 + 10 * zipf + 40 * rng.normal(size=len(words))
    return words.assign(zipf=zipf, duration=duration, voice=rng.choice(["f", "m"], len(words)))


def gap(first, second):
    return abs(first.mean() - second.mean()) / np.sqrt((first.var(ddof=1) + second.var(ddof=1)) / 2)


@pytest.mark.parametrize(("size", "sets"), [(40, 2), (300, 2), (90, 3)])
def test_a_split_has_every_word_once_in_matched_sets(pool, size, sets):
    on = ["zipf", "duration", "length", "voice"]
    words = maxent.split(pool[:size], on=on, sets=sets, **QUICK).words
    assert sorted(words.word) == sorted(pool.word[:size])
    assert words["set"].value_counts().to_dict() == dict.fromkeys("ABC"[:sets], size // sets)
    for (_, first), (_, second) in combinations(words.groupby("set"), 2):
        assert max(gap(first[name], second[name]) for name in on[:3]) < 0.1
        assert 0.8 < first.duration.std() / second.duration.std() < 1.25
        for name in on[2:]:
            more = first[name].value_counts().sub(second[name].value_counts(), fill_value=0)
            assert more.abs().max() <= 1


def test_a_split_finds_the_only_halves_that_match(pool):
    words = pool[:6].assign(zipf=[1, 5, 6, 2, 3, 7])
    sets = maxent.split(words, on="zipf", **QUICK).words.groupby("set").zipf.agg(tuple)
    assert sorted(sets) == [(1, 5, 6), (2, 3, 7)]


def test_the_order_of_rows_does_not_change_a_split(pool):
    first, second = (
        maxent.split(rows, on="zipf", **QUICK).words.set_index("word")["set"].to_dict()
        for rows in (pool[:30], pool[:30][::-1])
    )
    assert first == second


def test_a_split_names_the_word_left_over_and_what_it_cannot_match(pool, caplog):
    words = pool[:5].assign(zipf=[1, 1, 1, 2, 90], voice=list("fffmm"))
    found = maxent.split(words, on="zipf", exact="voice", **QUICK)
    assert f"leave out {words.word[4]!r}" in caplog.text
    assert "voice cannot be shared out equally" in caplog.text
    assert found.unbalanced == ("zipf",)


@pytest.mark.parametrize("by", ["item", "group"])
def test_each_set_keeps_to_its_range(pool, by):
    ranges = {"common": (5, None), "rare": (None, 2), "middling": (3, 4)}
    found = maxent.match(pool, n=12, differ="zipf", ranges=ranges, on="duration", by=by, **QUICK)
    sets = dict(list(found.words.groupby("set", sort=False)))
    assert {name: len(own) for name, own in sets.items()} == dict.fromkeys(ranges, 12)
    for name, (least, most) in ranges.items():
        assert sets[name].zipf.between(least or 0, most or 9).all()
    assert all(gap(a.duration, b.duration) < 0.1 for a, b in combinations(sets.values(), 2))


def test_ranges_include_their_ends_and_serve_generated_words(run):
    ranges = ["--range", "short=3..3", "--range", "5..6"]
    table = run("match", "-g", "starter", "-n", 5, "--differ", "length", *ranges).table()
    lengths = table.groupby("set").length.agg(set)
    assert lengths["short"] == {3}
    assert lengths["5..6"] <= {5, 6}


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--differ zipf --range 1..3 --range 3..5", 1, "overlap"),
        ("--differ zipf --range 3..1 --range 4..", 1, "must run upwards"),
        ("--differ zipf --range 1..3", 1, "one range for each set"),
        ("--differ zipf --range 1..3 --range 4.. --sets 3", 1, "one range for each set"),
        ("--differ zipf --range 1..3 --range huge=9..", 1, "the range 'huge', which has 0 words"),
        ("--differ voice --range 1..3 --range 4..", 1, "not a column of numbers"),
        ("--range 1-3", 2, "write a range as"),
        ("--range 1...3", 2, "write a range as"),
        ("--range a..3", 2, "write a range as"),
        ("--range a=1..2 --range a=3..4", 2, "given twice"),
        ("--split -n 5", 2, "-n does not go with --split"),
        ("--split --where zipf=1.1 --sets 10", 1, "need at least 20 words"),
    ],
)
def test_a_design_that_cannot_be_met_is_refused(run, write, pool, options, status, message):
    path = write("pool.csv", pool.to_csv(index=False))
    result = run("match", "-g", "starter", "-i", path, *options.split(), status=status)
    assert message in result.stderr


def test_labels_that_differ_only_in_case_are_one(run, write):
    text = "word,class,zipf\nblick,Noun,3.2\nstin,noun,4.1\nprap,noun,2.7\n"
    path = write("pool.csv", text + "frell,verb,3.3\ndrass,verb,4.0\nglip,verb,2.8\n")
    common = ["match", "-g", "starter", "-i", path, "--tolerance", 1]
    result = run(*common, "--differ", "class", "--on", "zipf", "-n", 3)
    assert result.table()["set"].tolist() == ["Noun", "verb"] * 3
    assert sorted(result.table()["class"]) == ["Noun", "noun", "noun", "verb", "verb", "verb"]
    assert "'noun' is 'Noun'" in result.stderr
    path.write_text(text.replace("prap,noun,2.7\n", ""))
    assert len(run(*common, "--differ", "zipf", "--on", "class", "-n", 1).table()) == 2
