"""What single trials add to item means: the noise ceiling, and the variance due to participants.

Resampling items already shows the noise that each rating has on its own. It misses what one
participant's ratings share, such as a keener ear for whatever the model measures. Resampling
participants too would count the first noise twice, and weaken every correlation. So the variances
are added as for errors that cluster in two ways (Cameron, Gelbach and Miller 2011):

    V = V(items) + V(participants) − V(single ratings).

The last two come from the slope of the statistic in each item's mean.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from maxent.arrays import Floats, Ints, totals
from maxent.ratings.correlation import unit_length

MIN_PARTICIPANTS = 3
_SPLITS = (20, 500)  # The fewest and the most; a larger study needs fewer.
_SPLIT_RATINGS = 8_000_000


@dataclass(frozen=True, eq=False)
class Answers:
    """Each participant's mean rating of each item, and the number of ``trials`` behind it.

    Where participants are not ``known``, every trial is taken to have its own.
    """

    items: Ints
    participants: Ints
    means: Floats
    trials: Ints
    known: bool

    @classmethod
    def of(cls, items: Ints, participants: Ints | None, values: Floats) -> Answers:
        """The result is the same for any order of the trials."""
        order = np.lexsort((values, items))
        items, values = items[order], values[order]
        if participants is None or not np.ptp(participants):
            return cls(items, np.arange(len(items)), values, np.ones_like(items), known=False)
        people = np.unique(participants[order], return_inverse=True)[1]
        count = int(people.max()) + 1
        cells, cell_of, trials = np.unique(
            items * count + people, return_inverse=True, return_counts=True
        )
        return cls(cells // count, cells % count, totals(cell_of, values) / trials, trials, True)

    @property
    def people(self) -> int:
        return int(self.participants.max()) + 1

    def reliability(self, rng: np.random.Generator) -> float:
        """Correlate the item means of random halves, and step up to the whole by Spearman–Brown.

        Each item's raters are halved in one random order of all the participants, so the halves
        are even in any design. It is nan unless most items have two raters.
        """
        raters = np.bincount(self.items)
        usable = raters > 1
        if usable.sum() < max(3, len(raters) / 2):
            return np.nan
        places = np.arange(len(self.items)) - (np.cumsum(raters) - raters)[self.items]
        halves = np.flatnonzero(places < (raters // 2)[self.items])
        sums, owners, found = totals(self.items, self.means), self.items[halves], []
        for _ in range(int(np.clip(_SPLIT_RATINGS // len(self.items), *_SPLITS))):
            ranks = rng.permutation(self.people)[self.participants]
            chosen = np.argsort(self.items * self.people + ranks)[halves]
            first = totals(owners, self.means[chosen], len(raters))
            both = np.array([first, sums - first])[:, usable]
            x, y = unit_length(both / np.array([raters // 2, raters - raters // 2])[:, usable])
            found.append(x @ y)
        r = max(0.0, float(np.mean(found)))
        return 2 * r / (1 + r)

    def variances(self, slopes: Floats) -> tuple[float, float]:
        """Give V(participants) and V(single ratings), for these slopes in the item means."""
        raters = np.bincount(self.items)[self.items]
        shares = self.trials / np.bincount(self.items, self.trials)[self.items]
        residuals = self.means - totals(self.items, shares * self.means)[self.items]
        pulls = slopes[self.items] * shares * residuals * np.sqrt(raters / (raters - 1).clip(1))
        return float((totals(self.participants, pulls) ** 2).sum()), float(pulls @ pulls)


@dataclass(frozen=True)
class Widening:
    """By how much participants multiply a standard error, and its degrees of freedom."""

    factor: float = 1.0
    df: float = math.inf

    @classmethod
    def of(cls, by_items: float, studies: Sequence[tuple[Answers, Floats]]) -> Widening:
        """Take V(items), and each independent study's answers and slopes."""
        if not studies or not by_items > 0:
            return cls()
        # Resampling n items gives about (n − 3) / n of a correlation's true variance.
        items = sum(len(slopes) for _, slopes in studies)
        free = max(1, items - 3 * len(studies))
        total = by_items * items / free
        doubt = total**2 / free
        for answers, slopes in studies:
            by_people, by_ratings = answers.variances(slopes)
            total += max(0.0, by_people - by_ratings)
            doubt += by_people**2 / (answers.people - 1)
        return cls(math.sqrt(total / by_items), max(1.0, total**2 / doubt))  # Satterthwaite.

    def around(self, estimate: float, draws: Floats) -> Floats:
        """Widen resamples about their estimate, from a normal's spread and tails to a t's."""
        if math.isinf(self.df):
            return draws
        from scipy.special import ndtri, stdtrit

        deviations = np.sort(draws[~np.isnan(draws)]) - estimate
        places = (np.arange(len(deviations)) + 0.5) / len(deviations)
        places[places == 0.5] = 0.501  # At the median the ratio is 0 / 0.
        wider: Floats = deviations * self.factor * stdtrit(self.df, places) / ndtri(places)
        return estimate + wider

    def around_correlation(self, estimate: float, draws: Floats) -> Floats:
        """Widen r / √(1 − r²), which has no bounds and is linear in the participants' slopes."""
        if math.isinf(self.df):
            return draws
        centre, spread = (np.tan(np.arcsin(one)) for one in (estimate, draws))
        return np.sin(np.arctan(self.around(float(centre), spread)))
