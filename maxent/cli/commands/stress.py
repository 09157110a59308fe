"""``maxent stress``: Heinz's neighbourhood learners."""

from dataclasses import replace

import click
import pandas as pd

from maxent import stress
from maxent.cli import options
from maxent.cli.messages import say
from maxent.cli.results import show, table_output
from maxent.files.text import protect_inputs, write_text
from maxent.reading.options import TableOptions
from maxent.reading.word_lists import load_words
from maxent.stress.acceptor import DEFAULT_MAX_LENGTH, DEFAULT_MIN_LENGTH
from maxent.stress.neighbourhoods import DEFAULT_LEARNER
from maxent.stress.word_lists import DEFAULT_SPLIT, SPLITS, judgements

_acceptor = click.argument("source", metavar="ACCEPTOR")


@click.group("stress", cls=options.Group)
def command() -> None:
    """Learn stress patterns with Heinz's neighbourhood learners.

    An ACCEPTOR is a file saved by 'learn', the name of a bundled system (komi), a system's
    file, or a Syllable Priority Code (12..89/9L).

    In a code, L or R is the edge. Digits 1 to 5 count from it, and 9 to 6 from the other; .. fills
    the gap. Slashes divide up to four terms, heaviest weight first. Stress goes to the first listed
    position with at least that weight, and positions that a word lacks are skipped. The last term
    is the default: in too short a word, the farthest syllable. 0 means no stress. After a term, @w2
    sets its weight (1 is L), and @s requires secondary stress.

    A system's file is YAML with 'format: 1' and a code. It may have: optional, a second code that
    words may follow; heavies (any, at most one, at least one); free_without_heavy: true, if a word
    of light syllables may stress any; heavy_before_heavy: true, if a light syllable before a
    heavier one competes as H; and language, note and number, its place in the table. secondary is a
    list of rules such as {at: 1L, every: 4}, each with any of at (2R is the penult), every, weight
    and after (the previous syllable, as S1). All of one rule must hold.

    A saved acceptor has 'format: 1' and a list of machines, perhaps nondeterministic, that must all
    accept a word: {start: [0], final: [1], arcs: ["0 a 0", "0 b 1"]}.
    """


@command.command()
@click.argument("path", metavar="WORDS")
@options.yaml_output("acceptor", required=False)
@click.option(
    "--learner",
    type=options.choice(stress.LEARNERS),
    default=DEFAULT_LEARNER,
    help="Merge the prefix tree, the suffix tree, or both and intersect them.",
)
@click.option(
    "--split",
    type=options.choice(SPLITS),
    default=DEFAULT_SPLIT,
    help="How words divide into symbols; auto is spaces, unless no word has one.",
)
@click.option("--merged", is_flag=True, help="Keep the states as merged; do not minimise.")
@options.reading
def learn(
    path: str, output: str | None, learner: str, split: str, merged: bool, reading: TableOptions
) -> None:
    """Learn an acceptor from a word list over any symbols.

    A state's neighbourhood is its incoming and outgoing symbols, and whether it is a start or a
    final state. The learners merge states with equal neighbourhoods. Counts are ignored.
    Minimisation and equivalence come from automata-lib.

    If the acceptor is too large to determinise, as with most dictionaries, the merged machines are
    saved. 'compare' and 'table' cannot use those, nor can 'check' if there are two.
    """
    protect_inputs(output, [path])
    sample = stress.read_words(path, **reading)
    acceptor = stress.learn(sample, learner=learner, split=split, minimal=not merged)
    if output is None:
        click.echo(stress.dump_acceptor(acceptor), nl=False)
    else:
        stress.save_acceptor(acceptor, output)
    states = " + ".join(f"{len(machine.states):,}" for machine in acceptor.machines)
    symbols = sorted(acceptor.symbols)
    listed = " ".join(symbols[:60]) + (" ..." if symbols[60:] else "")
    say(f"Words: {len(sample):,}. States: {states}. Symbols ({len(symbols):,}): {listed}")


@command.command()
@_acceptor
@click.argument("typed", metavar="[WORD]...", nargs=-1)
@options.word_list
@options.reading
@table_output
def test(
    source: str, typed: tuple[str, ...], path: str | None, reading: TableOptions, output: str | None
) -> None:
    """Say which words an acceptor accepts."""
    if not typed and path is None:
        raise click.UsageError('give words, each in quotes ("L0 H1"), or a list with -i')
    protect_inputs(output, [source, path])
    if path is None:
        return show(stress.judge(source, typed, **reading), output)
    listed = load_words(path, **reading)
    results = judgements(source, listed)
    if typed:  # They go first, under her heading for words.
        first = stress.judge(
            source, typed, recode=listed.plan.recode, alphabet=listed.plan.alphabet
        )
        cells = [[""] * len(typed) for _ in listed.table.columns]
        cells[listed.role("words") or 0] = list(typed)
        accepted = [*first.accepted, *results.added["accepted"]]
        results = results.with_rows(
            replace(listed.table, columns=cells, lines=range(-len(typed), 0))
        )
        results = replace(results, added={**results.added, "accepted": accepted})
    return show(results, output)


@command.command()
@_acceptor
@click.option("--max-length", default=DEFAULT_MAX_LENGTH, help="The most symbols in a word.")
@click.option("--min-length", default=DEFAULT_MIN_LENGTH, help="The fewest symbols in a word.")
@click.option("--plain", is_flag=True, help="Write plain text, a word to a line, with no header.")
@table_output
def words(source: str, max_length: int, min_length: int, plain: bool, output: str | None) -> None:
    """List the words of an acceptor, shortest first."""
    if plain and (output or "").casefold().endswith((".csv", ".xlsx", ".json")):
        raise click.UsageError("--plain writes text; end the output's name in .txt")
    protect_inputs(output, [source])
    found = stress.load_acceptor(source).words(max_length, min_length=min_length)
    if not plain:
        show(pd.DataFrame({"word": found}), output)
    elif output is None:
        click.echo("\n".join([*found, ""]), nl=False)
    else:
        write_text(output, "\n".join([*found, ""]))


@command.command()
@_acceptor
@click.option(
    "-o", "--output", metavar="FILE", help="Write .dot text, or with Graphviz .svg, .png or .pdf."
)
def draw(source: str, output: str | None) -> None:
    """Draw an acceptor.

    Without -o, print it as Graphviz's DOT text.
    """
    protect_inputs(output, [source])
    if output is None:
        click.echo(stress.to_dot(source), nl=False)
    else:
        stress.draw(source, output)


@command.command()
@_acceptor
@table_output
def check(source: str, output: str | None) -> None:
    """Say whether an acceptor is neighbourhood-distinct.

    It is if it, or its minimal form from either end, has no two states with one neighbourhood. One
    yes proves the language neighbourhood-distinct, though not learnable; no does not rule out some
    other acceptor.
    """
    protect_inputs(output, [source])
    found = stress.distinctness(source)
    show(found, output)
    if "yes" in set(found["distinct"]):
        say("The language is neighbourhood-distinct.")
    else:
        say("None of these acceptors is neighbourhood-distinct.")


@command.command()
@click.argument("first")
@click.argument("second")
@table_output
def compare(first: str, second: str, output: str | None) -> None:
    """Compare two acceptors, and show their shortest differences."""
    protect_inputs(output, [first, second])
    show(stress.compare(first, second).table, output)


@command.command()
@table_output
def systems(output: str | None) -> None:
    """List the bundled stress systems."""
    protect_inputs(output, [])
    found = stress.bundled_systems()
    columns = {
        "system": [system.name for system in found],
        "language": [system.language for system in found],
        "code": [system.code.text for system in found],
        "note": [system.note for system in found],
    }
    show(pd.DataFrame(columns), output)


@command.command()
@click.argument("sources", metavar="[ACCEPTOR]...", nargs=-1)
@table_output
def table(sources: tuple[str, ...], output: str | None) -> None:
    """Run Heinz's experiment, by default on the 22 bundled systems.

    Each figure is the least n for which the learner, given all words of up to n syllables,
    finds exactly the target language; 'no' means that it does so at no n.

    A 'no' is proved for every n, since the merged machines repeat in a cycle. The learners cannot
    count past two, so they fail on a stress that falls on every fourth syllable.
    """
    protect_inputs(output, sources)
    found = stress.run_experiment(sources)
    names = ("system", "forward", "backward", "forward_backward")
    cells = [[getattr(row, name) or "no" for name in names] for row in found]
    show(pd.DataFrame(cells, columns=names, dtype=object), output)
