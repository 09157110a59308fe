"""Time the models of variation on simulated data, beside statsmodels where it fits the same model.

    python benchmarks/variation.py

A library call runs from reading the file to the standard errors, with imports already done.
"""

import tempfile
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import timing

from maxent import variation
from maxent.variation.noisy import TABLEAU_MODELS

LIAISON = Path(__file__).parents[1] / "tests" / "stored" / "network-1.yaml"


def race(job: str, ours: Callable[[], Any], peer: Callable[[], float], *command: object) -> None:
    mine, theirs = timing.call(ours, repeats=3), timing.call(peer, repeats=1)
    note = f"{theirs.seconds / mine.seconds:.1f} × statsmodels; "
    note += f"log likelihoods differ by {abs(ours().log_likelihood - peer()):.0e}"
    timing.row(job, "library", mine, note)
    timing.row(job, "command", timing.command("variation", *command, repeats=3))


def tableaux(path: Path, inputs: int, candidates: int, constraints: int) -> None:
    random = np.random.default_rng(0)
    violations = random.poisson(0.3, (inputs * candidates, constraints))
    utility = random.gumbel(size=len(violations)) - violations @ random.uniform(0.5, 2, constraints)
    won = np.eye(candidates, dtype=int)[utility.reshape(inputs, -1).argmax(axis=1)].ravel()
    rows = np.arange(len(won))
    head = pd.DataFrame({"Input": rows // candidates, "Output": rows, "Frequency": won})
    head.join(pd.DataFrame(violations).add_prefix("C")).to_csv(path, index=False)
    model = import_module("statsmodels.discrete.conditional_models").ConditionalLogit

    def peer() -> float:
        table = pd.read_csv(path)
        fit = model(table.Frequency, -table.iloc[:, 3:], groups=table.Input).fit(disp=False)
        return float(fit.llf)

    job = f"variation fit, {inputs:,} tableaux of {candidates}, {constraints} constraints"
    race(job, lambda: variation.fit_tableaux(variation.load_tableaux(path)), peer, "fit", path)


def noisy(path: Path) -> None:
    """Learn 100 tableaux of 4 candidates back from a planted grammar of 20 constraints."""
    random, rows = np.random.default_rng(0), np.arange(400)
    violations = pd.DataFrame(random.poisson(0.3, (400, 20))).add_prefix("C")
    frame = pd.DataFrame({"Input": rows // 4, "Output": rows, "Frequency": 0}).join(violations)
    planted = dict(zip(map(str, violations), random.uniform(2, 14, 20), strict=True))
    for model in TABLEAU_MODELS[1:]:
        frame.to_csv(path, index=False)
        shares = variation.predict_tableaux(path, planted, model=model, seed=1).probability
        frame.assign(Frequency=shares).to_csv(path, index=False)
        fit = partial(variation.fit_tableaux, path, model=model)
        job = f"variation fit --model {model}, 100 tableaux, 20 constraints"
        timing.row(job, "library", timing.call(fit), f"mean error {fit().mean_error:.4f}")
        timing.row(job, "command", timing.command("variation", "fit", path, "--model", model))


def rule(path: Path, size: int, speakers: int = 30) -> None:
    random = np.random.default_rng(0)
    levels = {"before": 4, "after": 3, "style": 2, "speaker": speakers}
    codes = {name: random.integers(count, size=size) for name, count in levels.items()}
    odds = sum(random.normal(0, 0.4, levels[name])[column] for name, column in codes.items())
    table = pd.DataFrame({name: np.char.add("v", c.astype(str)) for name, c in codes.items()})
    table.assign(deleted=(random.logistic(size=size) < odds) * 1).to_csv(path, index=False)
    if speakers > 100:  # Too large for the peer.
        job = f"variation rule, {size:,} tokens, {speakers:,} speakers"
        timing.row(job, "command", timing.command("variation", "rule", path, "deleted", repeats=1))
        return
    logit = import_module("statsmodels.formula.api").logit

    def peer() -> float:
        """Fit the whole model, and one without each factor for its test."""
        tokens = pd.read_csv(path)
        formulas = [" + ".join(n for n in levels if n != out) for out in (*levels, None)]
        fits = [logit(f"deleted ~ {formula}", tokens).fit(disp=False) for formula in formulas]
        return float(fits[-1].llf)

    ours = partial(variation.fit_variable_rule, path, "deleted")
    race(f"variation rule, {size:,} tokens", ours, peer, "rule", path, "deleted")


def networks(path: Path) -> None:
    french = variation.load_network("french")
    query = partial(variation.query_network, french, given={"final_consonant": "silent"})
    timing.row("variation query", "library", timing.call(query))
    given = "--given", "final_consonant=silent"
    timing.row("variation query", "command", timing.command("variation", "query", "french", *given))
    for size in (5000, 50_000):
        variation.simulate_network(french, size).to_csv(path, index=False)
        job, output = f"variation learn, {size:,} tokens", path.with_suffix(".yaml")
        taken = timing.call(partial(variation.learn_network, french, path), repeats=1)
        timing.row(job, "library", taken)
        taken = timing.command("variation", "learn", "french", path, "-o", output, repeats=1)
        timing.row(job, "command", taken)


def liaison(samples: int = 100) -> None:
    """Set a network against a rule without interactions, on 2,000 held-out tokens each time."""
    network, gains = variation.load_network(LIAISON), []
    for seed in range(samples):
        tokens = variation.simulate_network(network, 4000, seed=seed)
        train, test = tokens[:2000], tokens[2000:]
        learned = variation.learn_network(network, train).network
        plain = variation.fit_variable_rule(train, "liaison").log_likelihood_of(test)
        gains.append(variation.predict_network(learned, test, "liaison").log_likelihood - plain)
    print(
        f"\nLiaison: the network wins {sum(gain > 0 for gain in gains)} of {samples} samples, by "
        f"{np.mean(gains):.1f} in held-out log-likelihood on average and {min(gains):.1f} at least"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        tableaux(path, 1700, 2, 10)
        tableaux(path, 2000, 10, 30)
        noisy(path)
        rule(path, 2000)
        rule(path, 200_000)
        rule(path, 200_000, 1000)
        networks(path)
    liaison()


if __name__ == "__main__":
    main()
