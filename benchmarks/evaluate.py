"""Time ``maxent evaluate``, and SciPy's own bootstrap of the same three correlations."""

import logging
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import timing
from scipy import stats

import maxent
from maxent.arrays import Floats
from maxent.files.output import write_table
from maxent.ratings.evaluation import DEFAULT_RESAMPLES
from maxent.ratings.predictors import evaluate

PARTICIPANTS = 40
STUDIES = ("daland2011", "albright_hayes2003", "scholes1966")


def invent(path: Path, items: int, trials: int) -> tuple[Floats, Floats]:
    """Write random ratings of real words, with a column of scores that predicts them."""
    rng = np.random.default_rng(items)
    words = rng.choice(sorted(set(maxent.load_lexicon().words)), items, replace=False)
    scores = rng.normal(size=items)
    ratings = (scores[:, None] + rng.normal(size=(items, trials))).round(2)
    columns = {"word": words, "group": rng.choice(["a", "b"], items), "mine": scores}
    repeated = {name: np.repeat(column, trials) for name, column in columns.items()}
    write_table(pd.DataFrame(repeated | {"rating": ratings.ravel()}), path)
    return scores, ratings.mean(axis=1)


def by_scipy(x: Floats, y: Floats) -> None:
    def coefficients(x: Floats, y: Floats) -> Floats:
        return np.array(
            [stats.pearsonr(x, y)[0], stats.spearmanr(x, y)[0], stats.kendalltau(x, y)[0]]
        )

    stats.bootstrap(
        (x, y), coefficients, paired=True, method="percentile", n_resamples=DEFAULT_RESAMPLES, rng=0
    )


def correlate(ratings: object, **options: object) -> None:
    _ = evaluate(ratings, **options).correlations  # type: ignore[arg-type]


def main() -> None:
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ratings.tsv")
        for items, trials in ((100, 1), (1000, 1), (10_000, 1), (1000, PARTICIPANTS)):
            x, y = invent(path, items, trials)
            job = f"evaluate {items:,} items in two groups, {items * trials:,} rows"
            timing.row(job, "command", timing.command("evaluate", path, repeats=3))
            timing.row(job, "library", timing.call(partial(correlate, path), repeats=3))
            if trials == 1:
                job = f"three correlations of {items:,} items, with intervals"
                write_table(
                    pd.DataFrame({"word": [f"w{i}" for i in range(items)], "rating": y, "mine": x}),
                    path,
                )
                ours = timing.call(partial(correlate, path, columns="mine"), repeats=3)
                peer = timing.call(partial(by_scipy, x, y), repeats=1)
                timing.row(job, "scipy.stats.bootstrap", peer)
                timing.row(job, "library", ours, f"{peer.seconds / ours.seconds:.0f} times SciPy")
        invent(path, 100, 1)
        plot = Path(folder, "plot.png")
        timing.row("evaluate --plot", "command", timing.command("evaluate", path, "--plot", plot))
    if reference := timing.reference_data():
        paths = [reference / "ratings" / f"{study}.tsv" for study in STUDIES]
        job = "evaluate three studies, every model"
        timing.row(job, "command", timing.command("evaluate", *paths, "-m", "all", repeats=3))
        timing.row(job, "library", timing.call(partial(correlate, paths, models="all"), repeats=3))


if __name__ == "__main__":
    main()
