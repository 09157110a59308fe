"""How often ``evaluate``'s 95% intervals hold the truth, in simulated rating studies.

The truth is the mean coefficient over all the simulated studies of a design. Each study draws new
items and new participants, who differ in their use of the scale and in their ear for each model.
"""

import argparse
import logging

import numpy as np
import pandas as pd

import maxent
from maxent.ratings.correlation import STATISTICS

# Items, participants, lists that the items are dealt into, and the spread of participants' slopes.
DESIGNS = ((60, 20, 1, 0.0), (200, 12, 1, 0.5), (120, 40, 4, 0.5), (40, 30, 1, 0.5))


def study(
    rng: np.random.Generator, items: int, people: int, lists: int, spread: float
) -> pd.DataFrame:
    """Rate on a scale of 7. The models ``a`` and ``b`` are equally good, and ``idle`` is not."""
    a, b, idle, quirks = rng.normal(size=(4, items))
    slopes = np.array([0.4, 0.4, 0.0]) + spread * rng.normal(size=(people, 3))
    felt = slopes @ [a, b, idle] + 0.5 * quirks + rng.normal(size=(people, items))
    ratings = (4 + felt + 0.7 * rng.normal(size=(people, 1))).round().clip(1, 7)
    person, item = np.nonzero(np.arange(people)[:, None] % lists == np.arange(items) % lists)
    trials = {
        "participant": person,
        "word": [f"w{one}" for one in item],
        "rating": ratings[person, item],
    }
    return pd.DataFrame(trials | {"a": a[item], "b": b[item], "idle": idle[item]})


def rates(
    design: tuple[int, int, int, float], runs: int, *, participants: bool = True
) -> dict[str, float]:
    """Give the coverage of each coefficient, and how often two true nulls are rejected."""
    rng, rows, differ, idle = np.random.default_rng(0), [], [], []
    for _ in range(runs):
        trials = study(rng, *design)
        if not participants:
            trials = trials.groupby("word", as_index=False).mean().drop(columns="participant")
        result = maxent.evaluate(trials, columns=["a", "b", "idle"], resamples=400)
        table = result.correlations
        rows.append(table.iloc[0])
        idle.append(table.pearson_p_value[2] < 0.05)
        differ.append(result.paired.p_value[0] < 0.05)
    found = pd.DataFrame(rows)
    covered = {
        name: (
            (found[f"{name}_low"] <= found[name].mean())
            & (found[name].mean() <= found[f"{name}_high"])
        ).mean()
        for name in STATISTICS
    }
    return covered | {"false correlation": np.mean(idle), "false difference": np.mean(differ)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=400)
    runs = parser.parse_args().runs
    logging.disable()
    table = {
        (*design, "trials" if both else "means"): rates(design, runs, participants=both)
        for design in DESIGNS
        for both in (True, False)
    }
    names = ["items", "participants", "lists", "spread", "given"]
    print(pd.DataFrame(table).T.rename_axis(names).round(3).to_string())


if __name__ == "__main__":
    main()
