"""Each rival model against a slow, obvious version of its definition."""

import math
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maxent.charts.features import FeatureChart
from maxent.errors import InputError
from maxent.models.gnm import similarities
from maxent.models.scoring import Scorer, score
from maxent.reading.word_lists import Lexicon

CHART = FeatureChart(
    segments=("p", "t", "d", "a", "i"),
    features=("syllabic", "voice", "labial", "high"),
    rows=("--+0", "---0", "-+-0", "++0-", "++0+"),
)
word = st.text("ptdai", min_size=1, max_size=7)
words = st.lists(word, min_size=1, max_size=8)
lexicons = st.lists(st.tuples(word, st.integers(1, 30)), min_size=1, max_size=12)
few = settings(max_examples=30)


def scorer(entries, chart=CHART):
    known, counts = zip(*entries, strict=True)
    return Scorer(features=chart, lexicon=Lexicon.from_words(map(" ".join, known), counts))


def values(model, entries, tested, chart=CHART):
    return list(scorer(entries, chart).score(map(" ".join, tested), models=model)[model])


def exactly(expected):
    return pytest.approx(expected, rel=1e-11, abs=1e-300)


@few
@given(lexicons, words, st.sampled_from([1, 2]))
def test_positional_sums_add_each_slots_share(entries, tested, n):
    def shares(text):
        for i in range(len(text) - n + 1):
            slot = sum(count for known, count in entries if len(known) >= i + n)
            same = sum(count for known, count in entries if known[i : i + n] == text[i : i + n])
            yield same / slot if slot else 0.0

    name = f"vl-{['uni', 'bi'][n - 1]}gram"
    assert values(name, entries, tested) == exactly([sum(shares(text)) for text in tested])
    means = [sum(shares(text)) / max(1, len(text) - n + 1) for text in tested]
    assert values(f"{name}:mean", entries, tested) == exactly(means)


def test_counts_choose_type_token_or_log_frequency():
    entries, ln = [("pa", 7), ("pa", 2), ("ta", 3)], math.log
    for counts, share in {"type": 1 / 2, "token": 9 / 12, "log": ln(10) / ln(40)}.items():
        assert values(f"vl-unigram:counts={counts}", entries, ["p"]) == exactly([share])


def grams(text, n, end="#"):
    padded = "#" * (n - 1) + text + end
    return [padded[i : i + n] for i in range(len(padded) - n + 1)]


def counted(entries, n, end="#"):
    counts = Counter()
    for known, count in entries:
        for gram in grams(known, n, end):
            counts[gram] += count
    return counts


def following(counts, context):
    return [count for gram, count in counts.items() if gram[:-1] == context]


@few
@given(lexicons, words, st.sampled_from(["unigram", "unigram:end", "bigram", "trigram"]))
def test_add_k_and_its_means(entries, tested, name):
    n, end = {"u": 1, "b": 2, "t": 3}[name[0]], "#" * (name != "unigram")
    counts = counted(entries, n, end)
    outcomes = len({gram[-1] for gram in counts})
    logs = [
        [
            math.log((counts.get(g, 0) + 0.5) / (sum(following(counts, g[:-1])) + 0.5 * outcomes))
            for g in grams(text, n, end)
        ]
        for text in tested
    ]
    means = list(map(np.mean, logs))
    assert values(f"{name}:k=0.5", entries, tested) == exactly(list(map(sum, logs)))
    assert values(f"{name}:k=0.5:mean", entries, tested) == exactly(means)
    assert values(f"{name}:k=0.5:geometric", entries, tested) == exactly(np.exp(means))


@few
@given(lexicons, words, st.sampled_from([2, 3]))
def test_kneser_ney_interpolates_continuation_counts(entries, tested, n):
    top = counted(entries, n)

    def probability(gram, counts):
        if not gram:
            return 1 / len({seen[-1] for seen in top})
        lower = probability(gram[1:], Counter(seen[1:] for seen in counts))
        after = following(counts, gram[:-1])
        if not after:
            return lower
        return (max(counts.get(gram, 0) - 0.75, 0) + 0.75 * len(after) * lower) / sum(after)

    expected = [sum(math.log(probability(g, top)) for g in grams(text, n)) for text in tested]
    assert values(f"{['bi', 'tri'][n - 2]}gram:kn", entries, tested) == exactly(expected)


@few
@given(lexicons, words, st.sampled_from(["vowels", "[+syllabic, +voice]", "{a i}"]))
def test_a_tier_is_the_model_of_the_projected_words(entries, tested, tier):
    entries = [*entries, ("ta", 1)]
    kept = str.maketrans("", "", "ptd")
    counts = counted([(known.translate(kept), count) for known, count in entries], 2)
    size = len({gram[-1] for gram in counts})
    expected = [
        sum(
            math.log((counts.get(gram, 0) + 1) / (sum(following(counts, gram[0])) + size))
            for gram in grams(text.translate(kept), 2)
        )
        for text in tested
    ]
    assert values(f"bigram:tier={tier}", entries, tested) == exactly(expected)


@few
@given(lexicons, st.sampled_from(["unigram:end", "bigram", "trigram", "trigram:kn:counts=log"]))
def test_the_table_is_normalised_and_gives_the_scores(entries, name):
    model = scorer(entries).ngram(name)
    table, known = model.table(), entries[0][0]
    np.testing.assert_allclose(table.sum(axis=-1), 1, rtol=1e-12)
    cells = [tuple(map("ptdai#".index, gram)) for gram in grams(known, model.order)]
    assert values(name, entries, [known]) == exactly([sum(math.log(table[c]) for c in cells)])


def test_a_large_inventory_gives_the_same_trigrams_and_neighbours():
    extra = tuple(f"s{number}" for number in range(400))
    large = FeatureChart((*extra, *CHART.segments), CHART.features, ("0000",) * 400 + CHART.rows)
    entries, tested = [("pata", 2), ("tid", 1), ("dipa", 5)], ["pati", "ddd", "a"]
    for name in ("trigram", "trigram:kn", "vl-bigram", "neighbors", "neighbors2"):
        assert values(name, entries, tested, large) == exactly(values(name, entries, tested))


def test_onsets_and_rimes_are_counted_by_stress_and_place():
    lexicon = Lexicon.from_words(
        ["B L IH1 S", "K IH1 K", "S IH1 K", "AH0 B L EY1 Z", "B AE1 B IY0"]
    )
    names = ["onset-rime", "onset-rime:worst", "onset-rime:mean", "onset-rime:nostress"]
    table = score(["B L IH1 K", "AH0 B L IH1 K", "K IH0 K"], models=names, lexicon=lexicon)
    # Five onsets (none, bl, k, s, b) and six rimes, with one more of each for any other.
    parts = [[2 / 9, 3 / 10], [2 / 7, 2 / 8, 2 / 7, 1 / 8], [1 / 6, 1 / 7]]
    for name, summary in zip(names, (np.sum, np.min, np.mean), strict=False):
        assert list(table[name]) == exactly([summary(np.log(one)) for one in parts])
    assert table[names[3]][2] == exactly(math.log(2 / 9 * 3 / 10))


def distance(one, other, indel=1, cost=lambda x, y: x != y):
    @cache
    def rest(i, j):
        if i == len(one) or j == len(other):
            return indel * (len(one) - i + len(other) - j)
        skip = indel + min(rest(i + 1, j), rest(i, j + 1))
        return min(skip, cost(one[i], other[j]) + rest(i + 1, j + 1))

    return rest(0, 0)


@given(
    st.lists(st.tuples(st.text("pa", min_size=1, max_size=5) | word, st.just(3)), min_size=1),
    st.lists(st.text("pa", min_size=1, max_size=5) | word, min_size=1),
    st.sampled_from([1, 2]),
)
@settings(max_examples=60)
def test_neighbours_are_the_other_words_within_reach(entries, tested, edits):
    name, known = ["neighbors", "neighbors2"][edits - 1], [one for one, _ in entries]
    near = [[one for one in known if 0 < distance(text, one) <= edits] for text in tested]
    assert values(name, entries, tested) == [len(set(some)) for some in near]
    assert values(f"{name}:counts=token", entries, tested) == [3 * len(some) for some in near]
    lists = [", ".join(sorted(map(" ".join, set(some)))) for some in near]
    assert values(f"{name}:list", entries, tested) == lists
    own = [len(set(some)) + (text in known) for text, some in zip(tested, near, strict=True)]
    assert values(f"{name}:self:scale=log", entries, tested) == exactly(np.log1p(own))


def test_neighbours_of_a_list_longer_than_one_batch():
    entries, tested = [("pa", 1), ("pat", 1), ("i", 1)], ["pa", "ti", "tat"]
    for name in ("neighbors", "neighbors2"):
        assert values(name, entries, tested * 3500) == values(name, entries, tested) * 3500


@cache
def frisch(x, y):
    rows = dict(zip(CHART.segments, CHART.rows, strict=True))
    classes = {
        frozenset(
            s for s in rows if all(v in ("?", has) for v, has in zip(asked, rows[s], strict=True))
        )
        for asked in product("+-?", repeat=len(CHART.features))
    }
    return sum(x in c and y in c for c in classes) / sum(x in c or y in c for c in classes)


def test_similarity_is_the_share_of_natural_classes():
    expected = [[frisch(x, y) for y in CHART.segments] for x in CHART.segments]
    np.testing.assert_allclose(similarities(CHART), expected, rtol=1e-15)


@few
@given(lexicons, words, st.sampled_from([0.2, 0.7, 2]), st.booleans())
def test_gnm_sums_weighted_similarities_to_every_word(entries, tested, indel, itself):
    def term(text, known, count):
        f = math.log10(count + 2)
        d = distance(text, known, indel, lambda x, y: 1 - frisch(x, y))
        return (-0.1 * f * f + 0.3 * f + 2) * math.exp(-2.5 * d) * (itself or text != known)

    name = f"gnm:decay=2.5:indel={indel}:a=-0.1:b=0.3:c=2" + ":noself" * (not itself)
    expected = [sum(term(text, *entry) for entry in entries) for text in tested]
    assert values(name, entries, tested) == exactly(expected)


def test_log_gnm_of_a_very_long_word_is_finite():
    assert values("gnm:scale=log", [("pa", 1)], ["pa" * 500]) == exactly([-5.75 * 0.7 * 998])


def test_a_weight_below_zero_has_no_logarithm():
    with pytest.raises(InputError, match="no logarithm"):
        values("gnm:c=-1:scale=log", [("pa", 1)], ["pa"])


def test_wordlikeness_mixes_the_penalty_and_the_log_neighbourhood():
    other = "wordlikeness:mix=0.2:term=gnm"
    models = ["gnm", "neighbors", "wordlikeness", other]
    row = score("B N IH1 K", grammar="starter", models=models).iloc[0]
    assert row["wordlikeness"] == exactly((math.log1p(row["neighbors"]) - row["penalty"]) / 2)
    assert row[other] == exactly(0.2 * math.log(row["gnm"]) - 0.8 * row["penalty"])
