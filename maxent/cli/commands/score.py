import sys

import click

from maxent.cli import grammar_options, model_options, options
from maxent.cli.results import show, table_output
from maxent.files.table_options import TableOptions
from maxent.files.text import protect_inputs
from maxent.inputs import in_stratum, share_options
from maxent.models.scoring import Scorer
from maxent.phonology.word_lists import DEFAULT_COUNTS, Counts, WordList, load_words


@click.command("score")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@options.word_list
@grammar_options.grammar
@grammar_options.stratum
@model_options.models
@model_options.lexicon
@model_options.features
@grammar_options.counts
@click.option("--explain", is_flag=True, help="Show each violation, its place and its cost.")
@click.option("--violations", is_flag=True, help="Add a column of counts for each constraint.")
@click.option("--parse", is_flag=True, help="Show the segments, stress and syllables read.")
@click.option(
    "--percentiles", is_flag=True, help="Add the percentage of real words that are no better."
)
@options.skip_unknown
@table_output
@options.reading
def command(
    words: tuple[str, ...],
    path: str | None,
    grammar: str,
    stratum: str | None,
    models: tuple[str, ...],
    lexicon: str | None,
    features: str | None,
    counts: Counts,
    explain: bool,
    violations: bool,
    parse: bool,
    percentiles: bool,
    skip_unknown: bool,
    reading: TableOptions,
    output: str | None,
) -> None:
    """Give words their penalty, log probability and rival scores.

    A penalty of 0 is perfect. Words are spelled, or in IPA or ARPABET:
    maxent score blick bnɪk "B Z IH1 K" -m bigram

    A model's name heads its column as typed; quote one that has spaces or brackets. --counts serves
    the positional, n-gram and onset-rime models; token and log read a count or frequency column. If
    the lexicon has no stress marks, the models ignore stress. Otherwise an unmarked word gets the
    stress that the grammar likes best, or with no grammar, main stress on its first vowel.

    With --lexicon and no grammar, the words are taken for English if most have ARPABET vowels with
    stress digits; or if the English chart reads 99% of them, merges none of their symbols, and the
    vowels are not just a e i o u. -g english insists on English. Otherwise, as with --features
    none, the symbols are whatever stands between spaces (or IPA letters with their diacritics, if
    no word has a space), and one that the lexicon never uses is an error. onset-rime needs a chart
    with syllabic, gnm any chart, and wordlikeness and acceptability a fitted grammar.
    """
    if (words and path) or (not words and not path and sys.stdin.isatty()):
        raise click.UsageError("give either words or a list with -i")
    idle = lexicon and not (reading.get("spelled") or model_options.given_grammar(grammar))
    if not (models or percentiles) and (idle or features or counts != DEFAULT_COUNTS):
        raise click.UsageError(
            "--lexicon, --features and --counts train the rival models; name some with --model"
        )
    for_words, for_lexicon = share_options(reading, path, lexicon)
    scorer = Scorer(
        grammar=in_stratum(model_options.given_grammar(grammar), stratum),
        models=models,
        lexicon=lexicon,
        features=features,
        counts=counts,
        skip_unknown=skip_unknown,
        **for_lexicon,
    )
    inputs = model_options.input_files(grammar, lexicon, features)
    protect_inputs(output, [options.file_of(path, "corpora"), *inputs, scorer.chart.file])
    listed = WordList.of(words, **for_words) if words else load_words(path or "-", **for_words)
    show(
        scorer.score(
            listed, parse=parse, violations=violations, explain=explain, percentiles=percentiles
        ),
        output,
    )
