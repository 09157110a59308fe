"""Share out each word's sounds among its letters.

A letter takes no sound, one or a few, in order: in "knox", k takes none and x takes K S. The
chance of each share given its letter is found by expectation maximisation (Jiampojamarn, Kondrak
and Sherif 2007, with one letter at a time). Words of one shape are worked on together.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from maxent.arrays import Floats, Ints, totals

_ROUNDS = 6  # Measured: more change no held-out figure.
_UNEVEN = 0.2  # Arbitrary: the prior's factor for each sound more or fewer than one.
_EARLY = 1e-6  # Breaks a tie, as in "ll", for the first letter.


def align(
    letters: Sequence[Sequence[int]],
    sounds: Sequence[str],
    may_take: Callable[[int, str], bool] | None = None,
) -> list[list[int] | None]:
    """Count the sounds that each letter takes, or give None for a word that cannot be shared."""
    ratios = [len(said) / len(spelt) for spelt, said in zip(letters, sounds, strict=True)]
    most = int(np.clip(np.ceil(np.quantile(ratios, 0.98) + 0.5), 2, 6))
    shapes: dict[tuple[int, int], list[int]] = defaultdict(list)
    for word, ratio in enumerate(ratios):
        if ratio <= most:
            shapes[len(letters[word]), len(sounds[word])].append(word)
    result: list[list[int] | None] = [None] * len(letters)
    if not shapes:
        return result

    shares: dict[str, int] = defaultdict(lambda: len(shares))
    keys = []  # For each shape: (letter, sounds taken, sounds before, word).
    for (_, length), words in shapes.items():
        spans = [(start, start + size) for size in range(most + 1) for start in range(length + 1)]
        share = np.array([[shares[sounds[w][a:b]] for a, b in spans] for w in words]).T
        letter = np.array([letters[word] for word in words], np.int64).T
        keys.append(letter[:, None, None] << 32 | share.reshape(most + 1, length + 1, -1))
    pairs = np.unique(np.concatenate([np.unique(key) for key in keys]))
    cells = [np.searchsorted(pairs, key) for key in keys]
    owners, texts = pairs >> 32, np.array(list(shares), object)[pairs & 0xFFFFFFFF]
    prior = _UNEVEN ** np.array([abs(len(text) - 1.0) for text in texts])
    if may_take:
        prior *= [may_take(owner, text) for owner, text in zip(owners.tolist(), texts, strict=True)]

    chances = prior
    for _ in range(_ROUNDS):
        counts = np.zeros(len(pairs))
        for cell in cells:
            counts += totals(cell.ravel(), _expected(chances[cell]).ravel(), len(pairs))
        chances = prior**0.5 * counts / (totals(owners, counts)[owners] + 1e-300)
    with np.errstate(divide="ignore"):
        logs = np.log(chances)
    for words, cell in zip(shapes.values(), cells, strict=True):
        for word, sizes in zip(words, _best(logs[cell]), strict=True):
            result[word] = sizes
    return result


def _expected(chances: Floats) -> Floats:
    """Give each step's posterior; both are shaped (letters, sounds taken, sounds before, words)."""
    length, sizes, ends, words = chances.shape
    before, after = np.zeros((2, length + 1, ends + sizes, words))
    before[0, 0] = after[length, ends - 1] = 1
    steps = np.empty_like(chances)
    for at in range(length):
        for size in range(sizes):
            before[at + 1, size : size + ends] += before[at, :ends] * chances[at, size]
    for at in reversed(range(length)):
        for size in range(sizes):
            steps[at, size] = chances[at, size] * after[at + 1, size : size + ends]
        after[at, :ends] = steps[at].sum(axis=0)
    steps *= before[:length, None, :ends] / (after[0, 0] + 1e-300)
    return steps


def _best(logs: Floats) -> list[list[int] | None]:
    length, sizes, ends, words = logs.shape
    best = np.full((ends + sizes, words), -np.inf)
    best[ends - 1] = 0
    choices: list[Ints] = []
    for at in reversed(range(length)):
        ways = [logs[at, n] + best[n : n + ends] - _EARLY * at * n for n in range(sizes)]
        choices.append(np.argmax(ways, axis=0))
        best[:ends] = np.max(ways, axis=0)
    place, taken = np.zeros(words, np.intp), []
    for choice in reversed(choices):
        taken.append(choice[place, np.arange(words)])
        place += taken[-1]
    rows = np.array(taken).T.tolist()
    return [row if found else None for row, found in zip(rows, np.isfinite(best[0]), strict=True)]
