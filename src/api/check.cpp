#include <utility>

#include "api/source_access.h"
#include "freqbound/bound.h"
#include "io/input.h"
#include "io/proof_file.h"
#include "io/witness_file.h"
#include "model/fact_text.h"
#include "verify/verify.h"

namespace freqbound {
namespace {

std::string repair_text(const fb::Repair& repair) {
  if (!repair.fact.origin.file) return "";
  if (repair.rest == Consistency::inconsistent)
    return "changing this alone is not enough: other facts conflict too";
  if (repair.rest == Consistency::undecided) return "whether changing this alone is enough was not decided";
  if (!repair.range) return "the other facts leave its condition empty, so only removing it helps";
  const std::string range = fb::range_text(*repair.range, repair.share);
  return repair.tight ? "the other facts allow " + range : "the other facts allow no more than " + range;
}

}  // namespace

Verdict verdict_of(const fb::Source& source, const fb::Conflict& conflict) {
  Verdict verdict{Consistency::inconsistent,
                  {},
                  conflict.minimal,
                  conflict.argument,
                  conflict.fits_when_rounded,
                  conflict.fits_when_fractional,
                  "",
                  ""};
  for (const fb::Repair& repair : conflict.facts) {
    const fb::Origin& origin = repair.fact.origin;
    const fb::Range range = repair.range.value_or(fb::Range{});
    verdict.conflict.push_back(
        {origin.file ? *origin.file : "", origin.line, fb::place_text(origin, conflict.with_files),
         fb::fact_text(source.schema(), repair.fact), repair_text(repair),
         number_of(range.lower, fb::Rounding::down), number_of(range.upper, fb::Rounding::up)});
  }
  return verdict;
}

Verdict check(const Source& source, const CheckOptions& options, const Control& control) {
  const fb::Run run(control);
  const fb::Source& facts = source_of(source);
  warn_of_near_duplicates(facts, run);
  for (const auto& release : facts.releases()) release->refuse_doubts();
  const fb::Checked checked = fb::check_source(fb::Scoper(facts, true), options, true, run);
  Verdict verdict = checked.conflict ? verdict_of(facts, *checked.conflict) : Verdict();
  verdict.consistency = checked.consistency;
  if (options.witness && checked.witness)
    verdict.witness = fb::witness_csv(facts.schema(), *checked.witness, true);
  if (options.witness && !checked.witness && checked.consistency == Consistency::consistent) {
    run.warn("the summary is too wide to build a witness for; the data that it was mined from is one");
  }
  if (options.proof && checked.conflict) {
    if (checked.conflict->claim)
      verdict.proof = fb::proof_json({source.unit() == Unit::count, {*checked.conflict->claim}});
    if (verdict.proof.empty())
      run.warn(
          "there is no proof to write: the verdict rests on an exact search which a proof file cannot hold");
  }
  return verdict;
}

ProofCheck verify(std::string_view proof, const Source& source, const Control& control,
                  const std::string& name) {
  const fb::Proof parsed = fb::parse_proof(proof, name);
  if (auto objection = fb::objection_to(parsed, source_of(source), fb::Run(control)))
    return {false, {}, std::move(*objection)};
  ProofCheck result{true, {}, ""};
  for (const fb::Proof::Claim& claim : parsed.claims) {
    const std::string conclusion = claim.conclusion ? fb::inequality_text(*claim.conclusion, parsed.counts)
                                                    : "no data set fits the facts";
    result.claims.push_back(conclusion + (claim.whole_rows ? ", in whole rows" : ""));
  }
  return result;
}

ProofCheck verify_file(const std::string& path, const Source& source, const Control& control) {
  return verify(fb::read_text(path, fb::Run(control)), source, control, fb::display_name(path));
}

}  // namespace freqbound
