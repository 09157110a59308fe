"""Sets of words that differ on one measure and are matched on others."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Unpack

import numpy as np

from maxent.arrays import Floats, Ints, numbered
from maxent.errors import InputError, LimitError, unknown
from maxent.experiments.stimuli import balancing, defaults
from maxent.experiments.stimuli.conditions import Options
from maxent.experiments.stimuli.pools import COUNTED, Pool, Supplier, measure_names
from maxent.experiments.stimuli.population import Source, TooFewWordsError
from maxent.experiments.stimuli.requests import check_count
from maxent.files.columns import Column, add_columns
from maxent.phonology.lexicon import WordsLike

if TYPE_CHECKING:
    import pandas as pd

logger = logging.getLogger(__name__)

MAX_ITEMS, MAX_SETS, MAX_POOL = 2000, 10, 200_000
_CANDIDATES_PER_WORD, _SMALLEST_POOL = 30, 4000  # Enough for English at the first try.
# A pool that falls short is replaced by a larger one, with worse words in it.
_TEMPERATURES = ((1.0, 2.0), (0.5, 1.0, 2.0, 3.0), (0.5, 1.0, 2.0, 4.0, 8.0))
_CLEAR_CONTRAST = 2.5  # Arbitrary: the standardised difference for which a pool is enlarged.


@dataclass(frozen=True, eq=False)
class Stimuli:
    """``words`` has a row for each word, with its ``set``; partners share an ``item``.

    ``balance`` has a row for each numeric measure: each set's mean and standard deviation, and the
    ``std_difference``. ``unbalanced`` names the matched measures on which that is past the
    tolerance. ``candidates`` is the size of the pool.
    """

    words: pd.DataFrame
    balance: pd.DataFrame
    unbalanced: tuple[str, ...]
    candidates: int


@dataclass(frozen=True)
class Plan:
    """What the sets share: ``exact`` measures item for item, and the rest of ``on`` nearly."""

    n: int
    on: Sequence[str]
    exact: Sequence[str] = ()
    by: defaults.By = defaults.DEFAULT_BY
    tolerance: float = defaults.DEFAULT_TOLERANCE

    def __post_init__(self) -> None:
        check_count(self.n, MAX_ITEMS)
        if self.by not in defaults.BY:
            raise InputError(unknown("way to match", self.by, defaults.BY))
        if not self.tolerance > 0:
            raise InputError("the tolerance must be above 0")

    @property
    def matched(self) -> list[str]:
        return list(dict.fromkeys([*self.on, *self.exact]))

    def is_exact(self, name: str, pool: Pool) -> bool:
        return name in self.exact or name in COUNTED or not pool.is_numeric(name)


def match(
    pool: WordsLike | None = None,
    *,
    n: int = defaults.DEFAULT_ITEMS,
    differ: str = defaults.DEFAULT_DIFFER,
    on: str | Iterable[str] | None = None,
    exact: str | Iterable[str] = (),
    by: defaults.By = defaults.DEFAULT_BY,
    sets: int = defaults.DEFAULT_SETS,
    tolerance: float = defaults.DEFAULT_TOLERANCE,
    **options: Unpack[Options],
) -> Stimuli:
    """Pick ``sets`` of ``n`` words, from low to high on ``differ`` and matched ``on`` others.

    A measure is a column of the ``pool``, ``penalty``, ``log_prob``, ``length``, ``syllables`` or a
    rival model. If ``differ`` is a column of labels, each label is a set. Without a pool, nonce
    words are generated. ``on`` is by default length and neighbours, and for generated words also
    syllables and the neighbours that there are if stress is ignored.
    """
    if not 2 <= sets <= MAX_SETS:
        raise InputError(f"the number of sets must be from 2 to {MAX_SETS}")
    supplier = Supplier(options)
    if on is None and pool is None and (chart := supplier.scorer.chart).vowels:
        unstressed = ["neighbors:nostress"] if chart.transcriber.stresses.any() else []
        on = usual_measures([differ], [*defaults.DEFAULT_ON, *unstressed, "syllables"])
    plan = plan_of(n, [differ], on, exact, by, tolerance)
    middle = ["middle"] if sets == 3 else [f"middle_{band}" for band in range(1, sets - 1)]
    names = ["low", *middle, "high"]
    found, chosen = search(supplier, pool, plan, sets, lambda one: one.measure(differ))
    if not found.is_numeric(differ):
        names = [str(found.measure(differ)[rows[0]]) for rows in chosen]
    return report(found, chosen, names, [differ], plan, ipa=options.get("ipa", False))


def usual_measures(differing: Sequence[str], usual: Sequence[str]) -> list[str]:
    """Leave out what the sets differ on, in any variant. Length goes with the syllable count."""
    contrasted = {
        name.split(":")[0].casefold().replace("neighbour", "neighbor") for name in differing
    }
    if contrasted & set(COUNTED):
        contrasted |= set(COUNTED)
    return [name for name in usual if name.split(":")[0] not in contrasted]


def plan_of(
    n: int,
    differing: Sequence[str],
    on: str | Iterable[str] | None,
    exact: str | Iterable[str],
    by: defaults.By,
    tolerance: float,
) -> Plan:
    usual = usual_measures(differing, defaults.DEFAULT_ON)
    plan = Plan(n, measure_names(usual if on is None else on), measure_names(exact), by, tolerance)
    for name in set(differing) & set(plan.matched):
        raise InputError(f"the sets cannot both differ and be matched on {name!r}")
    return plan


def search(
    supplier: Supplier,
    given: WordsLike | None,
    plan: Plan,
    sets: int,
    contrast: Callable[[Pool], Column],
    rivals: Sequence[Source] = (),
) -> tuple[Pool, Ints]:
    """Choose from the words given, or from generated pools until one is good enough."""
    if given is not None:
        pool = supplier.read(given)
        if len(pool) > MAX_POOL:
            raise LimitError(f"the pool is past the limit of {MAX_POOL:,} words; use part of it")
        return pool, _choose(pool, contrast(pool), plan, sets)[1]
    population = supplier.population(supplier.options)
    tried: list[tuple[tuple[float, float], Pool, Ints]] = []
    size = max(_SMALLEST_POOL, _CANDIDATES_PER_WORD * plan.n * sets)
    for attempt, temperatures in enumerate(_TEMPERATURES):
        wanted = min(MAX_POOL, size * 3**attempt)
        pool, more = supplier.generated(population, wanted, temperatures, plan.n * sets, rivals)
        last = not more or attempt == len(_TEMPERATURES) - 1
        try:
            (excess, gap), chosen = _choose(pool, contrast(pool), plan, sets)
        except TooFewWordsError:
            if last and not tried:
                raise
        else:
            tried.append(((excess, gap), pool, chosen))
            if not excess and -gap > _CLEAR_CONTRAST:
                break
        if last:
            break
    return min(tried, key=lambda one: one[0])[1:]


def _codes(values: Column) -> Ints:
    return numbered(np.asarray(values).tolist())


def _choose(pool: Pool, values: Column, plan: Plan, sets: int) -> tuple[tuple[float, float], Ints]:
    """Give the rows, and to rank them: any imbalance past the tolerance, and minus the gap."""
    exact = [name for name in plan.matched if plan.is_exact(name, pool)]
    near = [pool.numbers(name) for name in plan.matched if name not in exact]
    strata = whole = np.zeros(len(pool), dtype=np.intp)
    for name in exact:
        strata = _codes(strata * len(pool) + _codes(pool.measure(name)))
    if np.asarray(values).dtype == object:
        labels, contrast = _codes(values), np.zeros(len(pool))
        sets = int(labels.max()) + 1
        if not 2 <= sets <= MAX_SETS:
            raise InputError(f"a column of sets needs 2 to {MAX_SETS} labels; this has {sets:,}")
        overall, local = labels, labels
    else:
        contrast = np.asarray(values, dtype=np.float64)
        overall, local = (balancing.bands_of(contrast, groups, sets) for groups in (whole, strata))
    measures = np.array(near).reshape(len(near), len(pool)).T
    # Sets that do not overlap at all are tried before those that do not within a stratum. But left
    # free, a generated pool would give only long words and words with no neighbours.
    problems = [balancing.Problem(contrast, measures, strata, overall, sets)]
    if not np.array_equal(overall, local):
        problems.append(replace(problems[0], bands=local))
    if pool.table is None:
        kinds = _codes(_codes(np.count_nonzero(measures, axis=1)) + strata * len(pool))
        bands = balancing.bands_of(contrast, kinds, sets)
        problems.insert(0, balancing.Problem(contrast, measures, kinds, bands, sets, True))
    solve = balancing.by_item if plan.by == "item" else balancing.by_group
    tried, room = [], max(int(problem.room.sum()) for problem in problems)
    for problem in problems:
        if problem.room.sum() >= plan.n:
            chosen = solve(problem, plan.n, plan.tolerance)
            imbalance, gap = problem.imbalance(chosen), balancing.difference(contrast[chosen])
            tried.append(((imbalance * (imbalance >= plan.tolerance), -gap), chosen))
            if imbalance < plan.tolerance and (gap > _CLEAR_CONTRAST or not problem.in_proportion):
                break
    if not tried:
        unmatched = replace(problem, strata=whole, bands=overall).room.sum()
        obstacle = f"matching exactly on {', '.join(exact)}"
        if len(pool) < plan.n * sets:
            obstacle = "the size of the pool"
        elif unmatched < plan.n:
            obstacle = "the measure to differ on, whose values are too much alike"
        raise TooFewWordsError(
            f"the pool of {len(pool):,} words can give only {room:,} of the {plan.n:,} items; "
            f"the obstacle is {obstacle}. Ask for fewer items, or widen the pool.",
            obstacle,
            room,
        )
    score, chosen = min(tried, key=lambda one: one[0])
    return score, chosen[:, np.lexsort((contrast[chosen[0]], pool.parsed.words.lengths[chosen[0]]))]


def report(
    pool: Pool,
    chosen: Ints,
    names: Sequence[str],
    differing: Sequence[str],
    plan: Plan,
    *,
    ipa: bool,
    extra: Mapping[str, Floats] | None = None,
) -> Stimuli:
    """Tabulate rows shaped (sets, items). ``extra`` has the design's own measures of the pool."""
    import pandas as pd

    extra, paired = extra or {}, plan.by == "item"
    rows = chosen.T.ravel() if paired else chosen.ravel()
    labels: dict[str, Column] = {"set": np.repeat(names, plan.n).tolist()}
    if paired:
        labels = {"item": np.repeat(np.arange(plan.n) + 1, len(names)), "set": [*names] * plan.n}
    measures = [name for name in [*differing, *plan.matched] if name not in extra]
    table = pool.take(rows).shown(measures, ipa=ipa)
    table = add_columns(table, labels | {name: values[rows] for name, values in extra.items()})
    numeric = {name: pool.numbers(name) for name in measures if pool.is_numeric(name)} | dict(extra)
    balance = pd.DataFrame(
        balance_row(name, "matched" if name in plan.matched else "differs", names, values[chosen])
        for name, values in numeric.items()
    )
    past = [
        row
        for row in balance.to_dict("records")
        if row["role"] == "matched" and abs(row["std_difference"]) >= plan.tolerance
    ]
    for row in past:
        logger.warning(
            "the sets are not balanced on %s: the standardised difference is %.2f; "
            "ask for fewer items, match on fewer measures, or widen the pool",
            *(row["measure"], row["std_difference"]),
        )
    words = pd.DataFrame({name: table[name] for name in labels} | table)
    return Stimuli(words, balance, tuple(row["measure"] for row in past), len(pool))


def balance_row(
    measure: str, role: str, names: Sequence[str], values: Sequence[Floats] | Floats
) -> dict[str, object]:
    """Describe one measure, given each set's values."""
    row: dict[str, object] = {"measure": measure, "role": role}
    for name, own in zip(names, values, strict=True):
        row |= {f"mean_{name}": own.mean(), f"sd_{name}": balancing.spread(own)}
    return row | {"std_difference": balancing.difference(values)}
