#include "io/data/read_data.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/cells/separator.h"
#include "io/cells/text_batches.h"
#include "io/data/basket_builder.h"
#include "io/data/joined_items.h"
#include "io/data/joined_layout.h"
#include "io/data/layouts.h"
#include "io/data/long_recognition.h"
#include "io/data/recognition.h"
#include "io/escape.h"

namespace fb {
namespace {

// The first option given that only a table takes, or null.
const char* table_option(const ReadOptions& options) {
  if (!options.bins.empty()) return "--bins";
  if (!options.weight.empty()) return "--weight";
  if (options.quantities) return "--quantities";
  return nullptr;
}

const char* choice_option(const ReadOptions& options) {
  if (!options.columns.empty()) return "--columns";
  return options.drop.empty() ? table_option(options) : "--drop";
}

const char* long_option(const ReadOptions& options) {
  if (!options.basket.empty()) return "--basket";
  return options.item.empty() ? nullptr : "--item";
}

const char* header_option(const ReadOptions& options) {
  if (!options.where.empty()) return "--where";
  return long_option(options) != nullptr ? long_option(options) : choice_option(options);
}

void refuse(const char* option, Layout layout) {
  if (option != nullptr) fail("{} does not apply to the {} layout", option, layout_name(layout));
}

void require_rows(const Reading& reading) {
  if (reading.rows() != 0) return;
  if (reading.rows_read == 0) fail("{}: there are no rows of data", reading.source);
  fail("no row is left to use in {}", reading.description());
}

// What the first lines did not show.
void check_item_names(const CellFile& file, const ReadOptions& options, const Reading& reading,
                      const Run& run) {
  if (!file.separator_assumed || !options.split.empty()) return;
  for (const Attribute& item : reading.dataset.vocabulary.schema.attributes()) {
    if (file.separator == kSpaces && item.name.find_first_of(",;") != std::string::npos)
      fail("{}: the first lines show no separator, but {} may hold one; give --separator", file.name,
           excerpt(item.name));
    if (item.name.find_first_of(",;") != std::string::npos)
      return run.warn(fmt::format("{}: {} is read as one item; give --separator if it is several", file.name,
                                  excerpt(item.name)));
  }
}

// Baskets have no columns, but a line may start with its number.
bool drops_first_cell(const ReadOptions& options) {
  return options.layout == Layout::baskets && options.drop == std::vector<std::string>{"column1"};
}

Reading read_baskets(CellFile& file, const ReadOptions& given, const Run& run) {
  const ReadOptions options = with_joined_lines(file, given);
  Reading reading;
  reading.source = file.name;
  Dictionary cells(file.style);
  std::optional<ItemSplitter> splitter = splitter_of(cells, options, true, reading);
  BasketBuilder builder(splitter ? splitter->items : cells, options, reading, run);
  const bool numbered = drops_first_cell(options);
  if (numbered) record_option(reading, "--drop", options.drop[0]);
  const auto take = [&](Batch& batch) {
    reading.rows_read += batch.rows;
    for (std::size_t row = 0; numbered && row < batch.rows; ++row) {
      const std::uint64_t start = row == 0 ? 0 : batch.list_ends[row - 1];
      if (start != batch.list_ends[row]) batch.columns[0][start] = kBlank;
    }
    builder.add(splitter ? splitter->lists_of(batch) : batch, file.sheet ? "row" : "line");
  };
  stream_lists(file, cells, take, run);
  if (!options.keep_empty) reading.drop(builder.empty_lists(), "as empty");
  if (options.keep_empty && builder.empty_lists() != 0)
    reading.remarks.push_back(counted(builder.empty_lists(), "empty basket") + " kept");
  builder.finish();
  check_item_names(file, options, reading, run);
  require_rows(reading);
  return reading;
}

Reading read_under_header(CellFile& file, Heading& heading, const ReadOptions& options, const Run& run) {
  if (heading.header.size() > kMaxColumns)
    fail("{}: a table may have at most {} columns", file.name, kMaxColumns);
  if (std::ranges::contains(heading.header, "\uFFFD")) fail("{}: the header is not valid UTF-8", file.name);
  const RowShape shape{file.sheet ? 0 : GridRow{0, heading.header}.extent(), heading.header.size(),
                       options.layout != Layout::automatic, options.keep_empty};
  TableSource source{file.name, std::move(heading.header), {}, file.style, file.sheet ? "row" : "line"};
  source.stream = [&](std::span<const std::size_t> columns, std::span<Dictionary> dictionaries,
                      const TakeBatch& take) {
    stream_columns(file, shape, columns, dictionaries, take, run);
  };
  return read_data(source, heading.first_rows, options, run);
}

}  // namespace

Reading read_data(CellFile file, const ReadOptions& given, const Run& run) {
  const ReadOptions options = with_bracketed_lines(file, given);
  for (const std::string_view extension : {".facts", ".toml", ".pcnf"}) {
    if (options.layout == Layout::automatic && file.name.ends_with(extension))
      fail("{}: a {} file states facts and holds no rows; if this one is data, give --layout", file.name,
           extension);
  }
  ReadOptions others = options;
  if (drops_first_cell(options)) others.drop.clear();
  if (options.layout == Layout::baskets) refuse(header_option(others), Layout::baskets);
  const bool header_implied =
      options.layout == Layout::automatic && (header_option(options) != nullptr || options.no_header);
  Heading heading = read_heading(file, header_implied ? Layout::table : options.layout, options);
  Reading reading = heading.header.empty() ? read_baskets(file, options, run)
                                           : read_under_header(file, heading, options, run);
  if (heading.passed_lines != 0)
    reading.remarks.push_back(counted(heading.passed_lines, "line") + " above the data passed over");
  if (file.separator != ',' && file.separator != kSpaces && file.separator != kWholeLines)
    reading.remarks.push_back("split at " + separator_name(file.separator));
  return reading;
}

Reading read_data(const TableSource& source, const Grid& first_rows, const ReadOptions& given,
                  const Run& run) {
  const ReadOptions options = with_joined_column(source, first_rows, given);
  const bool splits = !parse_joint(options.split).empty();
  Reading reading;
  reading.source = source.name;
  if (options.layout == Layout::baskets ||
      (options.layout == Layout::automatic && (!source.lists.empty() || splits) && options.basket.empty())) {
    refuse(options.basket.empty() ? table_option(options) : "--basket", Layout::baskets);
    read_row_baskets(source, options, reading, run);
    require_rows(reading);
    return reading;
  }
  const bool may_be_long = options.layout == Layout::long_lines || long_option(options) != nullptr ||
                           (options.layout == Layout::automatic && choice_option(options) == nullptr &&
                            !std::ranges::contains(source.header, kWeightColumn));
  if (options.layout == Layout::table) refuse(splits ? "--split" : long_option(options), Layout::table);
  const ReadOptions settled = may_be_long ? with_long_columns(source, first_rows, options) : options;
  reading.layout = settled.basket.empty() ? Layout::table : Layout::long_lines;
  if (reading.layout == Layout::table) {
    read_table(source, settled, reading, run);
  } else {
    refuse(choice_option(options), Layout::long_lines);
    read_long(source, settled, reading, run);
  }
  require_rows(reading);
  return reading;
}

}  // namespace fb
