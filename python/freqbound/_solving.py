"""Puts questions to a source, and turns the library's results into Python's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _core, _options
from ._answers import Answer, ConflictingFact, ProofCheck, Verdict, records
from ._options import Keywords, is_path, path_bytes
from ._run import Run

if TYPE_CHECKING:
    from ._frames import Answers
    from ._sources import Source


def _list_files(source: Source, options: Mapping[str, object], answers: int, run: Run) -> None:
    run.reading(*source._inputs)
    run.writing(options.get("proof"), "proof")
    run.writing_witnesses(options.get("witness"), answers)


def _save_evidence(result: _core.Answers | _core.Verdict, options: Mapping[str, object]) -> None:
    if is_path(options.get("witness")):
        result.save_witnesses(path_bytes(options["witness"]))
    if is_path(options.get("proof")) and result.proof:
        _core.write_file(path_bytes(options["proof"]), result.proof)


def bound(source: Source, query: object, options: Mapping[str, object]) -> Answer | Answers:
    keywords = Keywords(options)
    with Run(keywords) as run:
        bounding = keywords.fill(_core.BoundOptions)
        keywords.finish("with_")
        queries = _options.queries(query)
        run.reading(None if isinstance(query, str) else query)
        _list_files(source, options, len(queries), run)
        result = _core.bound(source._source, queries, bounding, run)
    _save_evidence(result, options)
    found = records(result.write(_core.Format.jsonl, bounding))
    if options.get("witness"):
        for record, (lower, upper) in zip(found, result.witnesses(), strict=True):
            record.update(lower_witness=lower or None, upper_witness=upper or None)
    if isinstance(query, str):
        text = result.write(_core.Format.table, bounding).rstrip("\n")
        return Answer(**found[0], proof=result.proof or None, _text=text)

    from ._frames import Answers, frame_of

    answers = Answers(frame_of(found, ["query", "unit", "lower", "upper", "status", "reason"], run.notes))
    if result.proof:
        answers.attrs["proof"] = result.proof
    return answers


def check(source: Source, options: Mapping[str, object]) -> Verdict:
    keywords = Keywords(options)
    with Run(keywords) as run:
        checking = keywords.fill(_core.CheckOptions)
        keywords.finish("with_")
        _list_files(source, options, 0, run)
        result = _core.check(source._source, checking, run)
    _save_evidence(result, options)
    return Verdict(
        verdict=result.verdict,
        conflict=tuple(ConflictingFact(*fact) for fact in result.conflict()),
        minimal=result.minimal,
        argument=result.argument,
        fits_when_rounded=result.fits_when_rounded,
        fits_when_fractional=result.fits_when_fractional,
        witness=result.witness or None,
        proof=result.proof or None,
        _text=result.text().rstrip("\n"),
    )


def verify(source: Source, proof: Any, options: Mapping[str, object]) -> ProofCheck:
    if not is_path(proof):
        raise TypeError(
            f"expected the text or the path of a proof, not {proof!r}; ask for one with proof=True"
        )
    keywords = Keywords(options)
    with Run(keywords) as run:
        keywords.finish("with_")
        if isinstance(proof, str) and proof.lstrip().startswith("{"):
            result = _core.verify(proof, source._source, run)
        else:
            result = _core.verify_file(path_bytes(proof), source._source, run)
    return ProofCheck(result.accepted, tuple(result.claims), result.objection)
