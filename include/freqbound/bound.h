#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "freqbound/queries.h"
#include "freqbound/source.h"
#include "freqbound/types/bound_options.h"

namespace freqbound {

/// Proved bounds on each query. A time limit or an interrupt ends the search but not the call: every
/// interval still holds, with Reason::limit. Facts that conflict are an InconsistentError that names them.
FREQBOUND_API Answers bound(const Source& source, const std::vector<Query>& queries,
                            const BoundOptions& options = {}, const Control& control = {});
FREQBOUND_API Answer bound(const Source& source, const std::string& query, const BoundOptions& options = {},
                           const Control& control = {});

/// Whether all the facts can be true, and if not, which conflict. A limit makes it `undecided`.
FREQBOUND_API Verdict check(const Source& source, const CheckOptions& options = {},
                            const Control& control = {});

/// Checks the JSON of a proof against a source. Text that is no proof at all is an InputError about `name`.
FREQBOUND_API ProofCheck verify(std::string_view proof, const Source& source, const Control& control = {},
                                const std::string& name = "the proof");
FREQBOUND_API ProofCheck verify_file(const std::string& path, const Source& source,
                                     const Control& control = {});

/// The words that the output formats use, such as "whole rows" or "inconsistent".
FREQBOUND_API std::string_view name_of(Unit unit);
FREQBOUND_API std::string_view name_of(Reason reason);
FREQBOUND_API std::string_view name_of(Consistency consistency);
/// The status as a sentence for people.
FREQBOUND_API std::string status_text(const Answer& answer);
FREQBOUND_API std::string verdict_text(const Verdict& verdict);

/// `options` decides which columns there are.
FREQBOUND_API void write_answers(const Answers& answers, Sink& sink, Format format,
                                 const BoundOptions& options = {});
FREQBOUND_API void write_verdict(const Verdict& verdict, Sink& sink, Format format);
FREQBOUND_API void write_proof_check(const ProofCheck& result, Sink& sink, Format format);

/// The files that write_witnesses() may write for that many answers, or with none, for a verdict.
FREQBOUND_API std::vector<std::string> witness_paths(const std::string& folder, std::size_t answers = 0);
/// Writes lower.csv and upper.csv, or for several answers 1-lower.csv and so on, and returns their paths.
/// The folder is made if need be.
FREQBOUND_API std::vector<std::string> write_witnesses(const Answers& answers, const std::string& folder);
/// Writes witness.csv, if there is one.
FREQBOUND_API std::vector<std::string> write_witnesses(const Verdict& verdict, const std::string& folder);

}  // namespace freqbound
