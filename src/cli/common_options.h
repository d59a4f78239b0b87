#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.h"
#include "freqbound/output.h"
#include "freqbound/queries.h"
#include "freqbound/types/control.h"
#include "freqbound/types/format.h"
#include "freqbound/types/read_options.h"

namespace freqbound::cli {

// --format, -o, --threads, --time-limit and --quiet.
class CommonOptions {
 public:
  void declare(Options& options);
  // For a command whose -o or --format means more: it declares those itself, and may point them here.
  void declare_run_options(Options& options);

  // Ask anew for each call of the library: the time limit is what is left of the user's.
  [[nodiscard]] Control control() const;
  [[nodiscard]] Output open_output() const { return Output(output, control()); }

  Format format = Format::table;
  std::string output = "-";

 private:
  unsigned threads_ = 0;
  std::optional<double> time_limit_;
  bool quiet_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// QUERY... and --queries FILE. Declare it after the other positional arguments.
class QueryOptions {
 public:
  void declare(Options& options);
  // Those typed, then those of the file. An InputError if neither was given.
  [[nodiscard]] std::vector<Query> read(const Control& control) const;

  std::vector<std::string> typed;
  std::string file;
};

// --layout, --where and the rest, under their own heading.
void declare_read_options(Options& options, ReadOptions& target);

}  // namespace freqbound::cli
