#include "io/listing/listing_file.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "base/errors.h"
#include "base/text.h"
#include "io/cells/cell_text.h"
#include "io/cells/scanner.h"
#include "io/escape.h"
#include "io/input.h"
#include "io/json.h"
#include "io/listing/itemset_text.h"
#include "io/listing/supports.h"
#include "io/unicode.h"

namespace fb {
namespace {

constexpr std::size_t kListingSampleBytes = 4096;
// Titles may stand above the header of a CSV.
constexpr std::size_t kMostLinesAboveHeader = 10;
constexpr std::uint64_t kMostRows = (std::uint64_t{1} << 60) - 1;

// The header of a CSV.
struct Columns {
  std::size_t line = 0;
  char separator = ',';
  std::size_t itemset = 0;
  std::size_t support = 0;
  SupportUnit unit = SupportUnit::share;
};

std::vector<std::string> cells_of(std::string_view line, char separator) {
  struct Collector {
    void cell(std::string_view raw) { cells.push_back(clean_cell(raw, CellStyle::csv)); }
    static bool end_record(std::uint64_t /*lines*/) { return false; }
    std::vector<std::string> cells;
  } collector;
  const std::string padded = std::string(line) + '\n' + std::string(kScanPadding, ' ');
  scan_records(std::string_view(padded).substr(0, line.size() + 1), line.size() + 1, separator, collector);
  return std::move(collector.cells);
}

std::optional<Columns> find_columns(std::span<const Line> lines) {
  for (std::size_t line = 0; line < std::min(lines.size(), kMostLinesAboveHeader); ++line) {
    if (!folded(lines[line].text).contains("itemset")) continue;
    for (const char separator : {',', ';', '\t', '|'}) {
      const std::vector<std::string> cells = cells_of(lines[line].text, separator);
      const auto place = [&](std::string_view name) {
        const auto named = [&](const std::string& cell) { return equal_ignoring_case(cell, name); };
        return static_cast<std::size_t>(std::ranges::find_if(cells, named) - cells.begin());
      };
      const std::size_t itemset = std::min(place("itemsets"), place("itemset"));
      if (itemset == cells.size()) continue;
      if (place("count") < cells.size())
        return Columns{line, separator, itemset, place("count"), SupportUnit::count};
      if (place("support") < cells.size()) return Columns{line, separator, itemset, place("support")};
    }
  }
  return std::nullopt;
}

bool is_json_line(std::string_view line) { return line.starts_with('{') && line.contains("\"itemset\""); }

// SPMF marks comments and metadata so.
bool is_remark(std::string_view line) { return line.empty() || line.find_first_of("#%@") == 0; }

class ListingReader {
 public:
  ListingReader(std::string name, const Run& run) : run_(run) {
    listing_.name = std::move(name);
    listing_.sets.vocabulary.baskets = true;
  }

  void read(std::span<const Line> lines) {
    const std::optional<Columns> columns = find_columns(lines);
    if (columns) unit_ = columns->unit;
    for (const Line& line : lines.subspan(columns ? columns->line + 1 : 0)) {
      names_.clear();
      line_ = line.number;
      if (!(columns ? read_record(line.text, *columns) : read_line(trim(line.text)))) {
        fail("{}:{}: expected an itemset and its support, as in {}, not {}", listing_.name, line_,
             columns ? "0.25,\"frozenset({'a', 'b'})\"" : "a b (42) or a b #SUP: 42", excerpt(line.text));
      }
      if (line_ % kListingSampleBytes == 0) run_.throw_if_stopped();
    }
  }

  Listing finish(const freqbound::ListingOptions& options) && {
    const std::optional<SupportUnit> unit = options.unit ? options.unit : unit_;
    // The empty set's 1 may be a share, and its 100 a percentage.
    if (unit != SupportUnit::count && (unit || total_ == 1 || total_ == 100)) total_.reset();
    if (options.rows && total_ && *options.rows != *total_)
      fail("{} gives the empty set a count of {}, but --rows says {}", listing_.name, *total_, *options.rows);
    listing_.rows = options.rows.value_or(total_.value_or(0));
    const bool has_rows = options.rows || total_;
    if (!has_rows || !options.min_count) {
      fail("{} is another miner's output, which does not record how it was made; give {}{}{}", listing_.name,
           has_rows ? "" : "the number of rows with --rows", has_rows || options.min_count ? "" : " and ",
           options.min_count ? "" : "the miner's threshold, as a count, with --source-min-count");
    }
    listing_.min_count = *options.min_count;
    if (listing_.rows == 0 || listing_.rows > kMostRows) fail("--rows must be from 1 to 2^60 - 1");
    if (listing_.min_count == 0 || listing_.min_count > kMostRows)
      fail("--source-min-count must be from 1 to 2^60 - 1");
    if (supports_.empty()) fail("{} lists no itemset", listing_.name);
    read_supports(supports_, unit, listing_, run_);
    return std::move(listing_);
  }

 private:
  bool read_line(std::string_view line) {
    if (is_json_line(line)) return read_json(line);
    const std::optional<ItemsetLine> parts = split_itemset_line(line);
    if (!parts) return is_remark(line);
    return read_spaced_names(parts->items, false, names_) && add(std::string(parts->support));
  }

  bool read_record(std::string_view line, const Columns& columns) {
    std::vector<std::string> cells = cells_of(line, columns.separator);
    if (line.find_first_not_of(",;|\t \"") == std::string_view::npos) return true;
    if (cells.size() <= std::max(columns.itemset, columns.support) || cells[columns.itemset].empty())
      return false;
    std::string& support = cells[columns.support];
    // A share has no thousands, so a comma in it is the decimal mark.
    if (columns.unit == SupportUnit::share) std::ranges::replace(support, ',', '.');
    const std::string_view itemset = cells[columns.itemset];
    const bool python = itemset.starts_with("frozenset(") || itemset.find_first_of("{([") == 0;
    return (python ? read_python_names(itemset, names_) : read_spaced_names(itemset, true, names_)) &&
           add(std::move(support));
  }

  bool read_json(std::string_view line) {
    nlohmann::json record;
    try {
      record = parse_json(line);
    } catch (const InputError& error) {
      fail("{}:{}: {}", listing_.name, line_, error.what());
    }
    if (!record.contains("itemset") || !record["itemset"].is_array() || !record.contains("count"))
      return false;
    for (const nlohmann::json& name : record["itemset"]) {
      if (!name.is_string() || !read_spaced_names(name.get<std::string>(), true, names_)) return false;
    }
    unit_ = SupportUnit::count;
    return add(json_text(record["count"]));
  }

  bool add(std::string support) {
    if (names_.empty()) {
      std::uint64_t total = 0;
      const auto [end, error] = std::from_chars(support.data(), support.data() + support.size(), total);
      if (error == std::errc() && end == support.data() + support.size()) total_ = total;
      return true;
    }
    Dataset& sets = listing_.sets;
    for (std::string& name : names_) {
      if (ascii_length(name) < name.size()) name = composed(std::move(name), listing_.name);
      std::optional<Item> item = sets.vocabulary.schema.find(name);
      if (!item)
        item = sets.vocabulary.items.emplace_back(Atom{sets.vocabulary.schema.add({name})}).attribute;
      sets.entries.push_back(*item);
    }
    const std::span<Item> items = std::span(sets.entries).last(names_.size());
    std::ranges::sort(items);
    if (std::ranges::adjacent_find(items) != items.end())
      fail("{}:{}: an item is named twice", listing_.name, line_);
    sets.row_starts.push_back(sets.entries.size());
    listing_.lines.push_back(line_);
    supports_.push_back(std::move(support));
    return true;
  }

  const Run& run_;
  Listing listing_;
  std::vector<std::string> supports_;
  // If the form of the file tells.
  std::optional<SupportUnit> unit_;
  // The support of the empty set, if it is listed as a whole number.
  std::optional<std::uint64_t> total_;
  std::size_t line_ = 0;
  std::vector<std::string> names_;
};

}  // namespace

Listing read_listing(const std::string& path, const freqbound::ListingOptions& options, const Run& run) {
  const std::string text = read_text(path, run);
  ListingReader reader(display_name(path), run);
  reader.read(split_lines(text));
  return std::move(reader).finish(options);
}

bool looks_like_listing(const std::string& path, const Run& run) {
  std::error_code unreadable;
  if (path == "-" || !std::filesystem::is_regular_file(path, unreadable)) return false;
  std::string sample(open_bytes(path, run)->peek(kListingSampleBytes));
  if (sample.size() == kListingSampleBytes) sample.resize(whole_lines_length(sample));
  // The marks that tell a listing are ASCII, in whatever encoding the file is.
  std::erase_if(sample, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0x80; });
  const std::vector<Line> lines = split_lines(sample);
  if (find_columns(lines)) return true;
  const auto listed = [](const Line& line) {
    return is_json_line(line.text) || split_itemset_line(line.text);
  };
  return std::ranges::any_of(lines, listed) && std::ranges::all_of(lines, [&](const Line& line) {
           return listed(line) || is_remark(trim(line.text));
         });
}

}  // namespace fb
