#include <algorithm>
#include <optional>
#include <ranges>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "io/data/basket_builder.h"
#include "io/data/basket_keys.h"
#include "io/data/joined_items.h"
#include "io/data/layouts.h"
#include "io/data/line_buckets.h"
#include "io/data/row_filter.h"
#include "io/escape.h"

namespace fb {

namespace {

// Keys in which letter case counts are common, so this is only a warning, and the first keys must do.
void warn_of_near_keys(const Dictionary& keys, std::string_view column, const Run& run) {
  constexpr Code kChecked = 2000;
  std::vector<Code> codes;
  for (Code code = kBlank + 1; code < std::min(kChecked, keys.size()); ++code) {
    if (keys.find(NameKey::of(keys.name(code))) == code) codes.push_back(code);
  }
  warn_of_near_duplicates(keys, codes, "the column " + excerpt(column), run);
}

// Makes a line of each item in a cell. A cell with none still shows that its basket exists.
void split_items(std::vector<Code>& baskets, std::vector<Code>& items, ItemSplitter& splitter) {
  const std::vector<Code> keys = std::exchange(baskets, {});
  const std::vector<Code> cells = std::exchange(items, {});
  for (const auto& [key, cell] : std::views::zip(keys, cells)) {
    splitter.add_items(cell, items);
    if (items.size() == baskets.size()) items.push_back(kBlank);
    baskets.resize(items.size(), key);
  }
}

}  // namespace

void read_long(const TableSource& source, const ReadOptions& options, Reading& reading, const Run& run) {
  Selection selection(source);
  const auto add = [&](const std::string& name, std::string_view option) {
    const std::size_t column = source.find(name, option);
    if (std::ranges::contains(source.lists, column))
      fail("{}: the column {} holds lists, so it is not in the long layout", source.name, excerpt(name));
    record_option(reading, option, source.header[column]);
    return selection.add(column);
  };
  const std::size_t basket = add(options.basket, "--basket");
  const std::size_t item = add(options.item, "--item");
  if (basket == item) fail("--basket and --item name the same column");

  const MemoryLimit memory(options.memory);
  const MissingMarks missing(options, source.style);
  std::set<std::string> marks;
  const bool short_floats =
      std::ranges::contains(source.short_floats, source.find(options.basket, "--basket"));
  selection.dictionary(basket).respell_with([&](std::string_view name) {
    if (short_floats && cell_number(name) > Rational(1 << 24)) fail_rounded_key(name);
    std::optional<std::string> key = respelled_key(name, missing);
    if (key && key->empty() && !name.empty()) marks.emplace(name);
    return key;
  });
  RowFilter filter(selection, options);
  std::optional<ItemSplitter> splitter =
      splitter_of(selection.dictionary(item), options, !filter.reads(item), reading);
  Dictionary& keys = selection.dictionary(basket);
  LineCollector lines;
  std::optional<LineBuckets> buckets;
  std::uint64_t without_basket = 0;
  std::uint64_t without_item = 0;
  const auto take = [&](Batch& batch) {
    std::vector<Code>& baskets = batch.columns[basket];
    std::vector<Code>& items = batch.columns[item];
    for (std::size_t row = 0; row < items.size(); ++row) {
      without_basket += baskets[row] == kBlank ? 1 : 0;
      without_item += baskets[row] != kBlank && items[row] == kBlank ? 1 : 0;
    }
    if (splitter) split_items(baskets, items, *splitter);
    lines.add(baskets, items);
    if (!buckets && !memory.holds(lines.bytes() + keys.bytes())) {
      buckets.emplace();
      if (!filter.reads(basket)) keys.let_forget();
    }
    if (buckets) buckets->take(lines, keys);
  };
  filter.stream(take, reading, run);
  const std::string& column = selection.name(basket);
  reading.drop(without_basket, marks.empty() ? "for a blank " + column
                                             : fmt::format("for a blank or {} as {}",
                                                           some_of({marks.begin(), marks.end()}), column));
  reading.drop(without_item, "for a blank " + selection.name(item));
  warn_of_near_keys(keys, column, run);

  keys.keep_only_names();
  const auto place_of = [&](std::string_view key) { return column + " " + excerpt(key); };
  BasketBuilder builder(splitter ? splitter->items : selection.dictionary(item), options, reading, run);
  buckets ? buckets->group(place_of, builder, run)
          : lines.group(keys.size(), [&](Code key) { return place_of(keys.name(key)); }, builder, run);
  if (builder.empty_lists() != 0)
    reading.remarks.push_back(counted(builder.empty_lists(), "basket") +
                              (options.keep_empty ? " with no item kept" : " with no item left out"));
  builder.finish(selection.name(item));
}

}  // namespace fb
