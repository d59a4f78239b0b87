#pragma once

#include <string>
#include <vector>

#include "cli/listing_options.h"
#include "freqbound/source.h"

namespace freqbound::cli {

// SOURCE, --with, and what another miner's output needs.
class SourceOptions {
 public:
  void declare_source(Options& options) {
    options.positional(
        "SOURCE", path_,
        "A summary, a facts file, a release of tables, a PSAT instance or another miner's output");
  }
  void declare_more(Options& options) {
    options.option(
        "--with", "MORE", more_,
        "A further source on the same rows, such as more facts or earlier answers; may be repeated");
    declare_listing_options(options, listing_);
  }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const ListingOptions& listing() const { return listing_; }
  [[nodiscard]] Source open(const Control& control) const {
    return with_more(Source::open(path_, listing_, control), control);
  }
  [[nodiscard]] Source with_more(Source source, const Control& control) const {
    for (const std::string& path : more_)
      source = source.with(Source::open(path, is_listing_file(path) ? listing_ : ListingOptions(), control));
    return source;
  }

 private:
  std::string path_;
  std::vector<std::string> more_;
  ListingOptions listing_;
};

}  // namespace freqbound::cli
