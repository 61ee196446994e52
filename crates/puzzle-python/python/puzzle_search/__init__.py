"""A sliding-tile solver and heuristic-search workbench.

>>> import puzzle_search as ps
>>> ps.solve("23415x768").length
19

Keywords are the flags of the ``puzzle`` command, with ``_`` for ``-``. Bad input raises
``ValueError``. A search releases the interpreter's lock, and Ctrl-C stops it.
"""

from ._arrays import best_moves, estimates, successors
from ._board import Board, GoalPattern
from ._compare import Comparison, compare, report
from ._domain import Domain
from ._heuristic import Heuristic, HeuristicCheck, check_heuristic
from ._native import VERSION
from ._problems import generate, read
from ._results import Problem, Result
from ._solve import distances, shorten, solve, solve_all
from ._trace import Trace, trace
from ._verify import Verdict, verify

__version__: str = VERSION

__all__ = [
    "Board",
    "Comparison",
    "Domain",
    "GoalPattern",
    "Heuristic",
    "HeuristicCheck",
    "Problem",
    "Result",
    "Trace",
    "Verdict",
    "best_moves",
    "check_heuristic",
    "compare",
    "distances",
    "estimates",
    "generate",
    "read",
    "report",
    "shorten",
    "solve",
    "solve_all",
    "successors",
    "trace",
    "verify",
]
