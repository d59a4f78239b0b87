"""The package's exceptions. Each is also the built-in one that a caller would try to catch."""

import errno
import os
import re


class Error(Exception):
    """The base of every failure that freqbound reports."""


class InputError(Error, ValueError):
    """Bad data, or a bad file, formula or option."""


class FileError(InputError, OSError):
    """A file could not be opened, read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file or folder."""


class InconsistentError(Error, ValueError):
    """No data set fits the facts, so there is no interval to give."""


class StoppedError(Error, RuntimeError):
    """The call met a limit before it had a result."""


class FreqboundWarning(UserWarning):
    """Something may not be what you meant."""


_CHOICE = (
    r"(?<![\w-])--(layout|blanks|scope|method|source-kind|source-unit) "
    r"(baskets|table|long|unknown|query|all|lp|frequent|closed|count|percent|share)\b"
)
_OPTION = (
    r"(?<![\w-])--(basket|bins|by|blanks|columns|consequent|drop|encoding|exact|exclude|fractional|item"
    r"|keep-[a-z]+|layout|max-[a-z-]+|memory|min-[a-z]+|missing|require|rows|rule-depth|scope|separator|sheet|skip"
    r"|no-header|quantities|split|source-[a-z-]+|threshold|time-limit|top|weight|where)\b"
)


def with_keywords(message: str) -> str:
    """The library's messages name the command's options; here they are keywords."""
    if "--" not in message:
        return message
    message = re.sub(_CHOICE, lambda found: f'{found[1].replace("-", "_")}="{found[2]}"', message)
    return re.sub(_OPTION, lambda found: f"`{found[1].replace('-', '_')}`", message)


def from_library(kind: str, message: str) -> Error:
    """Called by the extension for each exception of the library."""
    if kind == "file" and os.strerror(errno.ENOENT).lower() in message.lower():
        return MissingFileError(message)
    kinds = {
        "file": FileError,
        "input": InputError,
        "inconsistent": InconsistentError,
        "stopped": StoppedError,
    }
    return kinds.get(kind, Error)(with_keywords(message))
