"""The neighbourhood learners of Heinz (2006), "Learning unbounded stress systems via local
inference".

A state's neighbourhood is its incoming symbols, its outgoing symbols, and whether it is a start
state and a final state. Forward builds the prefix tree of the words and merges states with equal
neighbourhoods, keeping all arcs. From ``a``, ``a a`` and ``a a a``, the states after ``a`` and
``a a`` merge, which makes a loop, and any number of ``a`` is accepted.

Backward does the same to the suffix tree. Turning a machine round keeps equal neighbourhoods
equal, so Backward is Forward on the reversed words, reversed. Forward-Backward intersects the two.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from maxent.errors import InputError, LimitError, unknown
from maxent.stress.acceptor import Acceptor, Machine, State, Word
from maxent.stress.algebra import minimise
from maxent.stress.word_lists import DEFAULT_SPLIT, split_words

logger = logging.getLogger(__name__)

# Which trees each learner merges; True is the suffix tree.
TREES = {"forward": (False,), "backward": (True,), "forward-backward": (False, True)}
LEARNERS = tuple(TREES)
DEFAULT_LEARNER = "forward-backward"


def merge_tree(
    root: State, children: Callable[[State], Mapping[str, State]], is_final: Callable[[State], bool]
) -> Machine:
    """Merge the nodes of a prefix tree that have the same neighbourhood.

    One value may stand for several nodes with identical subtrees; it is then visited once for
    each symbol that leads to it. ``children`` must list symbols in sorted order.
    """
    numbers: dict[tuple[str | None, Word, bool], int] = {
        (None, tuple(children(root)), is_final(root)): 0
    }
    merged: dict[tuple[str, State], int] = {}
    arcs = set()
    queue = [(0, root)]
    for source, node in queue:
        for arc in children(node).items():
            symbol, child = arc
            if (target := merged.get(arc)) is None:
                neighbourhood = symbol, tuple(children(child)), is_final(child)
                target = merged[arc] = numbers.setdefault(neighbourhood, len(numbers))
                queue.append((target, child))
            arcs.add((source, symbol, target))
    finals = frozenset(number for (_, _, final), number in numbers.items() if final)
    return Machine(frozenset({0}), finals, frozenset(arcs))


def _forward(words: Iterable[Word]) -> Machine:
    tree: list[dict[str, int]] = [{}]
    finals = set()
    for word in sorted(words):
        node = 0
        for symbol in word:
            node = tree[node].setdefault(symbol, len(tree))
            if node == len(tree):
                tree.append({})
        finals.add(node)
    return merge_tree(0, tree.__getitem__, finals.__contains__)


def learn(
    words: Iterable[str | Sequence[str]],
    *,
    learner: str = DEFAULT_LEARNER,
    split: str = DEFAULT_SPLIT,
    minimal: bool = True,
) -> Acceptor:
    """Learn an acceptor that has all of ``words``. Their order and repetitions do not matter.

    A word is a sequence of symbols, or text to be divided as ``split`` says. With ``minimal``,
    the result is minimised unless that passes the limits; the language is the same either way.
    """
    if learner not in TREES:
        raise InputError(unknown("learner", learner, LEARNERS))
    sample = split_words(words, split)
    if not sample:
        raise InputError("there are no words to learn from")
    acceptor = Acceptor(
        tuple(
            _forward(word[::-1] for word in sample).reversed() if backward else _forward(sample)
            for backward in TREES[learner]
        )
    )
    try:
        return minimise(acceptor) if minimal else acceptor
    except LimitError:
        logger.info("The acceptor is too large to minimise, so it is kept as merged.")
        return acceptor


@dataclass(frozen=True)
class Distinctness:
    """One acceptor for a language, and its groups of states that share a neighbourhood."""

    form: str
    states: int
    alike: tuple[tuple[int, ...], ...]

    @property
    def distinct(self) -> bool:
        return not self.alike


def distinctness(acceptor: Acceptor) -> list[Distinctness]:
    """Check up to three acceptors for one language, leaving out any that passes the limits.

    ``given`` is the acceptor itself, if it is one machine; ``minimal`` is the smallest that is
    deterministic from the left, and ``reverse-minimal`` from the right. If any is distinct, the
    language is neighbourhood-distinct. If none is, some other acceptor still might be.
    """
    found = [_check("given", acceptor.machines[0])] if len(acceptor.machines) == 1 else []
    for form, source in ("minimal", acceptor), ("reverse-minimal", acceptor.reversed()):
        try:
            found.append(_check(form, minimise(source).machines[0]))
        except LimitError:
            if not found and form != "minimal":
                raise
            logger.warning("the %s acceptor is too large to make, so it is not checked", form)
    return found


def _check(form: str, machine: Machine) -> Distinctness:
    entering = machine.reversed().moves
    groups: dict[object, list[int]] = {}
    for state in machine.states:
        symbols = frozenset(entering[state]), frozenset(machine.moves[state])
        neighbourhood = symbols, state in machine.starts, state in machine.finals
        groups.setdefault(neighbourhood, []).append(state)
    alike = tuple(tuple(group) for group in groups.values() if len(group) > 1)
    return Distinctness(form, len(machine.moves), alike)
