"""Mine itemsets, and prove bounds on the count of any Boolean formula.

    import freqbound as fb
    summary = fb.summarize("baskets.csv", min_support=0.05)
    summary.bound("bread & !milk")

NumPy, pandas and pyarrow are imported only when a call needs them.
"""

from . import _core
from . import spark as spark
from ._answers import Answer, ConflictingFact, ProofCheck, Verdict
from ._audit import audit, draft_release
from ._data import Data, count, read
from ._errors import (
    Error,
    FileError,
    FreqboundWarning,
    InconsistentError,
    InputError,
    MissingFileError,
    StoppedError,
)
from ._mining import count_itemsets, levels, mine, rules, write_itemsets, write_rules
from ._opening import bound, check, info, load, verify
from ._sources import Facts, Source, Summary
from ._summarizing import summarize

__version__ = _core.version()
__all__ = [
    "Answer",
    "ConflictingFact",
    "Data",
    "Error",
    "Facts",
    "FileError",
    "FreqboundWarning",
    "InconsistentError",
    "InputError",
    "MissingFileError",
    "ProofCheck",
    "Source",
    "StoppedError",
    "Summary",
    "Verdict",
    "audit",
    "bound",
    "check",
    "count",
    "count_itemsets",
    "draft_release",
    "info",
    "levels",
    "load",
    "mine",
    "read",
    "rules",
    "summarize",
    "verify",
    "write_itemsets",
    "write_rules",
]

# Tracebacks and pickles then name what users import.
for _name in __all__:
    globals()[_name].__module__ = __name__
