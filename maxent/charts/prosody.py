"""Each segment of a chart as a bare sound, a stress and a tone."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from maxent.arrays import Ints
from maxent.charts.tones import PLAIN, Parts, take_apart, tone_value


@dataclass(frozen=True, eq=False)
class Prosody:
    """Arrays by segment. ``ˈa˥`` and ``a˩`` have one ``bare`` number, an index into ``bare_names``.

    ``stress`` is 1 for main stress, 2 for secondary stress, else 0. ``tone`` indexes ``tones``,
    which are named as the chart writes them (``˥˩``, ``4``, ``◌́``), and their ``values``. The
    first tone is the lack of one.
    """

    bare: Ints
    stress: Ints
    tone: Ints
    bare_names: tuple[str, ...]
    tones: tuple[str, ...]
    values: tuple[str, ...]

    @classmethod
    def of(
        cls, segments: Sequence[str], features: Sequence[str], is_ipa: bool, numbers: str | None
    ) -> Prosody:
        """Read names. In a chart with no feature for tone, only ˥ and ⁵ are sure to be tones."""
        features = [feature.casefold() for feature in features]
        has_tone = is_ipa or any("tone" in one for one in features)
        has_stress = "stress" in features

        def parts(name: str) -> Parts:
            found = take_apart(name)
            digit = name[-1] in "012" and name[:-1] and not name[-2].isdigit()
            if digit and has_stress and not is_ipa:
                return Parts(int(name[-1]), name[:-1], "")
            if has_tone or not (found.tone.isascii() or found.tone.startswith("◌")):
                return found
            return Parts(found.stress, name[1:] if found.stress != PLAIN else name, "")

        bares: dict[str, int] = {}
        tones = {"": (0, "")}
        rows = [
            (
                bares.setdefault(bare, len(bares)),
                stress,
                tones.setdefault(tone_value(tone, numbers), (len(tones), tone))[0],
            )
            for stress, bare, tone in map(parts, segments)
        ]
        bare, stress, tone = np.array(rows, dtype=np.intp).reshape(-1, 3).T.copy()
        names = tuple(name for _, name in tones.values())
        return cls(bare, stress, tone, tuple(bares), names, tuple(tones))
