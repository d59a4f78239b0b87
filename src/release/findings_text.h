#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "freqbound/types/findings.h"
#include "io/record_writer.h"

// An audit's findings in words and records.
namespace fb {

std::string_view safety_name(freqbound::Safety verdict);
std::string_view exposure_name(freqbound::Exposure kind);

// "3", "2..5" or ">=1".
std::string count_text(std::uint64_t lower, const std::optional<std::uint64_t>& upper);
// The group, or else the place of a count that was left in a file.
const std::string& group_text(const freqbound::Finding& finding);
// What a reader learns, such as "small, recovered; all have diagnosed=Yes".
std::string exposure_text(const freqbound::Finding& finding);
// Which table to withhold, and what each would leave. Empty if the source has no tables.
std::string withholding_text(const freqbound::Finding& finding);
std::string verdict_sentence(const freqbound::Audit& audit);

void write_finding_records(const freqbound::Audit& audit, Sink& sink, Format format);

}  // namespace fb
