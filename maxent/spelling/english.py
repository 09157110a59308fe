"""The English orthography that ships ready, as corpora/build_spelling.py writes it."""

import gzip
from dataclasses import fields
from functools import cache

import numpy as np
from numpy.lib.npyio import NpzFile

from maxent.bundled import bundled_path
from maxent.spelling.english_drafter import EnglishDrafter
from maxent.spelling.english_letter_rules import ENGLISH_LETTER_RULES
from maxent.spelling.learned_drafter import LearnedDrafter
from maxent.spelling.orthography import Dictionary, Orthography, Reader, permits
from maxent.spelling.perceptron import Perceptron
from maxent.spelling.symbols import SoundCodes
from maxent.spelling.transducer import Alphabets, Transducer

DICTIONARY = "english_dictionary.gz"
READER = "english_reader.npz"
SPELLER = "english_speller.npz"


@cache
def english_orthography() -> Orthography:
    """Load American English spelling. Its sounds are ARPABET, with stress digits."""
    text = gzip.decompress(bundled_path("corpora", DICTIONARY).read_bytes()).decode("utf-8")
    sounds, spellings, pronunciations = (part.split("\n") for part in text.split("\n\n"))
    codes = SoundCodes(sounds)

    def reader() -> Reader:
        with np.load(bundled_path("corpora", READER)) as arrays:
            transducer = _transducer(arrays)
        return Reader(transducer, permits(ENGLISH_LETTER_RULES, transducer.alphabets.labels, codes))

    def speller() -> LearnedDrafter:
        with np.load(bundled_path("corpora", SPELLER)) as arrays:
            return LearnedDrafter(_transducer(arrays), arrays["sureness"])

    graphemes = EnglishDrafter(spellings, pronunciations, codes)
    return Orthography(codes, Dictionary(spellings, pronunciations), reader, speller, graphemes)


def _transducer(arrays: NpzFile) -> Transducer:
    alphabets = Alphabets(
        symbols=str(arrays["symbols"]),
        vowels=str(arrays["vowels"]),
        labels=tuple(arrays["labels"].tolist()),
        is_vowel=arrays["is_vowel"],
        is_stressed=arrays["is_stressed"],
    )
    weights = (arrays[field.name].astype(np.float32) for field in fields(Perceptron))
    return Transducer(alphabets, Perceptron(*weights))
