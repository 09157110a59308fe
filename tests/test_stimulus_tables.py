"""A user's headings, order, cells and types come back from every command that adds to them."""

import json
import re

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import maxent
from maxent.files.columns import add_columns
from maxent.lists.list_files import list_files

POOL = ["P AA1", "S T AA1", "B N AA1", "T AA1", "L B AA1", "NG AA1", "ZH AA1", "P L AA1"]


def pool(write):
    rows = [f"i{n},{word},mine,old,2.1{'0' * (n % 2)},00{n}" for n, word in enumerate(POOL)]
    return write("pool.csv", "\n".join(["item,word,set,penalty,code,id", *rows]))


def test_results_take_the_first_free_number():
    hers = pd.DataFrame({"penalty": ["a"], "penalty_2": ["b"]})
    table = add_columns(hers, {"penalty": [1], "penalty_3": [2]})
    assert table.iloc[0].to_dict() == {
        "penalty": "a",
        "penalty_2": "b",
        "penalty_4": 1,
        "penalty_3": 2,
    }


def test_match_adds_to_her_columns_and_keeps_codes_apart(write):
    path = pool(write)
    table = maxent.match(path, n=2, on=(), exact="code", spelling=False).words
    hers = pd.read_csv(path, dtype=str).set_index("item", drop=False)
    assert list(table) == ["item_2", "set_2", *hers, "penalty_2"]
    assert table[list(hers)].to_numpy().tolist() == hers.loc[table["item"]].to_numpy().tolist()
    assert table.set_2.tolist() == ["low", "high"] * 2
    assert (table.groupby("item_2").code.nunique() == 1).all()


def test_codes_that_are_one_number_are_no_exact_match(write):
    path = write("two.csv", "word,code\nP AA1,2.1\nB N AA1,2.10\n")
    with pytest.raises(maxent.TooFewWordsError, match="exactly on code"):
        maxent.match(path, n=1, on=(), exact="code", spelling=False)


def test_a_columns_type_does_not_depend_on_the_rows_chosen(write):
    path = write("ids.csv", "word,id\nP AA1,1\nNG AA1,2\nS T AA1 P,x\n")
    assert maxent.match(path, n=1, length=2, on=(), spelling=False).words.id.tolist() == ["1", "2"]


def test_nonwords_are_written_as_her_words_are(write):
    text = "item,word,set,penalty,code,n\na,blanket,mine,old,2.1,7\nb,garden,mine,old,2.10,8\n"
    table = maxent.nonwords_for(write("words.csv", text), n=1).words
    hers = ["item", "word", "set", "penalty", "code", "n"]
    assert list(table)[:8] == ["item_2", "set_2", *hers]
    assert table[hers][::2].to_csv(index=False, lineterminator="\n") == text
    assert table.set_2.tolist() == ["word", "nonword"] * 2
    assert table.source.tolist() == ["blanket", "blanket", "garden", "garden"]
    assert table.word.tolist() == table.spelling.tolist()
    assert table.penalty_2.tolist() == pytest.approx(maxent.score(table.parse).penalty.tolist())


def test_nonwords_continue_her_transcriptions_and_spellings():
    hers = pd.DataFrame({"spelling": ["garden"], "word": ["G AA1 R D AH0 N"]})
    table = maxent.nonwords_for(hers, n=1, ipa=True).words
    assert table[list(hers)].iloc[0].tolist() == hers.iloc[0].tolist()
    assert table.spelling[1].isalpha()
    assert table.ipa.notna().all()
    assert table.penalty.tolist() == pytest.approx(maxent.score(table.word).penalty.tolist())


def test_lists_keep_a_frames_types():
    hers = pd.DataFrame(
        {
            "Word": pd.Categorical(["a", "b"]),
            "rank": [1, 2],
            "seen": [True, False],
            "day": pd.to_datetime(["2020-01-02", "2021-03-04"]),
        }
    )
    trials = maxent.make_lists(hers).sort_values("rank", ignore_index=True)
    assert_frame_equal(trials.iloc[:, 2:], hers)
    filled = maxent.make_lists(hers, pd.DataFrame({"Word": ["c"]})).sort_values("Word")
    assert list(map(repr, filled["rank"])) == ["1", "2", "nan"]
    assert filled.day.dtype == hers.day.dtype


def test_experiment_files_keep_her_headings_and_codes(run, write):
    text = "list_number,Word,my code,penalty\n9,blick,2.1,old\n9,bnick,2.10,old\n"
    source = write("items.csv", text)
    folder = source.with_name("lists")
    result = run("lists", source, "-n", 2, "-o", folder)
    assert "2 lists of 2 trials" in result.stderr
    assert "PsychoPy may take '2.10' in my code for a number" in result.stderr
    trials = json.loads((folder / "list_2.json").read_text("utf-8"))
    assert sorted(list(one.items())[2:] for one in trials) == [
        [("list_number", 9), ("Word", word), ("my code", code), ("penalty", "old")]
        for word, code in [("blick", "2.1"), ("bnick", "2.10")]
    ]
    conditions = pd.read_csv(folder / "list_2.csv", dtype=str).set_index("Word")
    assert conditions.my_code.to_dict() == {"blick": "2.1", "bnick": "2.10"}


def test_lists_ask_whether_items_are_hers_or_the_designs(write):
    table = maxent.match(pool(write), n=2, on=(), spelling=False).words
    with pytest.raises(maxent.InputError, match="both 'set' and 'set_2'"):
        maxent.make_lists(table)
    with pytest.raises(maxent.InputError, match="both 'item' and 'item_2'"):
        maxent.make_lists(table, condition="set_2")
    trials = maxent.make_lists(table, condition="set_2", item="item_2")
    assert trials.groupby("list_number").size().tolist() == [2, 2]


HERS = [
    "Item,Condition,Word,,Note,Note,penalty,ID,Rating",
    "1,good,blɪk,x,a,b,1.50,007,6",
    "1,bad,bnɪk,y,c,d,2.0,008,2",
    "2,good,flɪp,z,e,f,3.25,009,5",
    "2,bad,dlɪp,w,g,h,4.10,010,1",
]


@pytest.mark.parametrize(
    "command",
    [
        "score -i",
        "score --explain -i",
        "match -n 2 --on length -i",
        "nonwords -n 1 -i",
        "lists",
        "evaluate --trials",
        "stress test komi -i",
        "stress test komi L1 -i",
    ],
)
def test_blank_and_repeated_headings_and_written_numbers_come_back(run, write, command):
    printed = run(*command.split(), write("hers.csv", "\n".join(HERS))).stdout
    for row in HERS:
        assert row.replace(",", "\t") in printed


def test_fillers_go_under_repeated_headings_in_order(write):
    fillers = write("fillers.csv", "word,Note,,Note\nstɪp,first,blank,second\n")
    trials = maxent.make_lists(write("hers.csv", "\n".join(HERS)), fillers)
    assert list(trials)[2:] == HERS[0].split(",")
    row = trials[trials.Condition == "filler"].iloc[0]
    assert row.tolist()[4:8] == ["stɪp", "blank", "first", "second"]
    files = list_files(trials)
    assert ",Word,column_,Note,Note_," in files["list_1.csv"].decode()
    assert len(json.loads(files["list_1.json"])[0]) == trials.shape[1]


def test_predictions_are_added_to_her_tableaux(run, write):
    rows = [
        "Input,Output,Frequency,log_prob,Notes",
        "x,a,3.0,1,mine",
        "y,a,1,,",
        "x,b,1,,",
        "y,b,0,,",
    ]
    weights = write("w.csv", "constraint,weight\nlog_prob,1.0986122887\n")
    result = run("variation", "predict", write("t.csv", "\n".join(rows)), weights)
    for row, line in zip(rows, result.stdout.splitlines(), strict=True):
        assert line.startswith(row.replace(",", "\t"))
    assert result.table().probability.tolist() == pytest.approx([0.25, 0.5, 0.75, 0.5])
    assert "log-likelihood -5.140" in result.stderr


@pytest.mark.parametrize("command", ["generate -n 3", "nonwords blanket -n 2", "match -n 2"])
def test_stimuli_are_written_in_another_alphabet(run, command):
    table = run(*command.split(), "--write-as", "klattese").table()
    again = maxent.score(table.klattese, alphabet="klattese")
    # No mark says that a full vowel is unstressed, so it may be read with secondary stress.
    for word, parse in zip(table.word, again.parse.str.replace(" .", ""), strict=True):
        assert re.fullmatch(re.sub("(?<!AH|ER)0", "[02]", word), parse)
    same = again.parse.str.replace(" .", "") == table.word
    assert same.any() and (again.penalty < table.penalty)[~same].all()
    assert again.penalty[same].tolist() == pytest.approx(table.penalty[same].tolist())


@pytest.mark.parametrize(("word", "alphabet"), [("T{mp", "x-sampa"), ("θæmp", None)])
def test_nonwords_are_in_her_alphabet(word, alphabet):
    table = maxent.nonwords_for(pd.DataFrame({"word": [word]}), n=3, alphabet=alphabet).words
    again = maxent.score(table.word, alphabet=alphabet or "ipa")
    assert again.penalty.tolist() == pytest.approx(table.penalty.tolist())


@pytest.mark.parametrize(
    "command",
    [
        "lists FILE --alphabet disc",
        "lists FILE --tones ID",
        "variation rule FILE Condition --alphabet disc",
        "variation rule FILE Condition --tones ID",
        "variation fit FILE --alphabet disc",
        "variation fit FILE --tones ID",
        "classes P --where ID>7",
        "export starter -o FOLDER --alphabet disc",
    ],
)
def test_a_reading_option_that_could_do_nothing_is_refused(run, write, tmp_path, command):
    paths = {"FILE": write("hers.csv", "\n".join(HERS)), "FOLDER": tmp_path / "out"}
    parts = [paths.get(part, part) for part in command.split()]
    assert f"drop {parts[-2]}" in run(*parts, status=1).stderr
