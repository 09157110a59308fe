"""Learn Tesar and Smolensky's 124 stress systems, whose feet are hidden.

A language is learned if each of its 62 stress patterns has a probability over 0.9. The target is
123, in under 10 s. The languages are looked for under MAXENT_REFERENCE_DATA.
"""

import logging
import time

import pandas as pd
import timing

from maxent import variation
from maxent.learning.restarts import DEFAULT_RESTARTS

TARGET_LEARNED, TARGET_SECONDS = 123, 10


def learned(tableaux: variation.Tableaux, fit: variation.TableauFit) -> bool:
    table = variation.predict_tableaux(tableaux, fit)
    return bool((table.candidate_probability[table.Frequency > 0] > 0.9).all())


def main() -> None:
    if (folder := timing.reference_data()) is None:
        return
    logging.disable(logging.WARNING)
    languages = pd.read_csv(folder / "prosody/tesar_smolensky.tsv", sep="\t", index_col="input")
    for job, restarts in (("restarts", DEFAULT_RESTARTS), ("one start", 0)):
        seconds, count, starts = 0.0, 0, []
        for name in languages:
            began = time.perf_counter()
            tableaux = variation.metrical_tableaux(languages[name])
            fit = variation.fit_tableaux(tableaux, restarts=restarts)
            seconds += time.perf_counter() - began
            count += learned(tableaux, fit)
            assert fit.search is not None
            starts.append(fit.search.starts)
        note = f"{count} learned"
        if restarts:
            met = timing.verdict(count >= TARGET_LEARNED and seconds < TARGET_SECONDS)
            note += f", from {sum(starts)} starts and at most {max(starts)}"
            note += f"; target {TARGET_LEARNED} in {TARGET_SECONDS} s, {met}"
        job = f"write and fit {len(starts)} languages, {job}"
        timing.row(job, "library", timing.Timing(seconds, None), note)


if __name__ == "__main__":
    main()
