#include <algorithm>
#include <optional>

#include "base/errors.h"
#include "base/text.h"
#include "io/data/basket_builder.h"
#include "io/data/layouts.h"
#include "io/data/line_buckets.h"
#include "io/data/row_filter.h"
#include "io/escape.h"

namespace fb {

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
  RowFilter filter(selection, options);
  LineCollector lines;
  std::optional<LineBuckets> buckets;
  std::uint64_t without_basket = 0;
  std::uint64_t without_item = 0;
  const auto take = [&](const Batch& batch) {
    const std::vector<Code>& baskets = batch.columns[basket];
    const std::vector<Code>& items = batch.columns[item];
    for (std::size_t row = 0; row < items.size(); ++row) {
      without_basket += baskets[row] == kBlank ? 1 : 0;
      without_item += baskets[row] != kBlank && items[row] == kBlank ? 1 : 0;
    }
    lines.add(baskets, items);
    const Dictionary& names = selection.dictionary(basket);
    if (!buckets && !memory.holds(lines.bytes() + names.bytes())) {
      buckets.emplace();
      if (!filter.reads(basket)) selection.let_forget(basket);
    }
    if (buckets) buckets->take(lines, names);
  };
  filter.stream(take, reading, run);
  reading.drop(without_basket, "for a blank " + selection.name(basket));
  reading.drop(without_item, "for a blank " + selection.name(item));

  const Code basket_codes = selection.dictionary(basket).size();
  selection.release(basket);
  BasketBuilder builder(selection.dictionary(item), options, run);
  buckets ? buckets->group(builder, run) : lines.group(basket_codes, builder, run);
  if (builder.empty_lists() != 0)
    reading.remarks.push_back(counted(builder.empty_lists(), "basket") +
                              (options.keep_empty ? " with no item kept" : " with no item left out"));
  builder.finish(reading);
}

}  // namespace fb
