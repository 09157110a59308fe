from . import stress, variation
from .errors import InputError, LimitError, MaxentError, RowErrors
from .grammar.class_queries import natural_classes
from .grammar.entries import Entry, Tier
from .grammar.model import Constraint, Grammar
from .grammar.reading import load_grammar, parse_grammar
from .grammar.ucla_export import export_ucla
from .grammar.ucla_import import import_ucla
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
    "export_ucla",
    "fit",
    "import_ucla",
    "load_features",
    "load_grammar",
    "load_lexicon",
    "load_words",
    "natural_classes",
    "parse_grammar",
    "stress",
    "variation",
]
