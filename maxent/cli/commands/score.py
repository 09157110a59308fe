import sys

import click

from maxent.cli import grammar_options, model_options, options
from maxent.cli.results import show, table_output
from maxent.files.text import protect_inputs
from maxent.inputs import in_stratum, share_options
from maxent.models.scoring import Scorer
from maxent.reading.options import TableOptions
from maxent.reading.word_lists import DEFAULT_COUNTS, Counts, WordList, load_words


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
@click.option("--parse/--no-parse", default=True, help="Show the sounds that were scored.")
@options.write_as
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
    write_as: tuple[str, ...],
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

    Variants: nostress makes one segment of a vowel's stresses. counts=type, token or log weighs the
    lexicon as --counts does. mean divides a sum by its number of terms.

    Positional models: each segment or pair has its share of the words that are long enough to have
    its slot, and the shares are added. An unseen one adds 0.

    N-grams: a word has n - 1 boundaries before it and one after, and P(x | context) =
    (count(context, x) + k) / (count(context) + k V), where V is the lexicon's segments plus the
    boundary. k=0.1 changes k from 1. kn is interpolated Kneser-Ney, with discount=0.75 at every
    order and the lowest order mixed with a uniform distribution. geometric is Bailey and Hahn's
    geometric mean. tier=vowels, consonants, a grammar's tier or any class drops the other segments
    first. end lets unigram predict the last boundary.

    onset-rime: words are cut by maximal onset. Each onset (even an empty one) and rime is counted
    in syllables of its kind: stressed or not, first or not, last or not. P = (count + k) / (total +
    k (T + 1)), for T different onsets or rimes. worst gives the worst part alone.

    neighbors and neighbors2: list names them, self counts the word itself, homophones counts each
    spelling, counts=token or log adds up frequencies, and scale=log gives ln(1 + the count).
    neighbors:substitution counts only those of the same length.

    old20 and pld20 are the mean edit distance to the 20 nearest other spellings, or pronunciations.
    coltheart-n counts the spellings that differ in one letter. letter-bigram is the mean, over
    pairs of letters and the two edges, of ln(1 + the pair's count in the distinct spellings).

    gnm = Σ (a f² + b f + c) exp(-decay × distance) over every row of the lexicon, with f =
    log10(frequency + 2). An insertion or deletion costs indel, and a substitution 1 minus Frisch's
    similarity, so values depend on the chart. The defaults are decay=5.75:indel=0.7:a=0:b=0:c=1.
    noself leaves the word itself out, and scale=log gives the logarithm.

    wordlikeness: mix= changes the mix, and term=gnm or neighbors2 puts that model's logarithm in
    place of the first term.

    acceptability: midpoint= is by default the mean penalty of the lexicon's words, and slope= is
    π/√3 over their standard deviation. It never reorders words.

    A word with a segment that a fitted ipa grammar lacks gets the penalty that its features earn.
    Its log_prob is that of the most like word in the lexicon's segments, less about 30 for each new
    segment, 4.6 for each feature that differs, and any extra penalty. All such words share a
    probability of 1e-12 a segment, and no other word's score changes.

    In percentile and percentile_at_length, each row of the lexicon counts once, and a tie counts in
    the word's favour.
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
    show(scorer.results(listed, None, parse, violations, explain, percentiles, write_as), output)
