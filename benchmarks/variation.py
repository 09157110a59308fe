"""Time the models of variation on simulated data, beside statsmodels where it fits the same model.

    python benchmarks/variation.py

Times are CPU seconds, from reading the file to the standard errors, with imports already done.
"""

import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from maxent import variation

LIAISON = Path(__file__).parents[1] / "tests" / "stored" / "network-1.yaml"


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.process_time()
    result = work(*arguments, **options)
    return result, time.process_time() - start


def report(task: str, seconds: float, peer: float, gap: float) -> None:
    print(
        f"{task}: {seconds:.3f} s; statsmodels {peer:.3f} s ({peer / seconds:.1f} times as long); "
        f"log-likelihoods differ by {abs(gap):.0e}"
    )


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

    ours, seconds = timed(lambda: variation.fit_tableaux(variation.load_tableaux(path)))
    theirs, peer_seconds = timed(peer)
    task = f"{inputs:,} tableaux of {candidates} candidates, {constraints} constraints"
    report(task, seconds, peer_seconds, ours.log_likelihood - theirs)


def rule(path: Path, size: int) -> None:
    random = np.random.default_rng(0)
    levels = {"before": 4, "after": 3, "style": 2, "speaker": 30}
    codes = {name: random.integers(count, size=size) for name, count in levels.items()}
    odds = sum(random.normal(0, 0.4, levels[name])[column] for name, column in codes.items())
    table = pd.DataFrame({name: np.char.add("v", c.astype(str)) for name, c in codes.items()})
    table.assign(deleted=(random.logistic(size=size) < odds) * 1).to_csv(path, index=False)
    logit = import_module("statsmodels.formula.api").logit

    def peer() -> float:
        """Fit the whole model, and one without each factor for its test."""
        tokens = pd.read_csv(path)
        formulas = [" + ".join(n for n in levels if n != out) for out in (*levels, None)]
        fits = [logit(f"deleted ~ {formula}", tokens).fit(disp=False) for formula in formulas]
        return float(fits[-1].llf)

    ours, seconds = timed(variation.fit_variable_rule, path, "deleted")
    theirs, peer_seconds = timed(peer)
    report(f"variable rule, {size:,} tokens", seconds, peer_seconds, ours.log_likelihood - theirs)


def networks() -> None:
    french = variation.load_network("french")
    variation.query_network(french)
    _, seconds = timed(variation.query_network, french, given={"final_consonant": "silent"})
    print(f"a query of the French network: {seconds:.4f} s")
    fit, seconds = timed(
        variation.learn_network, french, variation.simulate_network(french, 50_000)
    )
    print(f"EM on 50,000 French tokens, five starts: {seconds:.3f} s, converged: {fit.converged}")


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
        f"liaison: the network wins {sum(gain > 0 for gain in gains)} of {samples} samples, by "
        f"{np.mean(gains):.1f} in held-out log-likelihood on average and {min(gains):.1f} at least"
    )


def main() -> None:
    for module in ("scipy.optimize", "scipy.linalg", "scipy.special", "threadpoolctl"):
        import_module(module)
    liaison()
    networks()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        tableaux(path, 1700, 2, 10)
        tableaux(path, 2000, 10, 30)
        rule(path, 2000)
        rule(path, 200_000)


if __name__ == "__main__":
    main()
