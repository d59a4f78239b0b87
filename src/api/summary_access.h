#pragma once

#include <memory>

#include "base/run.h"
#include "freqbound/summary.h"
#include "model/summary.h"

namespace freqbound {

// As many rows as a summary file can have.
inline constexpr std::uint64_t kLargestMinCount = std::uint64_t{1} << 60;

struct Summary::Impl {
  std::shared_ptr<const fb::Summary> summary;
};

inline const std::shared_ptr<const fb::Summary>& summary_of(const Summary& summary) {
  return summary.impl().summary;
}

Summary make_summary(fb::Summary summary);

// For one that was mined from `data`, whose items have these counts: it gains all that it takes to judge a
// name that it lacks, and loses every rare name.
Summary make_summary(fb::Summary summary, const Data& data, std::span<const std::uint64_t> counts,
                     const fb::Run& run);

// The count that `threshold` asks of this many rows.
std::uint64_t min_count_of(const Threshold& threshold, std::uint64_t rows);

// "minimum count 7 (7% of 100 rows)".
std::string threshold_text(std::uint64_t min_count, std::uint64_t rows);

// Says how near the most common item came.
void warn_nothing_frequent(const fb::Vocabulary& vocabulary, std::span<const std::uint64_t> counts,
                           std::uint64_t rows, const fb::Run& run);

}  // namespace freqbound
