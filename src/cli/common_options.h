#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/options.h"
#include "freqbound/file_list.h"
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
  // Open every output before the work. None may be another, or a file that is read under control().
  [[nodiscard]] Output open_output(bool summary = false) const;
  [[nodiscard]] FileList& files() const { return files_; }
  [[nodiscard]] Format format() const { return chosen_format.value_or(Format::table); }

  std::optional<Format> chosen_format;
  std::string output = "-";

 private:
  unsigned threads_ = 0;
  std::optional<double> time_limit_;
  bool quiet_ = false;
  mutable FileList files_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

inline constexpr const char* kQueryHelp =
    "Queries:\n"
    "  a & b   a | b   !a   a ^ b   a -> b   and, or, not, either but not both, implies\n"
    "  \"whole milk\"                          a name with spaces or signs\n"
    "  age=old   age in {young, middle}      an attribute with values\n"
    "  atleast(2, a, b, c)                   also atmost and exactly\n"
    "  a given b                             the share of the rows with b that have a\n"
    "  [a] - 2*[b]                           a combination of counts";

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
// For a file that has no rows: an InputError if an option would choose among them.
void refuse_row_options(const ReadOptions& options, const std::string& path);

}  // namespace freqbound::cli
