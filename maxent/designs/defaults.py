"""The defaults of the functions here, which a command can show without loading them."""

from typing import Literal, get_args

By = Literal["item", "group"]
BY: tuple[By, ...] = get_args(By)

DEFAULT_WORDS = 20
DEFAULT_TEMPERATURE = 1.0
DEFAULT_ITEMS = 20
DEFAULT_DIFFER = "penalty"
DEFAULT_ON = ("length", "neighbors")
DEFAULT_BY: By = "item"
DEFAULT_SETS = 2
DEFAULT_TOLERANCE = 0.1
DEFAULT_NEAR_MISSES = 10
DEFAULT_NONWORDS = 3
DEFAULT_OVERLAP = 0.67
MAX_SPELLED = 20_000  # More take over ten seconds, so they are spelled only on request.
