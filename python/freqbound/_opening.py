"""Opening sources, and the commands that take a source of any kind."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, overload

from . import _core
from ._data import Data, read
from ._errors import InputError
from ._listings import import_itemsets, is_itemsets
from ._options import Keywords, is_path, path_bytes
from ._run import Run
from ._sources import Facts, Source, Summary

if TYPE_CHECKING:
    from collections.abc import Iterable

    from typing_extensions import Unpack

    from ._answers import Answer, ProofCheck, Verdict
    from ._frames import Answers
    from ._inputs import Label
    from ._keywords import Bounding, Checking, FilePath, Listing, Reading, Running


def _load_again(name: str, content: bytes) -> Source:
    from pathlib import Path
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        (Path(folder) / name).write_bytes(content)
        return load(Path(folder) / name, quiet=True)


def _open_facts(path: bytes, run: Run) -> Source:
    from pathlib import Path

    native = _core.open_source(path, run)
    file = Path(os.fsdecode(path))
    # A pickle holds the content, as the file may change. A release refers to other files, so it cannot.
    if file.is_file() and file.suffix.lower() != ".toml":
        return Source(native, (_load_again, (file.name, file.read_bytes())), run.inputs)
    return Source(native, (load, (file.absolute(),)), run.inputs)


def open_summary(
    source: object, listing: _core.ListingOptions, listed: list[str], run: Run
) -> tuple[Summary, Label] | None:
    """None unless it is a summary or a list of itemsets. `listed` names the keywords given on that."""
    if is_itemsets(source):
        native, label = import_itemsets(source, listing, run)
        return Summary(native, run.inputs), label
    if _core.is_summary_file(path := path_bytes(source)):
        for name in listed:
            raise InputError(f"`{name}` does not apply to a summary, which records its own")
        return Summary(_core.load_summary(path, run), run.inputs), str
    if not _core.is_facts_file(path) and (listed or _core.is_listing_file(path)):
        return Summary(_core.import_listing(path, listing, run), run.inputs), str
    return None


def _not_a_source(given: object, expected: str) -> str:
    advice = (
        "; if it is data, `summarize` it first, and if it is a published table, save it and give its path"
    )
    rows = isinstance(given, Data) or hasattr(given, "shape")
    return f"expected {expected}, not {type(given).__name__}{advice if rows else ''}"


def load(source: object, **options: Unpack[Listing]) -> Summary | Any:
    """Open a summary or another miner's output as a Summary, and any other file of facts as a Source.

    Another miner's output is a path, or a DataFrame from mlxtend. It needs what it does not record: `rows`,
    `source_min_count`, `source_kind` ("frequent" or "closed"), `source_max_size` (0 for no limit) and, if two
    readings fit, `source_unit`. A frame from `mine` records them, in a Parquet file too.
    """
    keywords = Keywords(options)
    with Run(keywords) as run:
        listed = keywords.given(_core.ListingOptions)
        listing = keywords.fill(_core.ListingOptions)
        keywords.finish()
        if not is_path(source) and not is_itemsets(source):
            raise TypeError(_not_a_source(source, "a path or a frame of itemsets"))
        opened = open_summary(source, listing, listed, run)
        return opened[0] if opened else _open_facts(path_bytes(source), run)


def as_source(source: object, options: Mapping[str, Any]) -> Source:
    if isinstance(source, Source):
        return source
    if isinstance(source, Mapping):
        return Facts(source)
    if isinstance(source, list | tuple) and source:
        # By halves, since each step copies both sides.
        if (half := len(source) // 2) == 0:
            return as_source(source[0], options)
        return as_source(source[:half], options).with_(source[half:])
    if hasattr(source, "to_json") and {"query", "lower", "upper"} <= set(getattr(source, "columns", ())):
        return _earlier_answers(source)
    if not is_path(source) and not is_itemsets(source):
        raise TypeError(_not_a_source(source, "a summary, facts or a path"))
    return load(source, quiet=options.get("quiet", False))


def open_with(source: object, options: Mapping[str, Any]) -> tuple[Source, dict[str, Any]]:
    """The source, and the keywords that are left once another miner's output has taken its own."""
    own = {name: value for name, value in options.items() if hasattr(_core.ListingOptions, name)}
    if not own or not (is_path(source) or is_itemsets(source)):
        return as_source(source, options), dict(options)
    left = {name: value for name, value in options.items() if name not in own}
    return load(source, quiet=options.get("quiet", False), **own), left


def _earlier_answers(frame: Any) -> Source:
    import json

    # The json module keeps every digit of a float, which pandas does not.
    kept = frame[["query", "unit", "lower", "upper", "status"]].astype(object)
    lines = "".join(json.dumps(record) + "\n" for record in kept.where(kept.notna(), None).to_dict("records"))
    return _load_again("answers.jsonl", lines.encode())


@overload
def bound(source: object, query: str, **options: Unpack[Bounding]) -> Answer: ...  # type: ignore[overload-overlap]
@overload
def bound(
    source: object, query: Iterable[str] | os.PathLike[str], **options: Unpack[Bounding]
) -> Answers: ...
def bound(
    source: object, query: Iterable[str] | os.PathLike[str], **options: Unpack[Bounding]
) -> Answer | Answers:
    """`Source.bound` on a Source, a path or a mapping of facts."""
    opened, left = open_with(source, options)
    answers: Answer | Answers = opened.bound(query, **left)
    return answers


def check(source: object, **options: Unpack[Checking]) -> Verdict:
    """`Source.check` on a Source, a path or a mapping of facts."""
    opened, left = open_with(source, options)
    return opened.check(**left)


def verify(proof: FilePath, source: object, **options: Unpack[Running]) -> ProofCheck:
    """`Source.verify` on a Source, a path or a mapping of facts."""
    opened, left = open_with(source, options)
    return opened.verify(proof, **left)


def info(source: object, **options: Unpack[Reading]) -> dict[str, Any]:
    """How data is read and what it holds, or what a summary or a source of facts holds."""
    if is_path(source) and (_core.is_summary_file(path := path_bytes(source)) or _core.is_facts_file(path)):
        source = as_source(source, options)
    if not isinstance(source, Source):
        return read(source, **options).info()
    for name in Keywords(options).given(_core.ReadOptions):
        raise InputError(f"`{name}` needs the data, and this has only counts")
    return source.info()
