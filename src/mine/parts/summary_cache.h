#pragma once

#include <cstddef>
#include <list>

#include "mine/parts/parted_rows.h"
#include "model/summary.h"

namespace fb {

// Rows in parts are mined through their summary: it takes few passes, and gives the same results.
class SummaryCache {
 public:
  // A ranking of the summary's own items, with the ranks of the one that was asked about.
  struct View {
    const Summary& summary;
    Ranking ranking;
  };

  explicit SummaryCache(const PartedRows& rows) : rows_(rows) {}

  // Good for sets of up to `max_size` items, for as long as this lives.
  const View& at(const Ranking& ranking, std::size_t max_size, const Run& run);

 private:
  const PartedRows& rows_;
  std::list<Summary> summaries_;
  // Of the last summary.
  Ranking ranking_;
  std::list<View> views_;
};

}  // namespace fb
