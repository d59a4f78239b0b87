"""What a reader of published tables can work out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core
from ._answers import records
from ._errors import InputError
from ._opening import as_source, open_with
from ._options import Keywords, is_path, path_bytes
from ._run import Run

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

    from ._keywords import Auditing, FilePath
    from ._sources import Source


def draft_release(*tables: FilePath) -> str:
    """The text of a release file for these tables, to be kept in the current folder, with "?" to fill in."""
    with Run(Keywords({})) as run:
        return _core.draft_release([path_bytes(table) for table in tables], run).text


def _as_tables(source: Any, run: Run) -> _core.Source | None:
    """None unless these are paths of published tables."""
    paths = source if isinstance(source, list | tuple) else [source]
    if not paths or not all(is_path(path) and _core.is_table_file(path_bytes(path)) for path in paths):
        return None
    draft = _core.draft_release([path_bytes(path) for path in paths], run)
    if draft.source is None:
        advice = "a release file must say how to read this; `draft_release` gives one to complete"
        raise InputError("\n".join([advice, *draft.questions]))
    return draft.source


def _native(source: Source, run: Run) -> _core.Source:
    run.reading(*source._inputs)
    return source._source


def audit(source: object, threshold: int = 5, **options: Unpack[Auditing]) -> pd.DataFrame:
    """Find the small or hidden groups that a reader of a release, a table or any other source can work out.

    There is one row for each group that is not safe, with `cell`, `lower`, `upper`, `verdict` and `kind`.
    `attrs["verdict"]` is that of the whole audit: an empty frame is "undecided" if the search was cut short,
    or while `attrs["questions"]` lists something in the files that is not accounted for. `attrs["unused"]`
    has the place of each figure that was not used, and the reason.

    Args:
        threshold: a group is small if it has at least one member and fewer than this.
        by: list every cell of the cross-tabulation of these attributes, safe or not.
        explain: add the argument for each exposed group.
        report: put one HTML page in `attrs["report"]`; a path is a file to write it to as well.
        with_: a further source, such as what a reader also knows.
    """
    from ._frames import frame_of

    by = options.get("by")
    keywords = Keywords(options, threshold=threshold, by=by.split(",") if isinstance(by, str) else by)
    with Run(keywords) as run:
        auditing = keywords.fill(_core.AuditOptions)
        listed = keywords.given(_core.ListingOptions)
        keywords.finish("with_", *listed)
        run.writing(options.get("report"), "report")
        opened = (None if listed else _as_tables(source, run)) or _native(open_with(source, options)[0], run)
        if (more := options.get("with_")) is not None:
            opened = opened.with_(_native(as_source(more, {"quiet": True}), run))
        result = _core.audit(opened, auditing, run)
    if is_path(options.get("report")):
        _core.write_file(path_bytes(options["report"]), result.report)
    frame = frame_of(records(result.write()), ["cell", "lower", "upper", "verdict", "kind"], run.notes)
    frame["query"] = result.queries()
    frame.attrs.update({**result.overview(), "report": result.report or None}.items())
    return frame
