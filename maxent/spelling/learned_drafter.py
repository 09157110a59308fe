"""Draft spellings by a network that has learned each sound's letters.

After a misreading, the letters of the sounds that went wrong count against themselves, and surer
ways to write those sounds gain. So the next draft is the most natural one that avoids the fault.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count

import numpy as np

from maxent.spelling.drafting import Care, Merit, Rounds
from maxent.spelling.perceptron import Singles
from maxent.spelling.transducer import Transducer

# All measured on generated English words.
_CARE = Care(drafts=14, polishes=2, least=Merit.SEGMENTS, enough=Merit.UNAMBIGUOUS)
_MISREAD = 0.15  # What remains of the chance of a misread sound's letters,
_BESIDE = 0.4  # and of the next sound's, which may have caused it.


@dataclass(frozen=True)
class LearnedDrafter:
    """``sureness`` is how often each label stands for each sound, counted from 1; 0 is never.

    Surer letters begin to gain after ``patience`` drafts.
    """

    transducer: Transducer
    sureness: Singles
    care: Care = _CARE
    patience: int = 1

    def is_clear(self, word: str, text: str, merit: Merit) -> bool:
        return merit >= Merit.SEGMENTS

    def rounds(self, words: Sequence[str]) -> Rounds:
        sureness = self.sureness[self.transducer.alphabets.numbers(words)]
        favour = (sureness > 0).astype(np.float32)
        starts = dict(zip(words, accumulate(map(len, words), initial=0), strict=False))
        tried: set[tuple[str, str]] = set()
        for round_ in count():
            some = favour[[starts[word] + place for word in words for place in range(len(word))]]
            owners, paths, _ = self.transducer.search(
                words, some > 0, 2 + round_ // 6, 0.2 / (1 + round_), some
            )
            texts, rows = dict.fromkeys(words, ""), {}
            for row, (owner, text) in enumerate(
                zip(owners.tolist(), self.transducer.texts(paths), strict=True)
            ):
                if not texts[word := words[owner]]:
                    texts[word], rows[word] = "" if (word, text) in tried else text, row
            tried.update(texts.items())
            faults = yield texts

            words = list(faults)
            misread = np.zeros(len(favour), bool)
            for word, places in faults.items():
                start, labels = starts[word], paths[rows[word], -len(word) :]
                for place in places:
                    favour[start + place, labels[place]] *= _MISREAD
                    misread[start + place] = True
                for place in [place + 1 for place in places] or range(len(word)):
                    if place < len(word):
                        favour[start + place, labels[place]] *= _BESIDE
            favour[misread] *= sureness[misread] ** min(max(0, round_ + 1 - self.patience), 4)
            favour[misread] /= favour[misread].max(axis=1, keepdims=True)
