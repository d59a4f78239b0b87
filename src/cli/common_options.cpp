#include "cli/common_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iterator>

#include "cli/console.h"
#include "freqbound/types/errors.h"

namespace freqbound::cli {

void CommonOptions::declare(Options& options) {
  options.group("Output");
  options.choice<std::optional<Format>, Format>(
      "--format", chosen_format, {{"table", Format::table}, {"csv", Format::csv}, {"jsonl", Format::jsonl}},
      "How results are written (default: table)");
  options.option("-o,--output", "FILE", output, "Write results here, not to standard output");
  declare_run_options(options);
}

void CommonOptions::declare_run_options(Options& options) {
  options.group("Running");
  options.option("--threads", "N", threads_, "Use at most this many cores (default: all)");
  options.option("--time-limit", "SECONDS", time_limit_, "Stop after this long");
  options.flag("-q,--quiet", quiet_, "Print only warnings and errors on standard error");
  options.group("Options");
}

Control CommonOptions::control() const {
  Control control;
  control.threads = threads_;
  control.interrupt = &interrupt_flag();
  if (time_limit_) {
    // In whole hundredths, since messages quote it.
    const double spent = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    control.time_limit = std::clamp(std::ceil(100 * (*time_limit_ - spent)) / 100, 0.0, *time_limit_);
  }
  control.on_read = [this](const std::string& path) { files_.add_input(path); };
  control.on_warning = [](std::string_view line) { print_message("warning: ", line); };
  if (!quiet_) {
    control.on_note = [](std::string_view line) { print_message("", line); };
    control.on_progress = print_progress;
  }
  return control;
}

Output CommonOptions::open_output(bool summary) const {
  check_output_name(output, summary);
  files_.add_output(output, "-o");
  const std::string extension = std::filesystem::path(output).extension().string();
  const bool sheet = extension == ".csv";
  if (!chosen_format && (sheet || extension == ".json" || extension == ".jsonl"))
    print_message("warning: ", fmt::format("{} gets plain text; you may want --format {}", output,
                                           sheet ? "csv" : "jsonl"));
  return Output(output, control());
}

void QueryOptions::declare(Options& options) {
  options.positional("QUERY", typed, "A formula in quotes, such as 'bread & (milk | !eggs)'");
  options.option("--queries", "FILE", file, "Read queries from this file, one a line");
}

std::vector<Query> QueryOptions::read(const Control& control) const {
  if (typed.empty() && file.empty()) throw InputError("give a query, or a file of them with --queries");
  std::vector<Query> queries = make_queries(typed);
  if (!file.empty()) std::ranges::move(read_queries(file, control), std::back_inserter(queries));
  return queries;
}

void declare_read_options(Options& options, ReadOptions& target) {
  options.group("Reading data");
  options.choice("--layout", target.layout,
                 {{"baskets", Layout::baskets}, {"table", Layout::table}, {"long", Layout::long_lines}},
                 "One basket a line; one record a row; or one line for each basket and item");
  options.option("--basket", "COLUMN", target.basket, "In the long layout, the column that names the basket");
  options.option("--item", "COLUMN", target.item, "In the long layout, the column that names the item");
  options.option("--where", "CONDITION", target.where,
                 "Keep only rows that meet it, as in 'Quantity>0'; may be repeated");
  options.option("--columns", "A,B", target.columns, "Use only these columns of a table");
  options.option("--drop", "A,B", target.drop, "Leave these columns of a table out");
  options.option(
      "--bins", "COLUMN=CUTS", target.bins,
      "Cut a column at numbers (age=18,40,65) or into bins of equal size (age:4); may be repeated");
  options.option("--weight", "COLUMN", target.weight,
                 "How much each row counts (default: the column _weight)");
  options.option("--missing", "A,B",
                 Options::Take([&target](const std::string& words) { target.missing.emplace(1, words); }),
                 "What marks a missing answer, besides a blank (default: NA, N/A, NaN, ? and the like)");
  options.flag("--keep-empty", target.keep_empty, "Keep empty lines as empty baskets");
  options.option("--split", "SIGN", target.split,
                 "What separates several items in one cell, such as ';' or space; none keeps cells whole");
  options.flag("--quantities", target.quantities, "Each column is an item, and a number above 0 is a yes");
  options.flag("--no-header", target.no_header,
               "The first line is a record; the columns are column1, column2...");
  options.option("--separator", "CHARACTER", target.separator,
                 "One character, tab or space (default: recognised)");
  options.option("--encoding", "NAME", target.encoding, "Such as windows-1252 (default: recognised)");
  options.option("--sheet", "NAME", target.sheet, "The sheet of an xlsx workbook");
  options.option("--skip", "LINES", target.skip, "Pass over this many lines at the top");
  options.option("--memory", "SIZE", target.memory,
                 "Keep rows that need more than this, such as 1G, on disk, and count them in chunks");
  options.group("Options");
}

void refuse_row_options(const ReadOptions& options, const std::string& path) {
  if (!options.where.empty() || !options.columns.empty() || !options.drop.empty() || !options.bins.empty() ||
      options.keep_empty)
    throw InputError("--where, --columns, --drop, --bins and --keep-empty need the data, and " + path +
                     " has only counts");
}

}  // namespace freqbound::cli
