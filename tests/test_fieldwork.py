"""Toolbox and LIFT dictionaries as tables."""

import pytest

from maxent import InputError
from maxent.reading.fieldwork import parse_lift, parse_toolbox

TOOLBOX = r"""\_sh v3.0  400  MDF 4.0
\_DateStampHasFourDigitYear

\lx tamu
\ps n
\ge stone
\ge large
  rock
\se tamuli
\ph tamuli
\ge pebble

\lx keli
\ph kɛli
\se
\ge dig
"""

LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<lift version="0.13">
<header><fields><field tag="x"><form lang="en"><text>no word</text></form></field></fields></header>
<entry id="1">
  <lexical-unit>
    <form lang="qaa-Zxxx-x-audio"><text>ngoro.wav</text></form>
    <form lang="qaa-fonipa"><text>ŋoro</text></form>
    <form lang="qaa"><text>n<span lang="qaa">go</span>ro</text></form>
  </lexical-unit>
  <trait name="morph-type" value="stem"/>
  <variant><form lang="qaa"><text>ngo</text></form><trait name="morph-type" value="root"/></variant>
  <sense><grammatical-info value="Verb"/><gloss lang="en"><text>sleep</text></gloss></sense>
  <sense><grammatical-info value="Verb"/><gloss lang="en"><text>rest &amp; lie</text></gloss>
    <gloss lang="pt"><text>deitar</text></gloss></sense>
</entry>
<entry id="2" dateDeleted="2020-01-01T00:00:00Z">
  <lexical-unit><form lang="qaa"><text>gone</text></form></lexical-unit>
</entry>
<entry id="3">
  <lexical-unit><form lang="qaa"><text>kel</text></form></lexical-unit>
  <citation><form lang="qaa"><text>keli\u0301</text></form></citation>
  <pronunciation><form lang="qaa-fonipa"><text>kɛli</text></form></pronunciation>
</entry>
</lift>
"""


def records(table):
    pairs = (zip(table.header, row, strict=True) for row in table.rows())
    cells = [{name: cell for name, cell in row if cell} for row in pairs]
    return dict(zip(table.lines, cells, strict=True))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_toolbox_has_a_row_for_each_entry_and_subentry(end):
    assert records(parse_toolbox(TOOLBOX.replace("\n", end), "a.db")) == {
        4: {"lx": "tamu", "ps": "n", "ge": "stone; large rock"},
        9: {"lx": "tamuli", "se": "tamuli", "ph": "tamuli", "ge": "pebble"},
        13: {"lx": "keli", "ph": "kɛli", "ge": "dig"},
    }


def test_without_lx_the_first_marker_begins_each_record():
    table = parse_toolbox("\\w pa\n\\g one\n\\w ti\n", "a.db")
    assert records(table) == {1: {"w": "pa", "g": "one"}, 3: {"w": "ti"}}


def test_a_toolbox_file_with_no_records_is_refused():
    with pytest.raises(InputError, match=r"a\.db: the dictionary has no entries"):
        parse_toolbox("\\_sh v3.0  400  MDF 4.0\n", "a.db")


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
def test_lift_has_a_row_for_each_entry_that_is_not_deleted(encoding):
    assert records(parse_lift(LIFT.replace("UTF-8", encoding).encode(encoding), "a.lift")) == {
        4: {
            "lexeme": "ngoro",
            "lexeme_qaa-fonipa": "ŋoro",
            "pronunciation": "ŋoro",
            "morph_type": "stem",
            "part_of_speech": "Verb",
            "gloss": "sleep; rest & lie",
            "gloss_pt": "deitar",
        },
        19: {"lexeme": "kel", "citation": "kelí", "pronunciation": "kɛli"},
    }


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        (LIFT.replace("</citation>", ""), 23, "mismatched tag.*export the dictionary again"),
        (LIFT.replace("&amp;", "&and;"), 13, "undefined entity"),
        (LIFT.replace("UTF-8", "nonesuch"), 1, "damaged"),
        (LIFT.replace("<lift ", '<!DOCTYPE lift [<!ENTITY a "b">]><lift '), 2, "DOCTYPE"),
        ("\n<html/>", 2, "<html>, not LIFT"),
        ("", 1, "damaged"),
    ],
    ids=["tag", "entity", "encoding", "doctype", "other", "empty"],
)
def test_damaged_lift_is_refused_with_its_line(text, line, problem):
    with pytest.raises(InputError, match=problem) as caught:
        parse_lift(text.encode(), "a.lift")
    assert (caught.value.location.file, caught.value.location.line) == ("a.lift", line)
