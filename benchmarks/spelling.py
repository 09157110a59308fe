"""Measure reading and spelling: python benchmarks/spelling.py [--gruut PYTHON]

The nonce verbs and the other languages need MAXENT_REFERENCE_DATA. ``--gruut`` names a Python
that has the package gruut, an independent reader.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Sequence

from timing import Timing, call, command, reference_data, row, verdict

import maxent
from maxent.reading.word_lists import load_lexicon
from maxent.spelling.english import english_orthography
from maxent.spelling.english_letter_rules import ENGLISH_LETTER_RULES
from maxent.spelling.known_words import english_words
from maxent.spelling.learning import learn_orthography
from maxent.spelling.orthography import Orthography
from maxent.spelling.symbols import stressless

Pairs = Sequence[tuple[str, Sequence[str]]]

WIKIPRON = ("hun_latn_narrow", "jpn_hira_narrow", "hin_deva_broad", "deu_latn_broad")
GRUUT = """
import gruut, json, sys
print(json.dumps([
    " ".join(p for s in gruut.sentences(word, pos=False) for w in s for p in w.phonemes)
    for word in json.load(sys.stdin)
]))
"""


def exact(orthography: Orthography, pairs: Pairs, *, look_up: bool = False) -> float:
    """Give the share of words whose every sound is read rightly, stress aside."""
    readings = orthography.read([spelling for spelling, _ in pairs], look_up=look_up)
    return sum(
        reading is not None and [*map(stressless, reading.sounds)] == [*map(stressless, sounds)]
        for reading, (_, sounds) in zip(readings, pairs, strict=True)
    ) / len(pairs)


def pairs_of(path: object) -> Pairs:
    lexicon = load_lexicon(str(path))
    return list(zip(lexicon.spellings or (), map(str.split, lexicon.sounds), strict=True))


def figure(job: str, share: float, target: float | None = None, seconds: float = 0) -> None:
    note = f"{share:.1%}" + (f"; {target:.0%} {verdict(share >= target)}" if target else "")
    row(job, "library", Timing(seconds), note)


def learned(job: str, pairs: Pairs, *, english: bool = False, target: float | None = None) -> None:
    start = time.perf_counter()
    seen = [pair for number, pair in enumerate(pairs) if number % 10]
    orthography = learn_orthography(seen, rules=ENGLISH_LETTER_RULES if english else ())
    share = exact(orthography, pairs[::10])
    figure(f"{job}: learn {len(seen):,}, read the rest", share, target, time.perf_counter() - start)


def generated(count: int, syllables: int | None = None) -> Pairs:
    table = maxent.generate(count, syllables=syllables, seed=1)
    return list(zip(table.spelling, map(str.split, table.word), strict=True))


def gruut_agrees(python: str, pairs: Pairs) -> float:
    asked = json.dumps([spelling for spelling, _ in pairs])
    done = subprocess.run([python, "-c", GRUUT], input=asked, capture_output=True, encoding="utf-8")
    heard = maxent.score(json.loads(done.stdout), sounds=True, parse=True, skip_unknown=True).parse
    return sum(
        [stressless(one) for one in str(parse).split() if one != "."] == [*map(stressless, sounds)]
        for parse, (_, sounds) in zip(heard, pairs, strict=True)
    ) / len(pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gruut", metavar="PYTHON")
    gruut = parser.parse_args().gruut
    english, known, lexicon = english_orthography(), english_words(), pairs_of("english")
    figure("Held-out tenth, as shipped, with no look-up", exact(english, lexicon[::10]), 0.7)
    learned("English", lexicon, english=True, target=0.7)
    learned("English with no written rules", lexicon)
    if data := reference_data():
        verbs = pairs_of(data / "spelling" / "albright_hayes2003.tsv")
        figure("Nonce verbs", exact(english, verbs, look_up=True), 0.9)
        for name in WIKIPRON:
            learned(name, pairs_of(data / "dictionaries" / "wikipron" / f"{name}.tsv"))

    items = generated(10_000)
    figure("Generated items read back", exact(english, items, look_up=True), 0.98)
    drawn = [word.split() for word in maxent.generate(10_000, seed=1, spelling=False).word]
    spellings = english.spell(drawn, avoid=known)
    figure("Drawn words that have a spelling", sum(map(bool, spellings)) / len(drawn))
    ordinary = sum(bool(one and one.ordinary) for one in spellings)
    figure("Drawn words that have an ordinary spelling", ordinary / len(drawn))
    if gruut:
        figure("gruut agrees on monosyllables", gruut_agrees(gruut, generated(1000, 1)), 0.9)

    texts = [spelling for spelling, _ in items]
    for job, timing in (
        ("Read 10,000 nonwords", call(lambda: english.read(texts))),
        ("Generate 10,000 spelled nonwords", call(lambda: generated(10_000), repeats=3)),
        ("Spell any 10,000 nonwords", call(lambda: english.spell(drawn, avoid=known), repeats=3)),
    ):
        row(job, "library", timing, f"3 s {verdict(timing.seconds <= 3)}")
    added = command("score", "bnick").seconds - command("score", "B N IH1 K").seconds
    row("One spelled word adds", "command", Timing(added), f"0.3 s {verdict(added < 0.3)}")


if __name__ == "__main__":
    main()
