#pragma once

#include <string>

#include "cli/common_options.h"
#include "freqbound/listing.h"
#include "freqbound/mine.h"

namespace freqbound::cli {

// What mine and rules both take: the source, how to read it, and which results are wanted.
class MiningOptions {
 public:
  void declare_selection(Options& options);
  void declare_reading(Options& options);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] DataOrSummary read(const Control& control) const;

  Selection selection;

 private:
  std::string path_;
  ReadOptions reading_{.memory = "auto"};
  ListingOptions listing_;
};

}  // namespace freqbound::cli
