"""What each column and row of a word list is taken for."""

import datetime
import io
import json
import logging
import signal
import subprocess
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import maxent
from maxent import stress, variation
from maxent.reading.recoding import load_recoding
from maxent.reading.word_lists import parse_lexicon, parse_word_list

IPA = ["ʃɪp", "θɪn", "meɪk"]
SPELLED = ["ship", "thin", "make"]
ARPABET = ["SH IH1 P", "TH IH1 N", "M EY1 K"]


def listed(text, **options):
    return parse_word_list(text if isinstance(text, bytes) else text.encode(), "f", **options)


def lines(template, *columns):
    return "".join(template.format(*row) + "\n" for row in zip(*columns, strict=True))


def workbook(merge=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merge:
            sheet.merge_cells(cells)
    book.save(file)
    return file.getvalue()


def rezipped(data, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return file.getvalue()


@pytest.mark.parametrize(
    ("head", "row", "sounds"),
    [
        ("word,ipa\n", "{},{}", IPA),
        ("Item;Phonetic form\n", "{};{}", IPA),
        ("spelling,word\n", "{},{}", ARPABET),
        ("id,nonword,Transcription (CMU)\n", "7,{},{}", ARPABET),
        ("", "{}\t{}", ARPABET),
        ("", "{}\t{}", IPA),
        ("", "{} {}", ARPABET),
        (";;; a remark, with a comma\n", "{}(2)  {} # place, danish", ARPABET),
        ("<unk>\tspn\n", "{}\t0.99\t0.04\t2.1\t1.15\t{}", ["ʃ ɪ p", "θ ɪ n", "m ej k"]),
        ("", "{}\t1.0\t{}", ["ʃ ɪ p", "θ ɪ n", "m ej k"]),
    ],
)
def test_a_transcription_is_preferred_to_the_spelling_beside_it(head, row, sounds):
    found = parse_lexicon((head + lines(row, SPELLED, sounds)).encode(), "f")
    assert (list(found.words), list(found.spellings), found.counts) == (sounds, SPELLED, None)


def test_an_aligner_may_give_some_entries_no_numbers():
    found = listed("the\t0.16\t0.08\t2.17\t1.13\tð i\nship\tʃ ɪ p\nthin\t0.3\tθ ɪ n\n")
    assert found.table.rows() == [("the", "ð i"), ("ship", "ʃ ɪ p"), ("thin", "θ ɪ n")]


def test_the_older_cmudict_has_its_own_encoding():
    found = listed(b';;; # CMUdict 0.07\r\n"QUOTE  K W OW1 T\r\nD\xc9J\xc0  D EY2 JH AA1\r\n')
    assert found.table.rows() == [('"QUOTE', "K W OW1 T"), ("DÉJÀ", "D EY2 JH AA1")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((f"{name}\nS N IH1 B\n", ["S N IH1 B"]) for name in ("form", "IPA", "stem", "onset")),
        ("Stimuli\n\nitem,set\nblɪk,a\n", ["blɪk"]),
        ("mot,note\nblɪk,3\nbnɪk,4\n", ["blɪk", "bnɪk"]),
        ("p a\tword\nt a\tnonword\nk a\tword\n", ["p a", "t a", "k a"]),
        ("form\tf ɒ m\ntotal\tt o t a l\n", ["f ɒ m", "t o t a l"]),
        ("'n\tn\nab\ta p\nHut\th uː t\n", ["n", "a p", "h uː t"]),
        ("word,onset\nblick,B L\nblone,B L\nbnick,B N\n", ["blick", "blone", "bnick"]),
        ("word,ipa\np a,pa\nt a,ta\n", ["p a", "t a"]),
        ("tsh a m a\ntsv i k o\nndz u r a\n", ["tsh a m a", "tsv i k o", "ndz u r a"]),
        ("My report\n# Exported: 2019\np a\t1\nt a\t2\n", ["p a", "t a"]),
        ("trial_type,stimulus\nhtml,<p>blɪk</p>\nhtml,<p>Thank you for coming</p>\n", ["blɪk"]),
        ("word,group\n,a\n", []),
        ("pata\titem\nkata\tfiller\n", ["pata", "kata"]),
        ("pata\tC V C V\nkit\tC V C\num\tV C\n", ["pata", "kit", "um"]),
        ("a AH0\na(2) EY1\nab AE1 B\n", ["AH0", "EY1", "AE1 B"]),
        ("word,n,set\nʃa,3,x\nʃi,4,x\nTotal,7,x\nʃu,3,y\nTotal,3,y\n", ["ʃa", "ʃi", "ʃu"]),
        ("word,n\npa,3\nta,4\nka,2\nYhteensä,9\n", ["pa", "ta", "ka"]),
        ("blɪk\nˈæbə\tkʌs\nbnɪk\n", ["blɪk", "bnɪk"]),
        ("1\tpa\n2\tta\n", ["pa", "ta"]),
        ("blɪk\nˈæbə,kʌs\nbnɪk\n", ["blɪk", "bnɪk"]),
        ("word,set\nblɪk,a\nˈæbə,kʌs,a\nbnɪk,b\n", ["blɪk", "bnɪk"]),
        ("a\t/eɪ/, /ə/\nbe\t/bi/, //\n", ["/eɪ/", "/ə/", "/bi/"]),
        ("/eɪ/, /ə/\n/bi/\n/si/\n", ["/eɪ/", "/ə/", "/bi/", "/si/"]),
        ("word\npata ~ bata\n", ["pata", "bata"]),
    ],
)
def test_the_right_rows_and_column_are_read(text, words):
    assert list(listed(text).words) == words


@pytest.mark.parametrize(
    ("text", "message", "words", "expected"),
    [
        ("form\npata\n", "f:1: 'form' may be a header or a word", 1, ["form", "pata"]),
        ("form\npata\n", "f:1: 'form' may be a header or a word", "form", ["pata"]),
        ("Wort\nʃɪp\nθɪn\n", "'Wort' may be a header", "Wort", ["ʃɪp", "θɪn"]),
        ("word,ipa_us,ipa_uk\ncar,kɑɹ,kɑː\n", "'ipa_us', 'ipa_uk' could each", "IPA UK", ["kɑː"]),
        ("word,surface\npata,pʰata\n", "'word', 'surface' could each", "word", ["pata"]),
    ],
)
def test_what_is_open_is_asked(text, message, words, expected):
    with pytest.raises(maxent.InputError, match=message):
        listed(text)
    assert list(listed(text, words=words).words) == expected


@pytest.mark.parametrize(
    "foot",
    [
        *("Total,7", "TOTAL:,99", "total,7", "Summe,7", "Mean,3.5", "Grand Total,7\nMean,3.5"),
        *("mean,3.5", ",7", "word,n", "Source: my own fieldwork,"),
    ],
)
def test_rows_that_are_no_data_are_left_out_with_a_notice(foot, caplog):
    assert list(listed(f"word,n\npata,3\nkata,4\n{foot}\n").words) == ["pata", "kata"]
    assert "f:4: left out" in caplog.text


@pytest.mark.parametrize("last", ["total,9", "sum,5", "mean,3", "all,1"])
def test_a_word_that_looks_like_a_total_is_kept(last):
    assert len(listed(f"word,n\npata,3\nkata,4\n{last}\n")) == 3


def test_every_reader_leaves_out_a_total(write):
    tokens = write("t.csv", "f,out,n\na,1,6\na,0,2\nb,1,1\nb,0,3\nTotal,,12\n")
    assert variation.fit_variable_rule(tokens, "out").observations == 12
    tableaux = write("o.csv", "Input,Output,Frequency,A\na,x,3,1\n,y,7,0\nTotal,,10,1\n")
    assert variation.fit_tableaux(tableaux).observations == 10
    assert stress.read_words(write("s.tsv", "L1\t3\nL0 L1\t2\nTotal\t5\n")) == ["L1", "L0 L1"]
    frame = pd.DataFrame({"word": ["blɪk", "bnɪk", "Total"], "n": [3, 4, 7]}, index=[5, 6, 7])
    assert maxent.score(frame, grammar="starter").penalty.dropna().index.tolist() == [5, 6]


def test_instruction_rows_of_a_log_are_left_out():
    log = (
        "trial_type,stimulus\nhtml,<p>Welcome</p>\nhtml,+\naudio,blɪk\nhtml,Thank you for coming\n"
    )
    assert list(listed(log).words) == ["blɪk"]


@pytest.mark.parametrize("name", ["count", "Counts", "n", "tokens"])
def test_counts_go_by_several_names(name):
    assert parse_lexicon(f"word,{name}\npa,3\nta,4\n".encode(), "f").counts.tolist() == [3, 4]


def test_variants_share_their_count():
    assert parse_lexicon(b"word\tcount\n/a/, /e/\t3\n/i/\t4\n", "f").counts.tolist() == [
        *(1.5, 1.5, 4)
    ]


def test_a_frequency_counts_tokens_only_if_it_is_not_the_words(write):
    tally = write("a.csv", "f,out,freq\na,1,6\na,0,2\nb,1,1\nb,0,3\n")
    assert variation.fit_variable_rule(tally, "out").observations == 12
    rows = "a,1,x,50\na,0,x,50\nb,1,y,7\nb,0,y,7\n"
    own = write("b.csv", "f,out,lemma,freq\n" + 2 * rows)
    assert variation.fit_variable_rule(own, "out", factors=["f"]).observations == 8
    unclear = write("c.csv", "f,out,freq\na,1,6\na,0,2\nb,1,1\nb,0,3\nb,0,4\n")
    with pytest.raises(maxent.InputError, match="may count a row's tokens"):
        variation.fit_variable_rule(unclear, "out", factors=["f"])
    fit = variation.fit_variable_rule(unclear, "out", factors=["f"], count_column="none")
    assert fit.observations == 5


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("list=1", ["pa", "ka"]),
        ({"list": [1, 2], "set": "Test"}, ["ta", "ka"]),
        (["set!=practice", "list=1.0"], ["ka"]),
    ],
)
def test_where_keeps_some_rows(where, words):
    text = "word,list,set\npa,1,practice\nta,2,test\nka,1,test\n"
    assert list(listed(text, where=where).words) == words
    assert list(maxent.WordList.of(pd.read_csv(io.StringIO(text)), where=where).words) == words


def test_languages_are_never_pooled_in_silence(caplog):
    cldf = b"ID,Language_ID,Form,Segments\n1,x,sue,s u e\n2,y,ka,k a\n"
    parse_lexicon(cldf, "f")
    assert "2 languages are pooled" in caplog.text
    caplog.clear()
    assert list(parse_lexicon(cldf, "f", where="Language_ID=y").words) == ["k a"]
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]
    with pytest.raises(maxent.InputError, match="unknown value of Language_ID 'z'"):
        parse_lexicon(cldf, "f", where="Language_ID=z")


def test_phrases_are_left_out_of_a_lexicon_but_syllables_are_not():
    single = "".join(f"{word}\t/{word}/\n" for word in ("kala", "talo", "sika", "muna"))
    phrase = "iso kala\t/iso kala/\n"
    assert "iso" not in " ".join(parse_lexicon((phrase + 30 * single).encode(), "f").words)
    many = parse_lexicon((phrase + single).encode(), "f")
    assert list(zip(many.spellings, many.words, strict=True))[:2] == [
        ("iso", "iso"),
        ("kala", "/kala/"),
    ]
    assert len(parse_lexicon(f"ba ba\t/ba˧ ba˨/\n{single}".encode(), "f")) == 5


def test_a_few_rows_of_a_published_dictionary_may_be_unreadable(write, caplog):
    good = "ship\tSH IH1 P\nthin\tTH IH1 N\nmake\tM EY1 K\n" * 10
    path = write("d.tsv", good + "loch\tL AA1 X\n")
    assert maxent.fit("starter", path).grammar.fitted.record["words"] == 30
    assert "d.tsv:31" in caplog.text
    with pytest.raises(maxent.RowErrors):
        maxent.fit("starter", write("d.tsv", good + "loch\tL AA1 X\n" * 5))


@pytest.mark.parametrize(
    ("pairs", "word", "expected"),
    [
        ({"sh": "ʃ", "s": "z"}, "sashi", "zaʃi"),
        ({"a": "e", "e": "a"}, "ˈpate", "ˈpeta"),
        ({"e": "ɛ"}, "keːtéme˥", "keːtɛ́mɛ˥"),
        ({"s": "ʃ"}, "ts a s t͡s", "ts a ʃ t͡s"),
        ({"s": "ʃ"}, "t͡sas", "t͡saʃ"),
        ({"t s": "t͡s", "x": "k s"}, "t s a x", "t͡s a k s"),
        ({"t s": "t͡s", "x": "k s"}, "tsax", "t͡saks"),
        ({"A": "ɑ", ":": "ː", "*": ""}, "*tA:", "tɑː"),
        ({"ɡʷ": "w", "é": "e"}, "gʷé", "we"),
        ({"AO1": "AA1"}, "K AO1 T", "K AA1 T"),
    ],
)
def test_recoding_replaces_whole_segments_at_once(pairs, word, expected):
    assert load_recoding(pairs)([word]) == [expected]


def test_a_recoded_word_is_shown_as_given(run, write):
    recode = write("r.tsv", "from\tto\nI\tɪ\nS\tʃ\n")
    table = run("score", "-g", "starter", "SIp", "ʃɪp", "--recode", recode).table()
    assert table["word"].tolist() == ["SIp", "ʃɪp"]
    assert table["parse"].tolist() == ["SH IH1 P"] * 2
    assert load_recoding(write("r.csv", "to,from\nʃ,sh\n")).pairs == (("sh", "ʃ"),)
    with pytest.raises(maxent.InputError, match=r"r.tsv:2: 'a' is recoded as both"):
        load_recoding(write("r.tsv", "a\te\na\ti\n"))


def test_an_option_goes_to_the_table_that_has_its_column(run, write):
    lexicon = write("l.csv", "word,language\np a,x\nt a,y\n")
    words = write("w.csv", "word,set\np a,1\na p,2\n")
    given = "score", "-i", words, "--lexicon", lexicon, "--features", "none", "-m", "unigram"
    both = run(*given, "--where", "language=x", "--where", "set=2").table()
    alone = maxent.score("a p", lexicon=["p a"], features="none", models="unigram")
    assert both["unigram"].tolist() == pytest.approx(alone["unigram"].tolist())


def test_two_sheets_that_fit_are_ambiguous():
    data = workbook(notes=[["Read this sheet first"]], a=[["word"], ["pa"]], b=[["word"], ["ta"]])
    with pytest.raises(maxent.InputError, match="the sheets 'a', 'b' could each be meant"):
        listed(data)
    assert list(listed(data, sheet="B").words) == ["ta"]
    assert list(listed(workbook(notes=[["Read this sheet first"]], a=[["pa"]])).words) == ["pa"]


@pytest.mark.parametrize("stored", [b"<v />", b"<v>0</v>"])
def test_a_formula_with_no_result_is_refused(stored):
    data = workbook(a=[["word", "count"], ["pa", "=1+1"]])
    with pytest.raises(maxent.InputError, match="the cell B2 of the sheet 'a' has a formula"):
        listed(rezipped(data, lambda part: part.replace(b"<v />", stored)))
    calculated = rezipped(data, lambda part: part.replace(b"<v />", b"<v>2</v>"))
    assert parse_lexicon(calculated, "f").counts.tolist() == [2]


def test_merged_cells_and_strict_workbooks_are_read():
    data = workbook(a=[["set", "word"], ["x", "pa"], [None, "ta"]], merge=["A2:A3"])
    old, new = (
        b"schemas.openxmlformats.org/spreadsheetml/2006",
        b"purl.oclc.org/ooxml/spreadsheetml",
    )
    for form in data, rezipped(data, lambda part: part.replace(old, new)):
        assert listed(form).table.rows() == [("x", "pa"), ("x", "ta")]


def test_columns_come_back_as_they_were(run, write, tmp_path):
    text = "id,word,z,key,note\n007,B IH1 T,0.50,-,=1+1\n008,T IH1 P,-1.25,+,x\n"
    for form, gap in ("csv", ","), ("tsv", "\t"):
        run("score", "-g", "starter", "-i", write("in.csv", text), "-o", tmp_path / f"o.{form}")
        first = (tmp_path / f"o.{form}").read_text("utf-8").splitlines()[1].split(gap)
        assert first[:5] == ["007", "B IH1 T", "0.50", "-", "'=1+1"]
    row = ["B IH1 T", 612, 0.123456789012345, datetime.datetime(2020, 1, 2), "007", True]
    book = write("in.xlsx", workbook(a=[["word", "rt", "z", "day", "id", "ok"], row]))
    for form in "xlsx", "json":
        run("score", "-g", "starter", "-i", book, "-o", tmp_path / f"o.{form}")
    assert [cell.value for cell in openpyxl.load_workbook(tmp_path / "o.xlsx").active[2][:6]] == row
    values = list(json.loads((tmp_path / "o.json").read_bytes())[0].values())
    assert values[:6] == [*row[:3], "2020-01-02", "007", True]


def test_a_read_only_output_is_kept(run, write):
    (path := write("o.tsv", "mine")).chmod(0o444)
    assert "read-only" in run("score", "-g", "starter", "blɪk", "-o", path, status=1).stderr
    assert path.read_text("utf-8") == "mine"


def test_export_replaces_only_its_own_files(tmp_path):
    grammar = "features: english\nconstraints: [{pattern: '[+nasal]', weight: %d}]"
    for weight in 1, 2:
        paths = maxent.export_ucla(maxent.parse_grammar(grammar % weight), tmp_path)
    paths[1].write_text("edited", "utf-8")
    with pytest.raises(maxent.InputError, match="would be lost"):
        maxent.export_ucla(maxent.parse_grammar(grammar % 3), tmp_path)
    assert [path.read_text("utf-8").split()[-1][0] for path in paths[:2]] == ["2", "e"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_a_terminated_run_leaves_no_part_of_a_file(tmp_path):
    script = (
        "import os, signal; from maxent.cli import main\n"
        "os.fsync = lambda _: signal.raise_signal(signal.SIGTERM); main()"
    )
    command = [sys.executable, "-c", script, "stress", "systems", "-o", tmp_path / "o.tsv"]
    assert subprocess.run(command).returncode == 128 + signal.SIGTERM
    assert not list(tmp_path.iterdir())


PIECES = [*'ab1,;\t\n\n" /[]~.#ʃ-', "word", "form", "Total", "ipa", "count", "B IH1", "0.5"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_words_or_our_own_error(text):
    try:
        found = parse_lexicon(text.encode(), "f")
    except maxent.MaxentError:
        return
    assert len(found.sounds) == len(found) == len(found.to_frame()) == len(found.frequencies())


def test_a_table_of_ucla_scores_holds_its_grammar(write):
    chart = write("c.txt", "\tsyllabic\np\t-\na\t+\n")
    head = "".join(f"word\tscore\t{c}\tannotation\n" for c in ("*[+syllabic]", "default", "2.5"))
    grammar = maxent.import_ucla(write("s.txt", head + "p a \t2.5\t1\t\n"), features=chart)
    assert grammar.score("a p a")["penalty"].item() == 5


def test_a_column_of_sounds_is_never_the_spelling_of_the_one_chosen():
    found = listed("word,stimulus\nB N IH1 K,bnick\n", words="stimulus")
    assert (found.words, found.spellings, found.plan.plain) == (["bnick"], None, None)


@pytest.mark.parametrize(
    "call",
    [
        lambda **options: maxent.score("blɪk", **options),
        lambda **options: maxent.fit("starter", ["B IH1 T"], **options),
        lambda **options: maxent.Scorer(**options),
        lambda **options: variation.fit_variable_rule(pd.DataFrame({"a": [0, 1]}), "a", **options),
    ],
)
def test_a_misspelt_keyword_is_not_taken_for_an_option(call):
    with pytest.raises(TypeError, match="'wehre'; did you mean 'where'"):
        call(wehre="list=1")


def test_published_dictionaries_are_read_as_downloaded(reference):
    paths = sorted((reference / "dictionaries").glob("*/*"))
    for path in paths:
        lexicon = maxent.load_lexicon(path)
        rows = len(path.read_text("utf-8").splitlines()) - lexicon.table.named
        read = len(set(lexicon.table.lines)) - maxent.inventory(lexicon).unread
        assert read >= 0.99 * rows and all(lexicon.spellings), path
    assert paths


@pytest.mark.parametrize(
    "template", ["{} '{}'", "{}  ‘{}’", "{} ({})", "12. {} '{}'", '(3a) {} "{}"', "/{}/ '{}'"]
)
def test_a_gloss_beside_its_word_is_not_part_of_it(template):
    words = ["pata", "k'ami", "ʃa'"]
    found = listed(lines(template, words, ["dog", "to run", "mother's brother"]))
    assert [word.strip("/") for word in found.words] == words


def test_an_unquoted_gloss_is_refused_and_spaced_syllables_are_not():
    glossed = ["jama dog", "pata house", "kilu water", "samo stone", "tika bird", "noka hand"]
    with pytest.raises(maxent.InputError, match="seem to end in an English gloss"):
        maxent.inventory(glossed)
    assert "w" in set(maxent.inventory(glossed, sounds=True).table.segment)
    syllables = ["ma pin", "ta man", "ki lan", "su tin", "po ban", "na ming"]
    assert "m" in set(maxent.inventory(syllables).table.segment)


def test_ejectives_and_optional_sounds_are_no_gloss():
    words = ["k ' a t '", "p a t a (n)", "t ' a k ' a p '"]
    assert list(listed("\n".join(words)).words) == words


def test_one_number_after_a_long_word_is_not_taken_for_its_last_tone():
    with pytest.raises(maxent.MaxentError, match="put a tab before a count"):
        listed("pata 12\nkami 3\nna 1\n")
    assert len(listed("pan 1\nkai 3\nm a 1\n")) == len(listed("pa 1 ta 2\nka 3 mi 4\nna 1")) == 3


def test_a_lexicon_that_cannot_be_read_is_told_why():
    with pytest.raises(maxent.MaxentError, match="'1', '2' could each hold the words"):
        parse_lexicon(b"dog\tpata\ncat\tkami\n" * 3, "f")
    with pytest.raises(maxent.MaxentError, match="In 'Pata': unknown segment 'P'"):
        maxent.induce(["Pata", "Tami"], features="ipa")
