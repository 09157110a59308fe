"""Codes and definitions, against the published lists and a slow reading of the rules."""

import hashlib
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maxent import stress
from maxent.errors import InputError, LimitError, MaxentError

# States of the minimal acceptor; words of up to 7 syllables; their list's SHA-256. These come
# from a separate implementation of the same definitions.
CHECK_VALUES = {
    "amele": (4, 254, "7131fa7c1c32"),
    "murik": (3, 35, "6dfbeba6fe26"),
    "serbo-croatian": (2, 247, "1482a04e0aa9"),
    "maori": (6, 3279, "22452ad9636c"),
    "kashmiri": (9, 3279, "71337fe84a21"),
    "khalkha": (6, 254, "69bf73bde8f5"),
    "komi": (3, 254, "36af623453e9"),
    "buriat": (7, 254, "0693ae0ba640"),
    "cheremis-eastern": (4, 506, "ad647a6f3920"),
    "nubian": (5, 254, "7615a4745e60"),
    "chuvash": (3, 254, "419d9d96c537"),
    "arabic-classical": (5, 3279, "9dd5e80d7237"),
    "golin": (4, 254, "4661eac45734"),
    "aguacatec": (3, 35, "5c5e36018856"),
    "cheremis-mountain": (8, 275, "f1ec32bdd245"),
    "cheremis-western": (8, 254, "e592eb322461"),
    "seneca": (11, 254, "77ca0bbb2821"),
    "sindhi": (8, 254, "0d2f0a784562"),
    "cheremis-meadow": (5, 3279, "99fed88de6f4"),
    "hindi-kelkar": (11, 3279, "413ee41487eb"),
    "klamath": (13, 3279, "773e6b750de2"),
    "mam": (9, 21844, "dd6d6a5d0cb0"),
}


@pytest.mark.parametrize("name", CHECK_VALUES)
def test_states_words_and_digest_match_the_check_values(run, name):
    text = run("stress", "words", name, "--max-length", 7, "--plain").stdout
    states = stress.load_acceptor(name).machines[0].states
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    assert (len(states), text.count("\n"), digest) == CHECK_VALUES[name]


def test_word_lists_equal_the_reference_files(run, reference, tmp_path):
    files = sorted((reference / "stress").glob("*.txt"))
    assert [file.stem for file in files] == sorted(CHECK_VALUES)
    for file in files:
        run("stress", "words", file.stem, "--plain", "-o", tmp_path / "words.txt")
        assert (tmp_path / "words.txt").read_bytes() == file.read_bytes()


def test_systems_are_listed_in_the_published_order(run):
    table = run("stress", "systems").table()
    assert list(table.system) == list(CHECK_VALUES)
    assert table.code[7] == "23..891/9R"


POSITIONS = {
    "1": lambda n: [1],
    "23": lambda n: [2, 3],
    "321": lambda n: [3, 2, 1],
    "58": lambda n: [5, n - 1],
    "12..89": lambda n: range(1, n + 1),
    "12..78": lambda n: range(1, n),
    "23..89": lambda n: range(2, n + 1),
    "3..7": lambda n: range(3, n - 1),
    "23..891": lambda n: [*range(2, n + 1), 1],
    "98..21": lambda n: range(n, 0, -1),
    "187..32": lambda n: [1, *range(n - 1, 1, -1)],
}


def slow_word(weights, terms, default, edge):
    n = len(weights)
    counted = weights if edge == "L" else weights[::-1]
    choices = [
        position
        for index, term in enumerate(terms)
        for position in POSITIONS[term](n)
        if 1 <= position <= n and counted[position - 1] >= len(terms) - index
    ]
    if default:
        choices.append(min(default, n) if default <= 5 else max(n + default - 9, 1))
    syllables = [f"{'LHSX'[w]}{int([i] == choices[:1])}" for i, w in enumerate(counted, start=1)]
    return " ".join(syllables if edge == "L" else syllables[::-1])


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(list(POSITIONS)), max_size=3), st.integers(0, 9), st.sampled_from("LR")
)
def test_any_code_gives_the_words_of_a_slow_reading(terms, default, edge):
    longest = [12, 9, 6, 5][len(terms)]
    expected = [
        slow_word(weights, terms, default, edge)
        for n in range(1, longest + 1)
        for weights in product(range(len(terms) + 1), repeat=n)
    ]
    acceptor = stress.load_acceptor("/".join([*terms, f"{default}{edge}"]))
    assert acceptor.words(longest) == sorted(expected, key=lambda word: (len(word), word))


@given(st.text("0123789./@swLR ", max_size=9))
def test_any_text_is_a_code_or_gets_a_message(text):
    try:
        assert stress.load_system("1" + text).code.weights in range(1, 5)
    except MaxentError as error:
        assert error.message


@pytest.mark.parametrize(
    ("code", "message", "start"),
    [
        ("12..89/1", "ends in L or R", 8),
        ("1/12..3/1L", "joins one of 1 to 5", 2),
        ("12..89/12L", "one position", 7),
        ("1/1/1/1/1L", "at most 4 terms", 0),
        ("1//1L", "lists positions", 2),
    ],
)
def test_a_bad_code_is_underlined(code, message, start):
    with pytest.raises(InputError, match=message) as caught:
        stress.load_system(code)
    assert caught.value.excerpt.start == start


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("language: x", "needs a code", 1),
        ("format: 2\nnew_key: 1", "reads format 1", 1),
        ("code: 1L\nheavys: any", "did you mean 'heavies'", 2),
        ("code: 1L\nheavies: at least one", "no term for heavy", 1),
        ("note: x\ncode: 23..89@s@w2/0R", "secondary stress", 2),
        ("code: 1L\nsecondary:\n- {every: 2}", "which syllables", 3),
        ("code: 1L\nsecondary:\n- {at: 2}", "and an edge", 3),
        ("code: 1L\nsecondary:\n- {weight: H}", "the code's weights", 3),
        ("L1\nH1", "learn an acceptor from it", 1),
    ],
)
def test_a_bad_definition_names_its_line(write, text, message, line):
    with pytest.raises(InputError, match=message) as caught:
        stress.load_acceptor(write("mine.yaml", text))
    assert caught.value.location.line == line


def test_secondary_stress_can_alternate_from_the_right(write):
    path = write("trochees.yaml", "code: 2R\nsecondary: [{at: 2R, every: 2}]")
    assert stress.load_acceptor(path).words(7, min_length=6) == [
        "L2 L0 L2 L0 L1 L0",
        "L0 L2 L0 L2 L0 L1 L0",
    ]


def test_a_misspelt_name_gets_the_near_one(run):
    assert "did you mean 'kashmiri'" in run("stress", "words", "kasmiri", status=1).stderr


def test_too_many_words_are_refused():
    with pytest.raises(LimitError, match="by length 11"):
        stress.load_acceptor("mam").words(30)
