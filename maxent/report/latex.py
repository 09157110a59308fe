"""Set a report's constraint table in LaTeX, with every name and note as plain text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from maxent.errors import printable
from maxent.grammar.own_lexicon import file_name
from maxent.learning.induction.statements.sketch import Sketch
from maxent.report.constraints import EntryRows, Row, count, number
from maxent.report.contents import ReportContents
from maxent.version import __version__

_ESCAPES = {character: "\\" + character for character in "{}$&#_%"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    '"': r"\UseTextSymbol{T1}{\textquotedbl}",  # The default encoding has no straight one.
    # After the end of a row, a bare "[" or "*" would be taken as its argument.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "−": r"\ensuremath{-}",
    "“": "{``}",
    "”": "{''}",
    "∞": r"\ensuremath{\infty}",
    "≠": r"\ensuremath{\neq}",
}
# A variable is set as mathematics, which needs no Greek font. The segments β, θ and χ stay text.
_VARIABLE = re.compile(
    r"(?<=[-−+\[, ])[α-ξπ-ω](?=[A-Za-z]{2}[^\[\]]*\])|(?<!\w)(?![βθχ])[α-ξπ-ω](?!\w)"
)
_LONGEST_RUN = 24  # Characters with no place to break the line.
_FONTS = ("Charis SIL", "Charis", "Doulos SIL", "Times New Roman", "DejaVu Serif")


def escaped(text: str) -> str:
    """Give LaTeX that prints the text on one paragraph and can do nothing else."""
    text = " ".join(printable(text).split())
    variables = {match.start() for match in _VARIABLE.finditer(text)}
    pieces, run = [], 0
    for place, character in enumerate(text):
        run = 0 if character == " " else run + 1
        if run > _LONGEST_RUN and not unicodedata.combining(character):
            pieces.append(r"\allowbreak{}")
            run = 1
        if character in "-," and text[place - 1 : place] == character:
            pieces.append(r"\kern0pt")  # Or the pair would be one dash or quotation mark.
        if place in variables:
            name = unicodedata.name(character).split()[-1].lower().replace("lamda", "lambda")
            pieces.append(f"\\ensuremath{{\\{name}}}")
        else:
            pieces.append(_ESCAPES.get(character, character))
    return "".join(pieces)


def latex_table(report: ReportContents, *, standalone: bool) -> str:
    headings = ["Weight"]
    if report.confidence is not None:
        headings.append(f"{100 * report.confidence:g}\\% interval")
    if report.fitted is not None:
        headings += ["Observed", "Expected"]
    head = ["\\toprule", " & ".join(["Constraint", *headings]) + r" \\", "\\midrule"]
    # The numbers take what they need, in any size of type, and the text has the rest.
    cells = [_cells(report, row) for block in report.blocks for row in block.rows]
    widths = [max(map(len, column)) for column in zip(headings, *cells, strict=True)]
    room = f"{0.5 * sum(widths):g}em-{2 * len(headings)}\\tabcolsep"
    lines = [
        "\\begingroup\\small",
        f"\\begin{{longtable}}{{@{{}}p{{\\dimexpr\\linewidth-{room}\\relax}}"
        f"{'r' * len(headings)}@{{}}}}",
        f"\\caption{{{escaped(_caption(report))}}} \\\\",
        *head,
        "\\endfirsthead",
        *head,
        "\\endhead",
        "\\bottomrule",
        "\\endfoot",
        *(line for block in report.blocks for line in _block(report, block)),
        "\\end{longtable}",
        "\\endgroup",
    ]
    if report.sketch is not None:
        lines = [*_sketch(report.sketch), *lines]
    if standalone:
        lines = [*_preamble(), "\\begin{document}", *lines, "\\end{document}"]
    remarks = [f"% Written by maxent {__version__}. It needs \\usepackage{{booktabs,longtable}}."]
    if not all(map(str.isascii, lines)):
        remarks.append("% Use XeLaTeX or LuaLaTeX, and a font with IPA, such as Charis SIL.")
        remarks = ["% !TeX program = xelatex"] * standalone + remarks
    return "\n".join([*remarks, *lines, ""])


def _sketch(sketch: Sketch) -> Iterator[str]:
    kinds = "; ".join(sketch.inventory["kind"] + ": " + sketch.inventory["segments"])
    yield f"\\paragraph{{Inventory.}} {escaped(kinds[0].upper() + kinds[1:])}."
    if len(sketch.syllables):
        shapes = (
            f"{row['shape']} {row['share']:.1%}" for row in sketch.syllables.to_dict("records")
        )
        yield f"\\paragraph{{Syllable shapes.}} {escaped(', '.join(shapes))}."
    yield "\\begin{enumerate}"
    for row in sketch.table.to_dict("records"):
        evidence = f"O/E {number(row['o_over_e']) or '-'}; {'except ' * bool(row['exceptions'])}"
        yield (
            f"\\item \\textbf{{{escaped(row['constraint'])}.}} "
            f"{escaped(row['statement'] or row['pattern'])} "
            f"({escaped(evidence)} \\emph{{{escaped(row['examples'])}}})"
        )
    yield "\\end{enumerate}"


def _preamble() -> list[str]:
    choice = ""
    for font in reversed(_FONTS):
        choice = f"\\IfFontExistsTF{{{font}}}{{\\setmainfont{{{font}}}}}{{%\n  {choice}}}"
    return [
        "\\documentclass{article}",
        "\\usepackage[margin=25mm]{geometry}",
        "\\usepackage{booktabs,longtable,iftex}",
        "\\setlength{\\LTcapwidth}{\\textwidth}",
        "\\iftutex",
        "  \\usepackage{fontspec}",
        f"  {choice}",
        "\\fi",
    ]


def _caption(report: ReportContents) -> str:
    sentences = [report.title.removesuffix(".") + "."]
    if report.fitted is not None:
        record = report.fitted.grammar.fitted.record
        sentences.append(
            f"Violations are counted in {file_name(record['lexicon'])} ({record['words']:,} words)."
        )
    if any(row.chosen for block in report.blocks for row in block.rows):
        sentences.append("Constraints that were chosen on these words have no interval.")
    return " ".join(sentences + [notice.headline for notice in report.notices])


def _cells(report: ReportContents, row: Row) -> list[str]:
    cells = [number(row.weight)]
    if report.confidence is not None:
        cells.append("" if row.low is None else f"[{number(row.low)}, {number(row.high)}]")
    if report.fitted is not None:
        cells += [count(row.observed), number(row.expected, 1)]
    return cells


def _block(report: ReportContents, block: EntryRows) -> Iterator[str]:
    entry = block.entry
    parts = [f"\\textbf{{{escaped(entry.name)}}}"] if entry.name else []
    parts += map(escaped, entry.patterns)
    small = [f"({escaped('; '.join(block.remarks))})"] if block.remarks else []
    small += [escaped(entry.note)] if entry.note else []
    text = "\\raggedright " + "\\par ".join([*parts, *(f"\\footnotesize {one}" for one in small)])

    def line(first: str, row: Row) -> str:
        return " & ".join([first, *map(escaped, _cells(report, row))]) + r" \\"

    if entry.family:
        yield text + " &" * len(_cells(report, block.rows[0])) + r" \\*"
        for row in block.rows:
            yield line(f"\\raggedright\\quad {escaped(row.label)}", row)
    else:
        yield line(text, block.rows[0])
    yield "\\addlinespace"
