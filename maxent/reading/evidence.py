"""The thresholds by which every detector decides.

They are arbitrary. Each lies in a wide gap between the published dictionaries that have a habit
and those that have only a few stray rows of it.
"""

RARE = 0.002  # What a language has only in its loans.
SLIPS = 0.02  # What a convention rules out, a careful list still has this often.
SELDOM = 0.05  # Rows of a published dictionary that cannot be read; the rarer of two sounds.
FEW = 0.1  # A smaller share of rows than this are strays.
MANY = 0.25  # For signs that loans keep from their spelling, such as accents.
HALF = 0.5
MOST = 0.6
NEARLY_ALL = 0.9
ENOUGH = 10  # Rows that show a habit, and not a chance.
TOP = 20  # Titles, the header and the footer are within so many rows of an end.
LONG_LIST = 2000  # So many rows show a table's layout, and only a dictionary has more.
SAMPLE = 30_000  # Of a longer list, about so many rows tell as much as all.


def shows(count: float, total: float, share: float) -> bool:
    """Say that ``count`` rows are this share of ``total``, and not one lone row against others."""
    return count >= share * total and (count > 1 or count == total == 1)


def is_habit(count: float, total: float) -> bool:
    """Say that ``count`` rows are more than strays, by their number or by their share."""
    return count >= ENOUGH or shows(count, total, FEW)


def is_rule(count: float, total: float, exceptions: float = FEW) -> bool:
    """Say that all of ``total`` rows agree, but for one or under this share of ``exceptions``."""
    others = total - count
    return count > others + 1 and not shows(others, total, exceptions) if others else count > 0
