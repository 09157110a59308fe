from . import stress, variation
from .alternations.prediction import predict
from .charts.features import FeatureChart
from .designs.disagreements import disagreements
from .designs.generation import generate
from .designs.isolates import isolates
from .designs.matching import match
from .designs.minimal_pairs import minimal_pairs
from .designs.nonwords import nonwords_for
from .designs.results import Stimuli
from .designs.splitting import split
from .errors import InputError, LimitError, MaxentError, RowErrors
from .grammar.entries import Entry, Tier
from .grammar.model import Constraint, Grammar
from .grammar.reading import load_grammar, parse_grammar
from .inputs import detect_plan
from .learning.criticism.comparison import compare
from .learning.criticism.critique import Critique, check
from .learning.criticism.garbage import Garbage, garbage_test
from .learning.criticism.strata import compare_strata
from .learning.criticism.weights import weight_table
from .learning.fitting import FitResult, fit
from .learning.induction.changes.learner import PairInduction
from .learning.induction.learner import InductionResult, induce
from .learning.induction.statements.sketch import Sketch, sketch
from .learning.pair_fitting import PairFit
from .lexical.class_queries import natural_classes
from .lexical.cooccurrence import Cooccurrence, syllable_cooccurrence, tier_cooccurrence
from .lexical.findings import Findings
from .lexical.gap_tables import Gaps
from .lexical.gaps import gaps
from .lexical.inventory import Inventory, inventory
from .lexical.onsets_and_codas import consonant_positions
from .lexical.survey import Survey, survey
from .lists.dealing import make_lists
from .lists.list_files import write_lists
from .models.scoring import Scorer, score
from .pools.population import TooFewWordsError
from .ratings.calibration import Calibration, calibrate
from .ratings.evaluation import Evaluation
from .ratings.predictors import evaluate
from .ratings.reading import load_ratings
from .ratings.studies import Ratings
from .reading.chart_files import load_features
from .reading.plan import Plan
from .reading.plan_files import load_plan, plan_text
from .reading.word_lists import Lexicon, WordList, load_lexicon, load_words
from .report.document import Report, make_report
from .report.plots.figures import figure_svg, save_figure
from .report.plots.lexical import heat_map, positions_plot
from .report.plots.scatter import scatter_plot
from .speech.audio_files import speak
from .ucla.reading import import_ucla
from .ucla.writing import export_ucla
from .version import __version__
from .web.server import Workbench

__all__ = [
    "Calibration",
    "Constraint",
    "Cooccurrence",
    "Critique",
    "Entry",
    "Evaluation",
    "FeatureChart",
    "Findings",
    "FitResult",
    "Gaps",
    "Garbage",
    "Grammar",
    "InductionResult",
    "InputError",
    "Inventory",
    "Lexicon",
    "LimitError",
    "MaxentError",
    "PairFit",
    "PairInduction",
    "Plan",
    "Ratings",
    "Report",
    "RowErrors",
    "Scorer",
    "Sketch",
    "Stimuli",
    "Survey",
    "Tier",
    "TooFewWordsError",
    "WordList",
    "Workbench",
    "__version__",
    "calibrate",
    "check",
    "compare",
    "compare_strata",
    "consonant_positions",
    "detect_plan",
    "disagreements",
    "evaluate",
    "export_ucla",
    "figure_svg",
    "fit",
    "gaps",
    "garbage_test",
    "generate",
    "heat_map",
    "import_ucla",
    "induce",
    "inventory",
    "isolates",
    "load_features",
    "load_grammar",
    "load_lexicon",
    "load_plan",
    "load_ratings",
    "load_words",
    "make_lists",
    "make_report",
    "match",
    "minimal_pairs",
    "natural_classes",
    "nonwords_for",
    "parse_grammar",
    "plan_text",
    "positions_plot",
    "predict",
    "save_figure",
    "scatter_plot",
    "score",
    "sketch",
    "speak",
    "split",
    "stress",
    "survey",
    "syllable_cooccurrence",
    "tier_cooccurrence",
    "variation",
    "weight_table",
    "write_lists",
]
