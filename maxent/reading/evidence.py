"""The thresholds by which every detector decides.

They are arbitrary. Each lies in a wide gap between the published dictionaries that have a habit
and those that have only a few stray rows of it.
"""

FEW = 0.1  # A smaller share of rows than this are strays.
MOST = 0.6
NEARLY_ALL = 0.9
ENOUGH = 10  # Rows that show a habit, and not a chance.


def shows(count: float, total: float, share: float) -> bool:
    """Say that ``count`` rows are this share of ``total``, and not one lone row against others."""
    return count >= share * total and (count > 1 or count == total == 1)
