"""Rebuild english_forms.tsv, the words among which neighbours are counted. See NOTICE.md."""

import argparse
from pathlib import Path

import wordfreq
from build_spelling import read_lexicon, scowl_words

from maxent.spelling.english import english_orthography

HERE = Path(__file__).parent
LEVEL = 60  # SCOWL's size for a spelling checker.
LEAST = 50  # Uses in a billion words. Arbitrary.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    folder = parser.parse_args().scowl
    english, stems = english_orthography(), read_lexicon()
    uses = {word: round(share * 1e9) for word, share in wordfreq.get_frequency_dict("en").items()}
    everyday = scowl_words(folder, ["words"], 35)
    words = {
        word
        for word in scowl_words(folder, ["words"], LEVEL)
        if word.isalpha() and len(word) > 1 and (word in everyday or uses.get(word, 0) >= LEAST)
    }
    listed = sorted(filter(english.lists, words & uses.keys()))
    readings = zip(listed, english.read(listed), strict=True)
    said = {word: " ".join(reading.sounds) for word, reading in readings if reading} | stems
    rows = [f"{said[word]}\t{word}\n" for word in sorted(said)]
    text = "word\tspelling\n" + "".join(rows)
    (HERE / "english_forms.tsv").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
