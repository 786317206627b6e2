"""Score Clock Drawing Tests. The names below are the whole public API; see docs/commands.md.

import cdt_core
print(cdt_core.score("clock.png").summary())
"""

from cdt_core.api.explaining import classify, deletion_check, saliency, sanity_check
from cdt_core.api.scoring import evaluate, score, score_all
from cdt_core.case.case import Case, Unreadable
from cdt_core.errors import InputError, UnreadableError
from cdt_core.scorers.scorer import Scorer
from cdt_core.scoring.limits import Grades, Limits
from cdt_core.version import VERSION as __version__

__all__ = [
    "Case",
    "Grades",
    "InputError",
    "Limits",
    "Scorer",
    "Unreadable",
    "UnreadableError",
    "__version__",
    "classify",
    "deletion_check",
    "evaluate",
    "saliency",
    "sanity_check",
    "score",
    "score_all",
]
