"""Minimisation, equivalence and difference of acceptors, by automata-lib."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from maxent.errors import missing_extra
from maxent.stress.acceptor import Acceptor, Machine

if TYPE_CHECKING:
    from automata.fa.dfa import DFA


def _to_library(acceptor: Acceptor, symbols: frozenset[str]) -> DFA:
    try:
        from automata.fa.dfa import DFA
    except ImportError:
        raise missing_extra("stress", "minimising or comparing acceptors") from None

    machine = acceptor.walk()
    return DFA(
        states=frozenset(machine.moves),
        input_symbols=symbols,
        transitions={s: {a: t for a, (t,) in row.items()} for s, row in machine.moves.items()},
        initial_state=0,
        final_states=machine.finals,
        allow_partial=True,
    )


def _from_library(dfa: DFA) -> Machine:
    if not dfa.final_states:  # The library gives the empty language a looping dead state.
        return Machine(frozenset({0}), frozenset(), frozenset())
    return Machine.grow(
        [dfa.initial_state],
        lambda state: sorted(dfa.transitions[state].items()),
        dfa.final_states.__contains__,
    )


def smallest(acceptor: Acceptor) -> Acceptor:
    """Make the smallest deterministic acceptor, without a dead state.

    States are numbered breadth first, so equal languages give equal acceptors.
    """
    return Acceptor((_from_library(_to_library(acceptor, acceptor.symbols).minify()),))


def equivalence_test(target: Acceptor) -> Callable[[Acceptor], bool]:
    """Prepare to compare many acceptors, which use no other symbols, with one target."""
    dfa = _to_library(target, target.symbols)
    return lambda acceptor: _to_library(acceptor, target.symbols) == dfa


def differences(first: Acceptor, second: Acceptor) -> tuple[str | None, str | None]:
    """Find a shortest word that only the first has, and one that only the second has."""
    symbols = first.symbols | second.symbols
    one, other = (_to_library(acceptor, symbols).minify() for acceptor in (first, second))
    return _first_word(one - other), _first_word(other - one)


def _first_word(dfa: DFA) -> str | None:
    """The library joins symbols without spaces, so the word is read off the machine."""
    machine = _from_library(dfa)
    distances = machine.distances()
    if 0 not in distances:
        return None
    state, word = 0, []
    while distances[state]:
        options = machine.moves[state].items()
        _, symbol, state = min((distances[t], a, t) for a, (t,) in options if t in distances)
        word.append(symbol)
    return " ".join(word)
