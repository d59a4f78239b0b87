"""`python -m freqbound` is the command."""

import sys

from ._parquet import run_command

sys.exit(run_command(sys.argv[1:]))
