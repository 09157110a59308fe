import json
from collections import Counter
from itertools import groupby, permutations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare

import maxent
from maxent.lists.ordering import ordered, shortest_runs


def items(count, conditions):
    rows = [(i, c, f"{c}{i}") for i in range(count) for c in conditions]
    return pd.DataFrame(rows, columns=["item", "condition", "spelling"])


def longest_run(labels):
    return max(len(list(run)) for _, run in groupby(labels))


@pytest.mark.parametrize(("count", "conditions"), [(12, "ab"), (12, "abc"), (8, "abcd")])
def test_lists_are_a_latin_square(count, conditions):
    fillers = pd.DataFrame({"Spelling": list("vwxyz")})
    size = 2 * len(conditions)
    trials = maxent.make_lists(items(count, conditions), fillers, n=size, max_run=2)
    for _, own in trials.groupby("list_number"):
        assert own.trial_number.tolist() == list(range(1, count + 6))
        assert sorted(own["item"].dropna()) == list(range(count))
        even = dict.fromkeys(conditions, count // len(conditions))
        assert Counter(own.condition) == even | {"filler": 5}
        assert longest_run(own.condition) <= 2
    assert set(trials.spelling[trials.condition != "filler"].value_counts()) == {2}
    assert trials.groupby("list_number").spelling.agg(tuple).nunique() == size


def test_a_factor_between_items_is_balanced_too():
    table = items(8, "ab").assign(size=lambda table: table["item"] % 2)
    trials = maxent.make_lists(table, condition=["condition", "size"])
    assert trials.groupby(["list_number", "condition", "size"]).size().tolist() == [2] * 8


def test_every_row_keeps_partners_apart():
    trials = maxent.make_lists(items(10, "ab"), every_row=True, n=20)
    for _, own in trials.groupby("list_number"):
        assert len(set(own.spelling)) == 20
        assert longest_run(own["item"]) == 1


def test_the_seed_decides_the_lists():
    first, again, other = (maxent.make_lists(items(8, "ab"), seed=seed) for seed in (1, 1, 2))
    assert first.equals(again)
    assert not first.equals(other)


def test_every_valid_order_is_as_likely():
    kinds, rng = np.array([0, 0, 0, 0, 1, 1, 2]), np.random.default_rng(0)
    drawn = Counter(tuple(kinds[ordered(kinds, np.arange(7), 2, rng)]) for _ in range(1500))
    assert set(drawn) == {one for one in permutations(kinds) if longest_run(one) <= 2}
    assert chisquare(list(drawn.values())).pvalue > 0.001


@pytest.mark.parametrize("seed", range(20))
def test_the_shortest_runs_are_met_and_no_shorter_exist(seed):
    rng = np.random.default_rng(seed)
    kinds = rng.choice(3, 6, p=[0.6, 0.3, 0.1])
    least = shortest_runs(kinds)
    assert least == min(map(longest_run, permutations(kinds.tolist())))
    assert longest_run(kinds[ordered(kinds, np.arange(6), least, rng)]) == least


def test_files_hold_the_users_own_cells(run, write):
    rows = "1,a,Zoë,007,[zoʊ]\n1,b,null,010,x\n2,a,ŋa,1.50,y\n2,b,blick,2,z\n"
    source = write("items.csv", 'item,set,spelling,"Duration, ms",ipa\n' + rows)
    folder = source.with_name("lists")
    run("lists", source, "-o", folder)
    texts = [(folder / f"list_{n}.json").read_text(encoding="utf-8") for n in (1, 2)]
    lists = list(map(json.loads, texts))
    assert {one["spelling"] for own in lists for one in own} == {"Zoë", "null", "ŋa", "blick"}
    script = (folder / "lists.js").read_text(encoding="utf-8-sig")
    assert json.loads(script.removeprefix("var lists =").strip(";\n")) == lists
    # As PsychoPy reads them: with pandas' missing values, and running what stands in brackets.
    read = pd.concat(pd.read_csv(folder / f"list_{n}.csv", dtype=str) for n in (1, 2))
    assert all(map(str.isidentifier, read.columns))
    assert set(read.spelling.str.strip()) == {"Zoë", "null", "ŋa", "blick"}
    assert set(read.Duration_ms) == {"007", "010", "1.50", "2"}
    assert "[zoʊ] " in set(read.ipa)


def test_a_bare_list_of_fillers_is_shown_as_the_items_are(run, write):
    source = write("items.csv", "Pair,Cond,word,spelling\n1,a,B AA1,bah\n1,b,D AA1,dah\n2,a,,\n")
    fillers = write("fillers.txt", "frell\nbah\n")
    result = run("lists", source, "--item", "pair", "--where", "Pair=1", "--fillers", fillers)
    assert sorted(result.table().spelling) == ["bah"] * 3 + ["dah"] + ["frell"] * 2
    assert "'bah' is both an item and a filler" in result.stderr


@pytest.mark.parametrize("name", ["Nonword", "Stimulus"])
def test_generated_fillers_join_spelled_items_under_any_usual_heading(name):
    own = pd.DataFrame({"Item": [1, 1], "Condition": ["a", "b"], name: ["blick", "bnick"]})
    fillers = pd.DataFrame({"item": [7], "word": ["S T EH1 G"], "spelling": ["steg"]})
    trials = maxent.make_lists(own, fillers)
    assert sorted(trials.spelling) == ["blick", "bnick", "steg", "steg"]
    assert trials[name].notna().all()


def test_stray_capitals_spaces_and_a_total_do_not_unbalance_lists():
    clean = items(8, ["legal", "illegal"]).assign(count=1)
    typed = clean.astype(object)
    typed.loc[[2, 5, 6], "condition"] = ["Legal", "illegal ", "LEGAL"]
    typed.loc[len(typed)] = ["Total", None, None, len(clean)]
    one, other = (maxent.make_lists(table, max_run=1) for table in (clean, typed))
    assert list(one.spelling) == list(other.spelling)


def test_text_that_a_csv_file_would_alter_goes_into_workbooks(tmp_path):
    trials = maxent.make_lists(pd.DataFrame({"spelling": ["=a+b", "ba"]}))
    assert maxent.write_lists(trials, tmp_path)[0].name == "list_1.xlsx"
    assert set(pd.read_excel(tmp_path / "list_1.xlsx").spelling) == {"=a+b", "ba"}


def test_no_input_is_overwritten_and_no_old_list_is_left(run, write):
    text = items(4, "ab").to_csv(index=False)
    source = write("list_1.csv", text)
    assert "overwrite an input" in run("lists", source, "-o", source.parent, status=1).stderr
    folder = source.with_name("lists")
    run("lists", source, "-n", 4, "-o", folder)
    assert "list_3.csv" in run("lists", source, "-o", folder, status=1).stderr


@pytest.mark.parametrize(
    ("rows", "arguments", "message"),
    [
        ("1,a\n1,b\n2,a\n", [], "items.csv:4: this item lacks the condition 'b'"),
        ("1,a\n1,a\n", [], "items.csv:3: this item has the condition 'a' twice"),
        ("1,a\n2,\n", [], "items.csv:3: condition is empty"),
        ("1,a\n1,b\n", ["-n", 3], "-n must be a multiple of 2"),
        ("1,a\n2,a\n3,a\n4,b\n", ["--max-run", 1], "--max-run must be 2 or more"),
        ("1,a\n", ["--condition", "conditon"], "did you mean 'condition'"),
        ("", [], "no rows"),
    ],
)
def test_a_design_that_cannot_be_dealt_is_explained(run, write, rows, arguments, message):
    source = write("items.csv", "item,condition\n" + rows)
    assert message in run("lists", source, *arguments, status=1).stderr


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="max_runs"):
        maxent.make_lists(pd.DataFrame({"word": ["a", "b"]}), max_runs=2)
