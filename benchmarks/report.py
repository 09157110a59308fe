"""Time `maxent report` on the bundled grammars, and on a lexicon ten times the bundled one."""

import tempfile
from functools import partial
from pathlib import Path

import timing

import maxent
from maxent.report.document import report_html


def _library(grammar: str, lexicon: str) -> str:
    return report_html(maxent.load_grammar(grammar), maxent.load_lexicon(lexicon))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large, refitted, page = (str(folder / one) for one in ("large.txt", "large.yaml", "r.html"))
        Path(large).write_text("\n".join([*maxent.load_lexicon().words] * 10), encoding="utf-8")
        starter = maxent.load_grammar("starter")
        maxent.fit(starter, maxent.load_lexicon(large)).grammar.save(refitted)
        for grammar, lexicon in (("starter", "english"), (refitted, large), ("english", "english")):
            constraints = len(maxent.load_grammar(grammar).constraints)
            job = f"report, {constraints} constraints, {len(maxent.load_lexicon(lexicon)):,} words"
            timed = timing.command("report", grammar, lexicon, "-o", page, repeats=3)
            timing.row(job, "command", timed, f"{Path(page).stat().st_size / 1000:.0f} kB")
            timing.row(job, "library", timing.call(partial(_library, grammar, lexicon), repeats=3))
        table = timing.command("report", "starter", "-o", folder / "table.tex", repeats=3)
        timing.row(f"LaTeX table, {len(starter.constraints)} constraints", "command", table)


if __name__ == "__main__":
    main()
