"""The order of a file's rows changes no result."""

import random
from pathlib import Path

import pytest

import maxent

GRAMMAR = """features: ipa
constraints:
  - {name: Hiatus, pattern: "[+syllabic] [+syllabic]"}
  - {name: Coda, pattern: "[-syllabic] #"}
  - {name: Cluster, pattern: "[-syllabic] [-syllabic]"}
"""


def invented_files():
    """A lexicon with homophones, homographs, repeats and slips; ratings of nonwords; tokens."""
    pick = random.Random(0).choice

    def word():
        syllables = [f"{pick('ptkmnsl')} {pick('aiu')}" for _ in range(pick([1, 2, 2, 3]))]
        return " ".join(syllables) + pick(["", "", "", " n", " s", " n t a"])

    def spelt(sounds):
        return sounds.replace(" ", "").replace("k", pick("ckq")).replace("u", pick("uuua"))

    words = [word() for _ in range(260)] + ["p a ʃ", "ʃ u", "ʒ i a"]
    lexicon = [(spelt(w), w, pick([1, 1, 2, 9]), pick(["native", "loan"])) for w in words]
    nonwords = list(dict.fromkeys(word() for _ in range(24)))
    nonwords.append(nonwords[0].replace(" ", ""))
    ratings = [
        (w, pick(range(1, 8)), person, "long" if len(w.replace(" ", "")) > 4 else "short")
        for w in nonwords
        for person in "abcde"
    ]
    tokens = [(pick(["yes", "no"]), pick("abc"), pick("xy")) for _ in range(80)]
    return {
        "words.tsv": [("spelling", "word", "frequency", "origin"), *lexicon],
        "ratings.tsv": [("word", "rating", "participant", "group"), *ratings],
        "slips.tsv": [("word",), *((one + pick(["", "", " $", " §"]),) for one in words)],
        "list.tsv": [("word",), *((one,) for one in nonwords)],
        "spelled.tsv": [("word",), *((spelt(one),) for one in nonwords + words[:60])],
        "tokens.tsv": [("drop", "before", "style"), *tokens],
    }


def write_files(seed):
    for name, (header, *rows) in invented_files().items():
        random.Random(seed).shuffle(rows)
        lines = ("\t".join(map(str, row)) + "\n" for row in (header, *rows))
        Path(name).write_text("".join(lines), "utf-8")


@pytest.fixture
def fitted(tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    write_files(0)
    Path("plain.yaml").write_text(GRAMMAR, "utf-8")
    Path("fewer.yaml").write_text(GRAMMAR.rpartition("  - ")[0], "utf-8")
    Path("strata.yaml").write_text("strata: origin\n" + GRAMMAR, "utf-8")
    run("fit", "plain.yaml", "words.tsv", "-o", "g.yaml")


@pytest.mark.parametrize(
    "command",
    [
        "fit plain.yaml words.tsv -o out.yaml --sigma auto",
        "fit plain.yaml words.tsv -o out.yaml --sigma auto --counts token",
        "fit strata.yaml words.tsv -o out.yaml --sigma auto --counts log",
        "induce words.tsv -o out.yaml -n 3 --counts type",
        "induce words.tsv -o out.yaml -n 3 --method gain --strata origin",
        "induce words.tsv -o out.yaml -n 3 --method accuracy --syllabify",
        "check g.yaml",
        "compare plain.yaml fewer.yaml --lexicon words.tsv",
        "strata g.yaml words.tsv --by origin -c Coda",
        "inventory words.tsv",
        "inventory slips.tsv",
        "stats positions words.tsv -g g.yaml",
        "stats syllables words.tsv -g g.yaml",
        "stats pairs words.tsv -g g.yaml --tier [+syllabic]",
        "stats gaps words.tsv -g g.yaml --size 2",
        "report g.yaml -o out.html",
        "generate -g g.yaml -n 8",
        "generate -g g.yaml -n 8 -m trigram",
        "nonwords -g g.yaml --sounds -n 3 pata minusan",
        "calibrate ratings.tsv -g g.yaml --model acceptability",
    ],
)
def test_shuffled_files_give_the_same_output(fitted, run, command):
    outputs = []
    for seed in (1, 2):
        write_files(seed)
        written = run(*command.split()).stdout
        outputs.append([written, *(path.read_text("utf-8") for path in Path().glob("out.*"))])
    assert any(outputs[0])
    assert outputs[0] == outputs[1]


@pytest.mark.parametrize(
    "command",
    [
        "score -i list.tsv -g g.yaml -m all,neighbors:list,gnm:b=1 --percentiles --counts log",
        "score -i spelled.tsv -g g.yaml --spelled",
        "evaluate ratings.tsv -g g.yaml -m bigram --resamples 200",
        "variation rule tokens.tsv drop --applied yes",
    ],
)
def test_shuffled_files_give_the_same_rows_where_results_follow_their_order(fitted, run, command):
    outputs = []
    for seed in range(1, 7):
        write_files(seed)
        outputs.append(sorted(run(*command.split()).stdout.splitlines()))
    assert len(outputs[0]) > 3
    assert outputs == outputs[:1] * 6


def test_a_sketch_has_the_same_examples(fitted):
    tables = []
    for seed in (1, 2):
        write_files(seed)
        sketch = maxent.sketch("g.yaml", "words.tsv")
        tables.append([one.to_csv() for one in vars(sketch).values()])
    assert tables[0] == tables[1]


def test_charts_that_name_segments_differently_are_still_comparable():
    words = [onset + rime for onset in "ptkms" for rime in ("i", "u", "in", "un", "ust")]
    ipa = maxent.parse_grammar(GRAMMAR)
    renamed = maxent.parse_grammar(GRAMMAR.replace("ipa", "english"))
    table = maxent.compare([ipa, renamed], maxent.Lexicon.from_words([" ".join(w) for w in words]))
    assert table.held_out_log_likelihood.notna().all()
