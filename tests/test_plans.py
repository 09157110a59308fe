"""A plan is made once, can be edited and given back, and is then followed a row at a time."""

import io
import pickle
import random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import maxent
from maxent.files.yaml_nodes import parse_yaml
from maxent.reading.corpus import Corpus
from maxent.reading.plan_files import read_plan
from maxent.reading.word_lists import parse_lexicon, parse_word_list
from maxent.variation.tableau_files import load_tableaux

ENGLISH = maxent.load_features("english")


def parses(source, **options):
    return [one.replace(" . ", " ") for one in maxent.score(source, **options).parse.dropna()]


def test_spelling_among_ipa_is_asked_about_and_the_answer_settles_it_alone():
    words = ["blɪk", "stɪn", "ʃɹʌk", "drum", "frog"]
    with pytest.raises(maxent.RowErrors) as caught:
        maxent.score(words)
    assert [one.location.file for one in caught.value.errors] == ["word 4", "word 5"]
    assert parses(words, spelled=True)[2:] == ["SH R AH1 K", "D R AH1 M", "F R AA1 G"]
    assert parses(words, sounds=True)[3:] == ["D R UW1 M", "F R OW1 G"]
    assert parses(["mit", "blick", "bnɪk"], sounds=True) == ["M IY1 T", "B L IH1 K", "B N IH1 K"]
    assert parses(["flo", "blɪk"])[0] == "F L OW1"  # Either answer would give this.


def test_a_list_that_is_plainly_ipa_is_asked_only_about_its_real_words():
    rimes = ["ib", "uf", "ig", "ub", "iv", "uz", "ɪb", "ʊf", "ɛg", "æv", "iʃ", "uθ", "ʌz", "iŋ"]
    words = [onset + rime for onset in ("sn", "dw") for rime in rimes]
    words = [word for word in words if word not in ("snub", "snib")]
    assert parses(words)[0] == "S N UW1 F"
    with pytest.raises(maxent.RowErrors, match="'snub' could be either"):
        maxent.score([*words, "snub"])


@pytest.mark.parametrize(
    ("word", "meant"), [("shɪp", "ʃ"), ("sɪng", "ŋ"), ("fɪthɪk", "θ"), ("chɪp", "tʃ")]
)
def test_two_letters_for_one_sound_are_asked_about(word, meant):
    for options in {}, {"sounds": True}:
        with pytest.raises(maxent.RowErrors, match=f"write {meant}"):
            maxent.score([word, "ʃɪp"], **options)
    assert parses("s h ɪ p") == parses("shɪp", alphabet="ipa") == ["S HH IH1 P"]


@pytest.mark.parametrize("words", [["SIp", "bUp", "fit"], ["k{t", "Sip", "b@Ud", "dOg"]])
def test_another_alphabet_is_not_taken_for_spelling(words):
    with pytest.raises(maxent.InputError, match="alphabet"):
        maxent.score(words)
    assert len(parses(words, alphabet="x-sampa")) == len(words)


@pytest.mark.parametrize(
    ("alphabet", "word"),
    [("x-sampa", '"TIN'), ("disc", "'TIN"), ("klattese", "TIG"), ("arpabet", "TH IH1 NG")],
)
def test_each_alphabet_goes_in_and_out(run, alphabet, word):
    table = run("score", word, "--alphabet", alphabet, "--write-as", alphabet).table()
    assert table.parse[0] == "TH IH1 NG"
    assert parses(table[alphabet][0], alphabet=alphabet) == ["TH IH1 NG"]


def test_arpabet_is_read_by_an_ipa_chart():
    found = maxent.inventory(["SH IH1 P"], features="ipa", alphabet="arpabet")
    assert {"ʃ", "ɪ", "p"} < set(found.table.segment)


def test_the_alphabet_is_the_lexicons_too_only_if_that_is_in_a_code(write):
    for lexicon in "SIp\nSIn\nTIn\n", "ʃɪp\nʃɪn\nθɪn\n":
        given = {"lexicon": write("l.txt", lexicon), "models": "neighbors", "grammar": "english"}
        assert maxent.score("SIt", alphabet="x-sampa", **given).neighbors[0] == 2


@pytest.mark.parametrize(
    ("text", "answer", "first"),
    [
        ("Word,Nonword\ntable,tabler\nwindow,mindow\n", "Nonword", "tabler"),
        ("prime,target\ntable,chair\nwindow,glass\n", "target", "chair"),
        ("table\ttabler\nwindow\tmindow\ngarden\tgarben\n", 2, "tabler"),
        ("Reiz,Bedingung\nblick,gut\nbnick,schlecht\n", "Reiz", "blick"),
        ("REIZ\nblick\nbnick\n", "REIZ", "blick"),
        ("reiz,art\nblick,a\nbnick,b\nstrin,a\nlbick,b\n", "reiz", "blick"),
    ],
)
def test_a_column_or_header_in_doubt_is_asked_about(text, answer, first):
    with pytest.raises(maxent.InputError, match="words="):
        parse_word_list(text.encode(), "f")
    assert parse_word_list(text.encode(), "f", words=answer).words[0] == first


LIFT = """<?xml version="1.0"?>
<lift version="0.13"><entry><lexical-unit><form lang="x"><text>shama</text></form></lexical-unit>
<pronunciation><form lang="x-fonipa"><text>ʃama</text></form></pronunciation></entry></lift>"""


@pytest.mark.parametrize(
    ("text", "segments", "spelling", "frequency"),
    [
        (
            "Indx\tWord\tUnTrn\tStTrn\tSFreq\n1\tgough\tG.AA.F\tG.AA1.F\t0.5\n",
            "G AA F",
            "gough",
            0.5,
        ),
        ("ortho\tphon\tlemme\tfreqfilms2\nchabin\tSab5\tchabin\t2\n", "ʃ a b ɛ̃", "chabin", 2),
        ("1_ortho\t2_phon\t3_lemme\t9_freqfilms2\nchat\tSa\tchat\t2,5\n", "ʃ a", "chat", 2.5),
        ("Word\\Cob\\PhonDISC\nshum\\3\\SVm\n", "ʃ ʌ m", "shum", 3),
        ("7\\shum\\3\\9\\1\\P\\'SVm\\[CVC]\\[SVm]\n", "ʃ ʌ m", "shum", 3),
        ("Word,Freq. count,,Word,Freq. count\nba,12,,mi,3\n", "b a m i", None, 12),
        ("tami\tta-mi\t8\ntami\tta-mi\t1\n", "t a m i", None, 8),
        ("\\_sh v3.0\n\n\\lx shama\n\\ph ʃama\n\\ge stone\n", "ʃ a m", "shama", 1),
        (LIFT, "ʃ a m", "shama", 1),
    ],
)
def test_a_known_source_loads_with_no_options(text, segments, spelling, frequency):
    lexicon = parse_lexicon(text.encode(), "f")
    table = maxent.inventory(lexicon).table
    assert set(table.segment[table.kind.isin(["vowel", "consonant"])]) == set(segments.split())
    assert (lexicon.spellings or [None])[0] == spelling
    assert (lexicon.frequencies()[0], lexicon.counts) == (frequency, None)


def test_a_pickle_is_never_opened():
    with pytest.raises(maxent.InputError, match="export it"):
        parse_lexicon(pickle.dumps(["pa"]), "a.corpus")


def test_the_nasal_mark_of_cldf_parts_no_variants():
    for head in "ID,Language_ID,Form,Segments\n1,x,tã,", "spelling,tokens\ntã,":
        assert list(parse_lexicon(f"{head}t ã ∼ ⁵⁵\n".encode(), "f").sounds) == ["t ã ⁵⁵"]


@pytest.mark.parametrize(
    "foot",
    [
        "Total,1800,checked",
        "Mean,600,\nSD,100,\nMin,500,\nMax,700,",
        "min,500,\nmax,700,",
        ",,Taken out",
    ],
)
def test_a_row_with_no_word_comes_back_with_its_reason(run, write, foot):
    text = f"Word,RT,Notes\nblick,500,\nbnick,600,\nstrin,700,\n{foot}\n"
    table = run("score", "-i", write("a.csv", text)).table()
    hers = pd.read_csv(io.StringIO(text))
    pd.testing.assert_frame_equal(table[hers.columns], hers)
    assert table.penalty.notna().tolist() == table.left_out.isna().tolist() == list(table.index < 3)


def test_her_headings_cells_and_types_come_back(run, write, tmp_path):
    text = ",Word,ipa,p,x,x,parse\n1,ship,ʃɪp,1e-04,007,0.50,a\n2,thin,θɪn,0.5,8,2,b\n"
    path = write("a.csv", text)
    run("score", "-i", path, "-o", tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert [line.rsplit(",", 3)[0] for line in lines] == text.splitlines()
    assert lines[0].endswith("penalty,log_prob,parse_2")
    assert maxent.score(path)["p"].dtype == float
    frame = pd.DataFrame(
        {"Item": ["ʃɪp", "θɪn"], "n": pd.array([1, None], "Int64")}
        | {"set": pd.Categorical(["a", "b"]), "day": pd.to_datetime(["2020-01-02"] * 2, utc=True)},
        index=[9, 9],
    )
    pd.testing.assert_frame_equal(maxent.score(frame)[frame.columns], frame)


@pytest.mark.parametrize("odd", ["pusi,ˈpusi", "i,i"])
def test_one_odd_entry_changes_no_other_words_neighbours(write, odd):
    path = write("l.csv", f"word,ipa\nmoka,mɑkɑ\nnoka,nɑkɑ\n{odd}\nchali,tʃɑli\nrola,ɹɑlɑ\n")
    assert maxent.score(path, lexicon=path, models="neighbors").neighbors[0] == 1


def test_a_spelled_word_is_looked_up_in_her_lexicon(write):
    lexicon = write("l.csv", "spelling,transcription\nmoka,m ɑ k ɑ\nnoka,n ɑ k ɑ\npusi,p ʊ s ɪ\n")
    assert parses(["moka"], lexicon=lexicon, models="neighbors")[0].startswith("M AA1 K AA")


def test_letters_do_not_stop_a_spelled_lexicon(write):
    lexicon = write("s.csv", "Word,FREQcount\nthe,9\nblock,3\nC,4\nslick,1\nX,3\nclick,2\n")
    assert maxent.score("blick", lexicon=lexicon, models="neighbors").neighbors[0] == 3


@pytest.mark.parametrize(
    ("word", "tones", "joined"),
    [
        ("ka.mi", "H L", "kaH.miL"),
        ("kami", "HL", "kaHmiL"),
        ("m ai n", "35", "m ai35 n"),
        ("kan", "HL", "kaHLn"),
        ("tãːmi", "3-1", "tãː3mi1"),
        ("kami", "", "kami"),
    ],
)
def test_a_column_of_tones_is_joined_to_the_words(word, tones, joined):
    lexicon = parse_lexicon(f"word,tone\n{word},{tones}\n".encode(), "f", tones="tone")
    assert (list(lexicon.sounds), list(lexicon.words)) == ([joined], [word])


def test_tones_that_do_not_fit_name_their_line(write):
    with pytest.raises(maxent.RowErrors, match=r"l.csv:3: the tones 'H L H' do not fit"):
        maxent.induce(write("l.csv", "word,tone\nkami,H L\nkata,H L H\n"), tones="tone")


@pytest.mark.parametrize(
    ("where", "words"),
    [("f>2", "ka"), ("f >= 2", "ta ka"), (["f>1.5", "f<10"], "ta"), ("f<=1.5", "pa")],
)
def test_where_compares_numbers(where, words):
    text = "word;f\npa;1,5\nta;2\nka;10\nma;NA\n"
    assert list(parse_word_list(text.encode(), "f", where=where).words) == words.split()


def test_a_printed_plan_can_be_edited_and_given_back(run, write, tmp_path):
    path = write("a.csv", "A title\nItem,RT\nblɪk,5\nθɹɪn,4\nfrog,3\nTotal,12\n")
    run("plan", path, "-o", plan := tmp_path / "plan.yaml")
    assert "could be either" in run("score", "-i", path, "--plan", plan, status=1).stderr
    text = plan.read_text("utf-8").replace("plain: ask", "plain: spelling")
    plan.write_text(text, "utf-8")
    assert (
        run("score", "-i", path, "--plan", plan).stdout
        == run("score", "-i", path, "--spelled").stdout
    )
    assert "words: Item              # you" in run("plan", path, "--plan", plan).stdout
    assert "overwrite an input" in run("plan", path, "--plan", plan, "-o", plan, status=1).stderr
    plan.write_text(text.replace("header: true", "header: maybe"), "utf-8")
    assert "plan.yaml:4" in run("score", "-i", path, "--plan", plan, status=1).stderr


@pytest.fixture
def spanish(tmp_path):
    chance, onsets = random.Random(0), {"p": "p", "ll": "ʎ", "m": "m", "t": "t", "l": "l", "j": "x"}
    words = {(*chance.choices([*onsets], k=2), *chance.choices("aeo", k=2)) for _ in range(80)}
    rows = [f"{a}{c}{b}{d}\t{onsets[a]} {c} {onsets[b]} {d}\n" for a, b, c, d in sorted(words)]
    (tmp_path / "data").mkdir()
    (tmp_path / "out").mkdir()
    (path := tmp_path / "data" / "words.tsv").write_text("".join(rows), "utf-8")
    grammar = maxent.parse_grammar("features: ipa\nconstraints: ['[+nasal]']")
    maxent.fit(grammar, path, recode={"x": "h"}).grammar.save(tmp_path / "out" / "g.yaml")
    return tmp_path / "out" / "g.yaml", path


def test_a_grammar_finds_its_lexicon_by_its_path_and_reads_it_by_its_plan(spanish, tmp_path):
    grammar, lexicon = spanish
    before = maxent.score("h a p a", grammar=grammar, models="bigram")
    lines = lexicon.read_text("utf-8").splitlines()
    lexicon.write_text("\n".join(lines[::-1]).replace("\t", ","), "utf-8")
    maxent.load_grammar(grammar).save(moved := tmp_path / "moved.yaml")
    for path in grammar, moved:
        assert maxent.score("h a p a", grammar=path, models="bigram").equals(before)


def test_another_languages_spelling_is_not_taken_for_ipa(spanish):
    grammar, lexicon = spanish
    assert parses("patapa", grammar=grammar) == ["p a t a p a"]
    with pytest.raises(maxent.InputError, match="could be either"):
        maxent.score("llamata", grammar=grammar)
    assert parses(["llamata", "ʎapa"], grammar=grammar, spelled=True) == ["ʎ a m a t a", "ʎ a p a"]
    lexicon.unlink()
    with pytest.raises(maxent.InputError, match="could be either"):
        maxent.score("llamata", grammar=grammar)


WORDS = [
    "blɪk",
    "frog",
    "mit",
    "blick",
    "B N IH1 K",
    "shɪp",
    "/ʃɪp/, /θɪn/",
    "",
    "Total",
    "NG",
    "SIp",
]
WORDS += ["ˈhelp", "deɪ", "bɛd", "s.t.ɪ.n", "xa", "1. dɹɪn"]
ROWS = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from("ab")), min_size=1, max_size=9)


def readings(rows, plan):
    """Give each row's words as segments, or None for each that cannot be read."""
    text = "word\tset\n" + "".join(f"{word}\t{label}\n" for word, label in rows) + "P AA1\tlast\n"
    listed = parse_word_list(text.encode(), "f", plan=plan)
    corpus = Corpus.attempt(listed, ENGLISH)
    read = dict(zip(corpus.rows.tolist(), corpus.spell(), strict=True))
    lines = listed.table.lines
    return [
        [read.get(at) for at in range(len(lines)) if lines[at] == row + 2]
        for row in range(len(rows))
    ]


@settings(max_examples=60)
@given(ROWS, ROWS, st.randoms())
def test_under_a_plan_no_row_depends_on_another_and_order_changes_no_plan(seen, rows, chance):
    def plan_of(some):
        text = "word\tset\n" + "".join(f"{word}\t{label}\n" for word, label in some)
        return maxent.detect_plan(parse_word_list(f"{text}P AA1\tlast\n".encode(), "f"))

    plan = plan_of(seen)
    assert read_plan(parse_yaml(maxent.plan_text(plan), "plan")) == plan
    assert plan_of(chance.sample(seen, len(seen))) == plan
    assert readings(seen, plan) == readings(seen, None)
    assert readings(rows, plan) == [readings([row], plan)[0] for row in rows]


def kept(text, **options):
    return list(parse_word_list(text.replace(" ", "\n").encode(), "x.csv", **options).words)


@pytest.mark.parametrize(
    "text",
    [
        "word,length cat,3 dog,3 min,3 max,3",
        "word,list house,1 table,1 chair,2 count,2 range,2",
        "word,count pata,1 kumi,1 suma,1 min,1 sem,1",
        "word,rt blick,500 shump,600 frop,410 London,520",
        "word,prime_type blick,related bnick,unrelated shump,related",
        "word,neighbour cat,cap house,mouse table,cable",
        "word,x mot,high blick,low",
    ],
)
def test_ordinary_rows_under_a_header_are_all_read(text):
    assert kept(text) == [row.split(",")[0] for row in text.split()[1:]]


@pytest.mark.parametrize(
    "text",
    [
        "Mot Blick Shump",
        "mot,high blick,low shump,high",
        "blick,good bnick,bad lbick,bad zbick,bad rbick,bad",
    ],
)
def test_an_ordinary_first_row_is_no_header(text):
    assert kept(text) == [row.split(",")[0] for row in text.split()]


@pytest.mark.parametrize(
    "text",
    [
        "word,rt blick,500 Mean,500 shump,600 frop,400 Mean,500",
        "word,rt blick,500 shump,600 frop,400 Mittel,500",
        "word,rt blick,500 shump,600 frop,410 Media,503.3 Desviación,95",
        "word,rt BLICK,500 SHUMP,600 FROP,400 MEAN,500",
        "word,rt BLICK,501 SHUMP,600 FROP,433 MIN,433 MAX,600",
    ],
)
def test_summaries_are_left_out_in_any_case_and_language(text):
    assert [word.lower() for word in kept(text)] == ["blick", "shump", "frop"]


@pytest.mark.parametrize("heading", ["match", "novel"])
def test_nonwords_beside_their_words_are_asked_about_under_any_heading(heading):
    with pytest.raises(maxent.InputError, match="could each hold the words"):
        kept(f"word,{heading} table,toble chair,chail house,hoose")


@pytest.mark.parametrize("separator", "\\|")
def test_a_rare_separator_is_known_beside_numbers(separator):
    assert kept("pata,3 kumi,2 sina,1".replace(",", separator)) == ["pata", "kumi", "sina"]


@pytest.mark.parametrize(
    ("text", "scored"),
    [
        ("word,rt,word,rt\nblick,1,shump,2\nfrop,3,,4\n", 3),
        ('word,ipa\nblick,"/blɪk/, /blʕk/"\n', 1),
    ],
)
def test_a_reason_stands_only_beside_the_word_that_was_left_out(text, scored):
    table = maxent.score(parse_word_list(text.encode(), "x.csv"), skip_unknown=True)
    assert table.penalty.notna().tolist() == [True] * scored + [False]
    assert table.left_out.isna().tolist() == [True] * scored + [False]


def test_letters_do_not_stop_a_short_or_upper_case_list():
    for words in ["HOUSE", "CHAIR", "C", "X"], ["house", "chair", "C", "X", "A"]:
        assert parses(words) == parses(words, spelled=True)


def test_another_alphabet_is_asked_about_where_it_happens_to_spell_words():
    with pytest.raises(maxent.InputError, match="alphabet"):
        maxent.score(["SIp", "TIn", "sIN"])
    assert parses(["hOuSe", "tAbLe"])[0] == "HH AW1 S"


def test_two_letters_for_one_sound_are_asked_about_beside_spellings():
    with pytest.raises(maxent.RowErrors, match="write ʃ"):
        maxent.score(parse_word_list("word,transcription\nship,shɪp\n".encode(), "x.csv"))


def test_a_recoding_does_not_change_which_words_are_spelling():
    assert parses(["blɪk", "θɪn"], recode={"ɪ": "i"}) == ["B L IY1 K", "TH IY1 N"]
    plan = maxent.Plan(exceptions={"chop": "spelling"}, recode={"o": "ɑ"})
    assert parses(["blɪk", "chop"], plan=plan)[1] == "CH AA1 P"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("titles: 9", "leave no row"),
        ("spelling: word", "both the words and their spelling"),
        ('digraphs: [""]', "this is empty"),
        ('recode: {"": a}', "this is empty"),
    ],
)
def test_a_plan_that_cannot_be_followed_is_refused(text, problem):
    with pytest.raises(maxent.MaxentError, match=problem):
        kept("word,rt blick,1", plan=read_plan(parse_yaml(text, "plan.yaml")))


def test_a_plan_made_in_python_is_checked():
    with pytest.raises(maxent.InputError, match="spelling"):
        maxent.score(["blɪk", "frog"], plan=maxent.Plan(plain="spelled"))
    plan = maxent.Plan(words=1, where="rt>1", leave_out={"frop | 3": ""})
    assert kept("word,rt blick,1 shump,2 frop,3", plan=plan) == ["shump"]


def test_an_empty_frame_has_no_scores():
    assert maxent.score(pd.DataFrame()).empty


def test_a_column_of_a_later_block_can_be_chosen():
    assert kept("word,rt,word,rt blick,1,shump,2", words=3) == ["shump"]


def test_a_lexicon_has_spellings_under_any_heading():
    text = "Englisch,Wort,IPA\ngirl,chica,tʃika\nyear,año,aɲo\nduck,pato,pato\nhand,mano,mano\n"
    assert parse_lexicon(text.encode(), "x.csv").plan.spelling == "Wort"


def test_two_letters_that_make_an_english_word_as_two_sounds_are_read():
    assert parses(["ˈmɪshæp", "ɪngeɪdʒ", "blɪk"])[:2] == ["M IH1 S HH AE2 P", "IH0 N G EY1 JH"]
    with pytest.raises(maxent.RowErrors) as caught:
        maxent.score(["ˈmɪshæp", "ˈfɪshɪŋ", "sɪngɚ", "ɪngeɪdʒ"])
    assert [one.location.file for one in caught.value.errors] == ["word 2", "word 3"]


ROWS = "pata,3\nkatu,5\ntiki,2\n"


@pytest.mark.parametrize("top", ["Details,Values", "Lexicon\nDetails,Values", "a,b\nc,d"])
def test_the_upper_row_of_a_header_is_a_title(top):
    lexicon = parse_lexicon(f"{top}\nword,count\n{ROWS}".encode(), "l.csv")
    assert (list(lexicon.words), lexicon.counts.tolist()) == (["pata", "katu", "tiki"], [3, 5, 2])


@pytest.mark.parametrize(
    "text",
    [
        f"Stimulus,Measures\nword,frequency\n{ROWS}",
        f"word,frequency\nWort,Anzahl\n{ROWS}",
        "Item,Notes\nword,gloss\npata,foot\nkatu,street\n",
    ],
)
def test_a_second_row_of_headings_is_asked_about(text):
    with pytest.raises(maxent.InputError, match=r"l.csv:2: .*second row of headings"):
        parse_lexicon(text.encode(), "l.csv")
    plan = maxent.Plan(titles=1, header=True, words="1")
    assert parse_lexicon(text.encode(), "l.csv", plan=plan).words[0] == "pata"


@pytest.mark.parametrize(
    "text", [f"word,rt\nblick,timeout\n{ROWS}", "item,type\nstring,word\nblick,nonword\ncat,word\n"]
)
def test_an_odd_first_row_is_still_a_word(text):
    assert len(parse_word_list(text.encode(), "l.csv")) == text.count("\n") - 1


@pytest.mark.parametrize("text", ["from\nʔ\n", "ʔ\nh\n", "from,note\nʔ,rare\n", "x,from\na,ʔ\n"])
def test_a_recoding_with_no_replacements_is_refused(write, text):
    with pytest.raises(maxent.InputError, match="no column has the replacements"):
        maxent.score("bɪʔt", recode=write("r.csv", text))
    assert parses("bɪʔt", recode=write("r.csv", "from,to\nʔ,\n")) == ["B IH1 T"]


@pytest.mark.parametrize("choice", [{"leave_out": {"bnɪk": "odd"}}, {"where": ("word=blɪk",)}])
def test_a_plan_that_chooses_rows_is_refused_for_bare_words(choice):
    words, plan = ["blɪk", "bnɪk"], maxent.Plan(**choice)
    for source in words, pd.Series(words), maxent.WordList.of(words):
        with pytest.raises(maxent.InputError, match=f"plan's '{next(iter(choice))}'"):
            maxent.score(source, plan=plan)
    assert parses(pd.DataFrame({"word": words}), plan=plan) == ["B L IH1 K"]


def test_a_short_name_for_transcriptions_is_trusted_in_a_short_list():
    listed = parse_word_list(b"ortho,phon\nchat,Sa\neau,o\nhaut,o\n", "l.csv")
    assert (listed.plan.words, listed.plan.spelling) == ("phon", "ortho")


@pytest.mark.parametrize("options", [{"alphabet": "x-sampa"}, {"recode": {"S": "ʃ"}}])
def test_a_missing_word_is_refused_before_it_is_rewritten(options):
    with pytest.raises(maxent.InputError, match="words must be text, not nan"):
        maxent.score(["Sip", float("nan")], **options)


@pytest.mark.parametrize("word", ["pa~'ta", "pa_H'ta", "p@`'ta", "p@\\'ta", "pa+'ta"])
def test_an_apostrophe_after_a_marked_vowel_palatalises_nothing(word):
    assert "palatalises" in maxent.WordList.of([word], alphabet="x-sampa").problems[0].message


@pytest.mark.parametrize("syllabify", ["true", "false"])
def test_a_parse_keeps_the_breaks_that_it_needs_to_read_back(write, syllabify):
    text = f"""features: ipa
syllabify: {syllabify}
transcription: {{geminates: long, double_vowels: long, offglides: joined}}
constraints:
  - {{name: Long, pattern: "[+long]"}}
"""
    words = ["am+ma", "amːa", "ama", "ta.a", "ta+a", "taː", "ta+i̯a", "tai̯a", "ta+ma", "mat+ta"]
    lexicon = maxent.WordList.from_words(words)
    grammar = maxent.fit(maxent.load_grammar(write("g.yaml", text)), lexicon).grammar
    first = grammar.score(words)
    again = grammar.score(list(first.parse))
    assert "+" in first.parse[0] and list(again.parse) == list(first.parse)
    assert list(again.log_prob) == list(first.log_prob)


def test_tableaux_follow_the_layout_of_a_plan(write):
    path = write("t.csv", "Study,One,\nInput,Output,Frequency,A\nx,a,3,1\nx,b,1,0\n")
    assert list(load_tableaux(path, plan=maxent.Plan(titles=1)).candidates) == ["a", "b"]
    with pytest.raises(maxent.InputError, match="need a header"):
        load_tableaux(path, plan=maxent.Plan(header=False))
