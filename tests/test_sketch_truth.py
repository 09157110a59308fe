"""A sketch says what is so: its sentences are read back as English, and checked word by word."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import maxent
from maxent.learning.induction.statements.adding import _written
from maxent.learning.induction.statements.candidates import Clause
from maxent.learning.induction.statements.search import StatementSearch
from maxent.learning.induction.statements.shapes import ON_GIVEN_TIERS, SHAPES
from maxent.learning.induction.statements.wording import Statement
from maxent.learning.preparation import prepare, with_boundaries

CONSONANTS, VOWELS = "ptkbdsʃmnl", "ieyuoɑ"
GIVEN = {"mine": "ptbsn", "yours": "ieuo"}
WORDS = {
    **{"consonant": CONSONANTS, "vowel": VOWELS, "obstruent": "ptkbdsʃ", "sonorant": "mnl"},
    **{"stop": "ptkbd", "nasal": "mn", "labial": "pbm", "coronal": "tdsʃnl", "alveolar": "tdsnl"},
    **{"voiced": "bdmnl", "voiceless": "ptksʃ", "oral": "ptkbdsʃl", "fricative": "sʃ"},
    **{"continuant": "sʃl", "non-continuant": "ptkbdmn", "anterior": "tdsnl", "dorsal": "k"},
    **{"sibilant": "sʃ", "liquid": "l", "high": "iyu", "non-high": "eoɑ", "mid": "eo", "low": "ɑ"},
    **{"tense": "ieyuo", "non-back": "iey", "non-front": "uoɑ"},
    **{"front": "iey", "back": "uoɑ", "rounded": "yuo", "unrounded": "ieɑ", "non-low": "ieyuo"},
}
# The segments of each value of a feature.
VALUES = {
    "place": ["pbm", "tdsʃnl", "k"],
    "[voice]": ["bdmnl", "ptksʃ"],
    "[anterior]": ["tdsnl", "ʃ"],
    "[back]": ["uoɑ", "iey"],
    "[round]": ["yuo", "ieɑ"],
}


@cache
def classes(phrase):
    """Read ``a nasal, a voiced stop or /s l/`` as a list of sets."""
    found = []
    for part in re.split(", or |, | or ", phrase):
        whole, _, less = part.partition(" other than ")
        if "/" in whole:
            members = set(whole.split("/")[1].split())
        else:
            words = [one for one in whole.split() if one not in ("a", "an")]
            members = set.intersection(*(set(WORDS.get(w) or WORDS[w[:-1]]) for w in words))
        found.append(members - (classes(less)[0] if less else set()))
    return found


# Each sentence, and what a word must have to make it false. X and Y are its classes, C and V any
# consonant and vowel, and x a segment that is not X.
FORBIDS = {
    "words always begin with a consonant": "^V",
    "words always begin with a vowel": "^C",
    "words always end in a vowel": "C$",
    "words always end in a consonant": "V$",
    "words never have two vowels in a row": "VV",
    "words never have two consonants in a row": "CC",
    "words never begin with two consonants": "^CC",
    "words never end in two consonants": "CC$",
    "words never have three vowels in a row": "VVV",
    "words never have three consonants in a row": "CCC",
    "words always begin with a vowel or with X": "^(?!V|X)",
    "words always begin with a consonant or with X": "^(?!C|X)",
    "words always end in a vowel or in X": "(?<!V)(?<!X)$",
    "words always end in a consonant or in X": "(?<!C)(?<!X)$",
    "words never begin with X and then Y": "^XY",
    "words never end in X and then Y": "XY$",
    "words never begin with two identical X": r"^(X)\1",
    "words never end in two identical X": r"(X)\1$",
    "words never begin with X twice": "^XX",
    "words never end in X twice": "XX$",
    "words never begin with X": "^X",
    "words never end in X": "X$",
    "words never have X except at the start": "(?<!^)X",
    "words never have X except at the end": "X(?!$)",
    "words never have X except before a vowel": "X(?!V)",
    "words never have X except after a vowel": "(?<!V)X",
    "words never have X except just before Y": "X(?!Y)",
    "words never have X except just after Y": "(?<!Y)X",
    "words never have X except as their first vowel": "V.*X",
    "words never have X except as their last vowel": "X.*V",
    "words never have X before their last two vowels": "X.*V.*V",
    "words never have X just before Y": "XY",
    "words never have X anywhere before Y": "X.*Y",
    "words never have X before a vowel": "XV",
    "words never have X after a vowel": "VX",
    "words never have X alone between vowels": "VXV",
    "words never have X before a final consonant or before two consonants": "XC$|XCC",
    "words never have X before two consonants": "XCC",
    "words never have X before a final consonant": "XC$",
    "words never have X before a consonant": "XC",
    "words never have X after a consonant": "CX",
    "words never have X between consonants": "CXC",
    "words never have two identical X in a row": r"(X)\1",
    "words never have X twice in a row": "XX",
    "words never have two identical X on either side of a vowel": r"(X)V\1",
    "words never have X twice on either side of a vowel": "XVX",
    "words never have two different X on either side of a vowel": r"(X)V(?!\1)X",
    "words never have two different X, at any distance": r"(X).*(?!\1)X",
    "words never have two X, at any distance": "X.*X",
    "words never have X twice, at any distance": "X.*X",
    "words never have X, a vowel and Y in a row": "XVY",
    "a consonant with no vowel after it is always X": "(?=C)x(?!V)",
    "a lone consonant between vowels is always X": "V(?=C)xV",
    "a vowel before another is always X": "(?=V)xV",
    "a vowel after another is always X": "V(?=V)x",
    "a consonant before another is always X": "(?=C)xC",
    "a consonant after another is always X": "C(?=C)x",
    "a consonant between two others is always X": "C(?=C)xC",
    "an initial cluster never begins with X": "^XC",
    "an initial cluster always begins with X": "^(?=CC)x",
    "the second consonant of an initial cluster is never X": "^CX",
    "the second consonant of an initial cluster is always X": "^(?=CC).x",
    "a final cluster never ends in X": "CX$",
    "a final cluster always ends in X": "(?=CC$).x",
    "the last consonant but one of a final cluster is never X": "XC$",
    "the last consonant but one of a final cluster is always X": "(?=CC$)x",
    "a word with one vowel never ends in X": "^C*X$",
    "the first vowel of a word is never X": "^C*X",
    "the first vowel of a word is always X": "^C*(?=V)x",
    "the last vowel of a word is never X": "XC*$",
    "the last vowel of a word is always X": "(?=V)xC*$",
    "a vowel after the first is always X": "V.*(?=V)x",
    "a vowel before the last is always X": "(?=V)x.*V",
    "the last vowel but one is never X": "XC*VC*$",
    "the last vowel but one is always X": "(?=V)xC*VC*$",
    "after X, the next vowel is never Y": "XC*Y",
    "among segments of the tier T, the next after X is never Y": "XY",
    # Here a coda's consonants are followed by a dash.
    "a coda never has X": "X-",
    "an onset never has X": "X(?!-)",
    "a consonant in a coda is always X": "x-",
    # These name the pairs that have to agree in F.
    "where X comes just before Y, they always agree in F": "(X)(Y)",
    "Y always agrees in F with the vowel before it": "(V)C*(Y)",
    "among segments of the tier T, where Y is next after X, they always agree in F": "(X)(Y)",
    "the X of a word always agree in F, at any distance": None,
}


def is_forbidden(sentence, word, stratum):
    """Judge a word, with + between its morphemes, by the English alone."""
    sentence = sentence[0].lower() + sentence[1:-1]
    if found := re.fullmatch(r"in the stratum (\w+), (.*)", sentence):
        return stratum == found[1] and is_forbidden(found[2] + ".", word, stratum)
    if sentence.startswith(("within a morpheme, ", "morphemes ")):
        plain = sentence.removeprefix("within a morpheme, ").replace("morphemes", "words")
        return any(is_forbidden(plain + ".", one, stratum) for one in word.split("+"))
    if found := re.fullmatch("passing over /(.*?)/, (.*)", sentence):
        rest = "".join(one for one in word if one not in found[1])
        return is_forbidden(found[2] + ".", rest, stratum)
    return breaks(*understood(sentence), word.replace("+", ""))


@cache
def understood(sentence):
    for english, forbids in FORBIDS.items():
        if found := re.fullmatch(re.sub("[XYFT]", r"(?P<\g<0>>.+)", english), sentence):
            return english, forbids, found.groupdict()
    raise AssertionError(f"not understood: {sentence}")


def breaks(english, forbids, parts, word):
    if "coda" not in english and "onset" not in english:
        word = word.replace("-", "")
    if "T" in parts:
        word = "".join(one for one in word if one in GIVEN[parts["T"]])
    xs, ys = (classes(parts.get(one, "consonant")) for one in "XY")
    if "different" not in english:  # Two different labials or liquids are not one of each.
        xs = [set().union(*xs)]
    for x in xs:
        sets = {"X": x, "Y": set().union(*ys), "C": CONSONANTS, "V": VOWELS}
        sets["x"] = set(CONSONANTS + VOWELS) - x
        table = {ord(key): f"[{''.join(one) or '%'}]" for key, one in sets.items()}
        if "F" not in parts:
            if re.search(forbids.translate(table), word):
                return True
            continue
        if forbids is None:
            pairs = combinations([one for one in word if one in x], 2)
        else:
            pairs = re.findall(f"(?={forbids.translate(table)})", word)
        value = {one: at for at, some in enumerate(VALUES[parts["F"]]) for one in some}
        if any(a in value and b in value and value[a] != value[b] for a, b in pairs):
            return True
    return False


def lexicon_of(tmp, rows, header="ipa\tdialect"):
    path = tmp / "words.tsv"
    path.write_text("\n".join([header, *("\t".join(map(str, row)) for row in rows)]), "utf-8")
    return maxent.load_lexicon(path)


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "syllables"])
def everything(request, tmp_path_factory):
    """A search over words that break every statement, with morphemes, strata and given tiers."""
    rng, rows = np.random.default_rng(0), {}
    sounds = list(CONSONANTS + VOWELS + VOWELS[:3])
    while len(rows) < 300:
        parts = [rng.choice(sounds, rng.integers(1, 5)) for _ in range(rng.integers(1, 3))]
        word = " + ".join(" ".join(one) for one in parts)
        if set(word) & set(VOWELS):
            rows[word] = "AB"[len(rows) % 2]
    tiers = ", ".join(f'{name}: "{{{" ".join(one)}}}"' for name, one in GIVEN.items())
    text = f"features: ipa\nstrata: dialect\ntiers: {{{tiers}}}\ntranscription: {{merged: {{}}}}"
    start = replace(maxent.parse_grammar(text), syllabify=request.param)
    lexicon = lexicon_of(tmp_path_factory.mktemp("all"), rows.items())
    grammar, corpus = prepare(with_boundaries(start), lexicon)
    return grammar, corpus, StatementSearch(grammar, corpus, find_tiers=True)


def some_statements(search, candidates, rng):
    """Fill a site at random, with one clause and with as many as will join."""

    def any_of(fillers):
        known = [one for one in fillers.classes if is_known(one.phrase)]
        return known[rng.integers(len(known))]

    site = candidates.site
    features = [one for one in candidates.features if one[1:] or f"[{one[0]}]" in VALUES]
    feature = features[rng.integers(len(features))] if features else ()
    x, y = any_of(candidates.xs), any_of(candidates.ys) if "Y" in site.shape.slots else None
    is_one_class = site.shape.relation in ("same", "distinct")
    if site.any_distance and site.shape.relation == "agree":
        y = x
    clause = Clause(site, x, None if is_one_class else y, feature, 1.0, 1.0)
    if feature and not clause.cells.any():
        return
    statement = Statement((clause,), search.vocabulary)
    yield statement
    side = "y" if clause.y and rng.random() < 0.5 else "x"
    for _ in range(0 if site.shape.skeleton or site.shape.tier == "neutral" else 3):
        more = any_of(candidates.ys if side == "y" else candidates.xs)
        if joined := statement.joined(replace(clause, **{side: more})):
            statement = joined
            yield statement


def is_known(phrase):
    words = re.sub("/.*/|other than", "", phrase).split()
    return all(one in WORDS or one in ("a", "an") for one in words)


@pytest.mark.parametrize("shape", [*SHAPES, *ON_GIVEN_TIERS], ids=lambda one: one.slots)
def test_a_pattern_is_broken_by_just_the_words_that_its_sentence_forbids(everything, shape):
    grammar, corpus, search = everything
    sites = [one for one in search._sites if one.site.shape is shape]
    sites = [one for one in sites if not one.objective.is_familiar]
    if not sites:
        assert shape.slots in (["Xc C|#"] if grammar.syllabify else ["Xcoda", "Xonset"])
        return
    if grammar.syllabify and shape.slots not in ("Xcoda", "Xonset"):
        sites = sites[:1]
    rng, said = np.random.default_rng(0), []
    for candidates in sites[:: 1 + len(sites) // 12]:
        for _ in range(8 if shape.relation == "agree" else 1):
            said += some_statements(search, candidates, rng)
    if shape.only:
        site, vocabulary = sites[0].site, search.vocabulary
        two = sum(one.members for one in vocabulary.singles(site.x_kind)[:2])
        clause = Clause(site, vocabulary.all_but(site.x_kind, two), None, (), 1.0, 1.0)
        said.append(Statement((clause,), vocabulary))
        assert said[-1].others
    written = _written(grammar, said, grammar)
    found = written.violations(written.parse(corpus))[:, -len(said) :] > 0
    assert found.any()
    marks = np.where(corpus.alphabet.is_coda[corpus.words.symbols], "-", "")
    marked = iter(marks.tolist())
    texts = (corpus.source.words[row].replace(" ", "") for row in corpus.rows)
    words = ["".join(one if one == "+" else one + next(marked) for one in text) for text in texts]
    strata = [grammar.stratum_names[one] for one in corpus.strata]
    for statement, column in zip(said, found.T, strict=True):
        stratum = statement.site.stratum
        sentence = statement.sentence(
            0, None if stratum is None else grammar.stratum_names[stratum]
        )
        wrong = [
            word
            for word, own, is_broken in zip(words, strata, column, strict=True)
            if is_forbidden(sentence, word, own) != is_broken
        ]
        assert not wrong, (sentence, statement.pattern)


def stated(words, **options):
    return maxent.induce(words, **{"features": "ipa", "background": False} | options).grammar


def notes(grammar):
    return [one.note for one in grammar.entries]


def cv_words(rng, size, consonants="ptkmnsl", vowels="aiu", syllables=(2, 5)):
    words = set()
    while len(words) < size:
        length = rng.integers(*syllables)
        words.add(
            "".join(rng.choice(list(consonants)) + rng.choice(list(vowels)) for _ in range(length))
        )
    return sorted(words)


def test_o_over_e_is_that_of_the_tables_margins():
    rng, words = np.random.default_rng(1), []
    for stem in cv_words(rng, 1500, "mnlr", "aiueo"):
        first = rng.choice(list("ptkbdɡ"))
        same, other = ("ptk", "bdɡ") if first in "ptk" else ("bdɡ", "ptk")
        second = rng.choice(
            [one for one in (same if rng.random() < 0.9 else other) if one != first]
        )
        words.append(stem[:2] + first + second + stem[3:])
    words, table = sorted(set(words)), np.zeros((2, 2))
    for word in words:
        table[int(word[2] in "ptk"), int(word[3] in "ptk")] += 1
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    (entry,) = (one for one in stated(words).entries if one.name == "Agree(voice)")
    ratio = (table[0, 1] + table[1, 0]) / (expected[0, 1] + expected[1, 0])
    assert entry.facts["o_over_e"] == pytest.approx(ratio, abs=0.001)


@pytest.mark.parametrize("top", [3000, 10**9])
def test_token_counts_make_no_statement(tmp_path, top):
    rng = np.random.default_rng(2)
    words = rng.permutation(cv_words(rng, 600, vowels="aeiou")).tolist()
    rows = [(word, max(1, top // rank)) for rank, word in enumerate(words, 1)]
    counted = stated(lexicon_of(tmp_path, rows, "ipa\tcount"), counts="token")
    assert sorted(notes(counted)) == sorted(notes(stated(words)))


def test_inflected_forms_make_no_statement_of_their_roots_accidents():
    rng = np.random.default_rng(3)
    roots = cv_words(rng, 80, vowels="aeiou", syllables=(3, 4))
    endings = ["".join(one) for one in product("ptkmnsl", "aeiou")]
    forms = [root + ending for root in roots for ending in rng.permutation(endings)[:25]]
    assert {one.facts["topic"] for one in stated(forms).entries} == {"syllables"}


def test_each_stratum_has_its_own_statement(tmp_path):
    rng, rows = np.random.default_rng(4), []
    for name, finals in (("north", "ptksmn"), ("south", "ptkbdɡszmn")):
        stems = cv_words(rng, 700, "ptkbdɡszmn", syllables=(2, 4))
        rows += [(stem + rng.choice(list(finals)), name) for stem in stems]
    rows += [("bad", "tiny"), ("a", "tiny")]
    (note,) = (
        n for n in notes(stated(lexicon_of(tmp_path, rows), strata="dialect")) if "voic" in n
    )
    assert note.startswith("In the stratum north, words never end in a voiced obstruent.")
    assert float(re.search(r"([\d.]+) in south", note)[1]) == pytest.approx(1, abs=0.15)


def test_examples_are_distinct_words_with_their_sounds(tmp_path):
    words = cv_words(np.random.default_rng(5), 500)
    rows = [(word, " ".join(word)) for word in words]
    rows += [("K", "a k a"), ("ape", "a p i"), ("ape", "a p u"), ("ape", "a p i")]
    rows += [("oomla", "u m a l a"), ("eeny", "i n i")]
    grammar = stated(lexicon_of(tmp_path, rows, "spelling\tipa"))
    (onset,) = (one for one in grammar.entries if one.name == "Onset")
    examples = onset.facts["examples"].split(", ")
    assert sorted(one.split()[0] for one in examples) == ["ape", "eeny", "oomla"]
    assert {"eeny /ini/", "oomla /umala/"} < set(examples)


@pytest.mark.parametrize("together", [True, False])
def test_exceptions_are_likely_loans_only_if_they_share_their_words(together):
    rng = np.random.default_rng(6)
    words = rng.permutation(cv_words(rng, 1500, vowels="aeiou")).tolist()
    for at in range(30):
        words[at] = "s" + words[at]
        words[at if together else -at - 1] += "t"
    words[500:1000] = [one[1:] for one in words[500:1000]]
    marked = {e.name for e in stated(words).entries if "loans" in e.facts.get("examples", "")}
    assert marked == ({"*CC", "NoFinalCoda"} if together else set())


def test_chance_gives_a_statement_in_about_one_lexicon_of_twenty_at_most():
    sounds, found = list("ptkbdɡsʃmnlrieuoa"), 0
    for seed in range(30):
        rng = np.random.default_rng(seed)
        shares = rng.dirichlet(np.full(len(sounds), 3))
        words = [" ".join(rng.choice(sounds, rng.integers(4, 9), p=shares)) for _ in range(400)]
        grammar, corpus = prepare(maxent.parse_grammar("features: ipa"), maxent.WordList.of(words))
        found += StatementSearch(grammar, corpus, find_tiers=True).best() is not None
    assert found <= 2


def test_two_transcribers_letters_are_no_harmony_unless_the_user_says_they_are_two_sounds():
    rng = np.random.default_rng(7)
    words = cv_words(rng, 900, "ptkmnxxx", "aiu")
    words = [one.replace("x", "χ") if rng.random() < 0.5 else one for one in words]
    words += [one + "xaχi" for one in cv_words(rng, 40, "ptkmn", "aiu")]
    two = maxent.parse_grammar("features: ipa\ntranscription: {merged: {}}")
    assert any(
        one.tier != "default" for one in stated(words, features=None, grammar=two).constraints
    )
    assert {one.facts["topic"] for one in stated(words).entries} == {"syllables"}


def test_a_stray_segment_is_not_named():
    rng = np.random.default_rng(8)
    stems = cv_words(rng, 2500, "ptkbdɡsmnlr", "aeiou")
    grammar = stated([one + rng.choice(list("ptksmnlr")) for one in stems] + ["ʒaman", "miʒat"])
    assert "Words never end in a voiced" in " ".join(notes(grammar))
    assert not any("ʒ" in one.note + one.facts.get("covers", "") for one in grammar.entries)


def test_the_vowel_that_a_syllables_tone_is_written_on_makes_no_statement():
    rng, words = np.random.default_rng(9), set()
    for _ in range(1500):
        parts = [list("ptkmnsl"), ["a", "i", "u", "i a", "u a"], ["˥", "˩", "˧", "˩˥", "˥˩"]]
        syllables = ["{} {}{}".format(*map(rng.choice, parts)) for _ in range(2)]
        words.add(" ".join(syllables))
    assert not any(re.search("toned|toneless", one) for one in notes(stated(sorted(words))))


def test_allophones_are_the_likest_segments_and_are_mentioned_once():
    words = cv_words(np.random.default_rng(10), 1500, "ptkmnsl", "aeiou")
    said = " ".join(notes(stated([one.replace("si", "ʃi") for one in words])))
    assert said.count("complementary") == 1
    assert re.search("/(s/ and /ʃ|ʃ/ and /s)/ are in complementary distribution", said)
