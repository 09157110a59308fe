from . import stress, variation
from .errors import InputError, LimitError, MaxentError, RowErrors
from .grammar.entries import Entry, Tier
from .grammar.model import Constraint, Grammar
from .grammar.reading import load_grammar, parse_grammar
from .learning.fitting import FitResult, fit
from .phonology.chart_files import load_features
from .phonology.features import FeatureChart
from .phonology.lexicon import Lexicon, WordList, load_lexicon, load_words

__all__ = [
    "Constraint",
    "Entry",
    "FeatureChart",
    "FitResult",
    "Grammar",
    "InputError",
    "Lexicon",
    "LimitError",
    "MaxentError",
    "RowErrors",
    "Tier",
    "WordList",
    "fit",
    "load_features",
    "load_grammar",
    "load_lexicon",
    "load_words",
    "parse_grammar",
    "stress",
    "variation",
]
