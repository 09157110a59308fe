import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import maxent
from maxent.charts.classes import enumerate_classes, shortest_description

ROWS = [["", "voice", "nasal"], ["p", "-", "-"], ["ON", "+", "0"], ["ã", "+", "+"]]


def joined(rows, separator="\t"):
    return "\n".join(separator.join(row) for row in rows)


FORMS = {
    "tabs": joined(ROWS),
    "commas": joined(ROWS, ","),
    "semicolons": joined(ROWS, ";"),
    "segments across": joined(zip(*ROWS, strict=True), ","),
    "named corner": "segment" + joined(ROWS),
    "segments last": joined([[*row[1:], row[0] or "Segment"] for row in ROWS]),
    "remarks": joined([[*row, "as in x" if row[0] else "Examples"] for row in ROWS]),
    "no corner": joined(ROWS)[1:],
    "title": "Chart of 2027\n\n" + joined(ROWS),
    "unicode minus": joined(ROWS).replace("-", "−"),
    "empty cell": joined(ROWS).replace("0", ""),
    "trailing tabs and CR": joined(ROWS).replace("\n", "\t\r"),
    "guarded signs": joined(ROWS, ",").replace("+", "'+").replace("-", "'-"),
    "command line": "\twb\tvoice\tnasal\n<#\t+\t0\t0\n#>\t+\t0\t0\n"
    + joined([[row[0], "-", *row[1:]] for row in ROWS[1:]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_chart_reads_the_same_in_every_form(write, form):
    chart = maxent.load_features(write("chart.txt", FORMS[form]))
    assert chart == maxent.FeatureChart(("p", "ON", "ã"), ("voice", "nasal"), ("--", "+0", "++"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",voice\np,-\np,+", "c.csv:3: the segment 'p' is listed twice"),
        (",voice,voice\np,-,+", "c.csv:1: the feature 'voice' is listed twice"),
        (",voice\np,-\nb,1", "c.csv:3: 'b' has '1' for 'voice'; write \\+, - or 0"),
        (",voice,nasal\np,-,-\nb,+\nm,+,+", None),
        (",p,a,\nsyllabic,-,+,-\nvoice,-,+,-", "c.csv:1: the segment in column 4 has no name"),
        (",voice\np,-\n,+", "c.csv:3: the segment in this row has no name"),
        ("p a t a\nt a", "c.csv:1: this is not a feature chart"),
        (",voice\np,-\nfrom Hayes", "c.csv:3: the segment 'from Hayes' has ' ' in it"),
        (",voice\np,-\nend", "c.csv:3: 'end' has no values"),
        (",voice\np\x7f,-", "c.csv:2: the segment .* has '.x7f' in it; rename it"),
        (",ipa,voice\nP,p\x01,-", "c.csv:2: the IPA of 'P' has a control character"),
        ("", "this is not a feature chart"),
    ],
)
def test_a_bad_chart_gets_its_line(write, caplog, text, message):
    if message is None:
        assert maxent.load_features(write("c.csv", text)).rows[1] == "+0"
        assert "empty cells are read as 0 (b nasal)" in caplog.text
    else:
        with pytest.raises(maxent.InputError, match=message):
            maxent.load_features(write("c.csv", text))


def test_twin_segments_are_reported_not_refused(write, caplog):
    chart = maxent.load_features(write("c.csv", ",nasal\nŋ,+\nɴ,+\nk,-"))
    assert "ŋ = ɴ" in caplog.text
    assert chart.segments == ("ŋ", "ɴ", "k")


def test_the_english_chart_tells_all_cmudict_symbols_apart():
    chart = maxent.load_features("english")
    vowels = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW"
    consonants = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
    stressed = {vowel + digit for vowel in vowels.split() for digit in "012"}
    assert set(chart.segments) == stressed | set(consonants.split())
    assert all(shortest_description(chart, 1 << i) for i in range(len(chart.segments)))


@given(st.lists(st.text("+-0", min_size=4, max_size=4), min_size=1, max_size=7))
def test_classes_and_their_shortest_descriptions_equal_exhaustive_search(rows):
    chart = maxent.FeatureChart(tuple("abcdefg"[: len(rows)]), tuple("wxyz"), tuple(rows))
    shortest = {}
    for signs in itertools.product(".+-", repeat=4):
        fits = (all(s in (".", v) for s, v in zip(signs, row, strict=True)) for row in rows)
        members = sum(fit << index for index, fit in enumerate(fits))
        shortest[members] = min(shortest.get(members, 4), 4 - signs.count("."))
    shortest.pop(0, None)
    found = enumerate_classes(chart)
    assert {members: len(values) for members, values in found.items()} == shortest
    for members in range(1, 1 << len(rows)):
        assert shortest_description(chart, members) == found.get(members)


def test_classes_go_both_ways(run):
    assert run("classes", "[+nasal]").table().segments.item() == "M N NG"
    assert run("classes", "m", "n", "ŋ").table().description.item() == "[+nasal]"
    odd = run("classes", "P T G").table()
    assert not odd.natural.item()
    assert odd.note.item().startswith("not a natural class")
    assert odd.note.item().endswith("also has B D K")


def test_classes_know_a_grammars_names_and_tiers(run):
    table = run("classes", "-g", "starter", "--tier", "main", "Vowel & [+round, +high]").table()
    assert (table.description.item(), table.segments.item()) == ("[+high, +back]", "UH1 UW1")


def test_the_ipa_chart_is_cut_to_the_lexicon_and_travels_with_the_grammar():
    grammar = maxent.parse_grammar('features: ipa\nconstraints: ["[+spread] [] [+spread]"]')
    lexicon = maxent.Lexicon.from_words(["ˈpʰata", "t͡ʃãːˈka", "kʰ a ɡ ˈa", "man˥˩", "ta˥˩"])
    fitted = maxent.parse_grammar(maxent.fit(grammar, lexicon).grammar.to_yaml())
    assert set(fitted.chart.segments) == {*"tkɡmna", "ˈa", "pʰ", "kʰ", "t͡ʃ", "ãː", "a˥˩"}
    assert fitted.violations(["ˈpʰakʰa", "ʧ ãː g ˈa", "nam˥˩"]).ravel().tolist() == [1, 0, 0]
    assert fitted.score(["za"])["unseen"].item() == "z"
