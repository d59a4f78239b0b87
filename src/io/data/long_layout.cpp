#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "io/data/basket_builder.h"
#include "io/data/layouts.h"
#include "io/data/row_filter.h"
#include "io/escape.h"
#include "io/large_vector.h"

namespace fb {
namespace {

// The lines of one batch. A basket is kept once for each run of its lines, and the top bit of an item says
// that it starts a run, so a file that is in order takes four bytes a line.
struct Lines {
  static constexpr Code kStartsRun = Code{1} << 31;

  std::vector<Code> items;
  std::vector<Code> baskets;

  // Calls visit(place, item), where `place` is the element of `places` for the line's basket.
  template <class Visit>
  void for_each(std::vector<std::uint64_t>& places, Visit visit) const {
    constexpr std::size_t kLookAhead = 32;
    std::size_t runs = 0;
    for (const Code item : items) {
      runs += item >= kStartsRun ? 1 : 0;
      __builtin_prefetch(&places[baskets[std::min(runs + kLookAhead, baskets.size() - 1)]]);
      visit(places[baskets[runs - 1]], item & ~kStartsRun);
    }
  }
};

class LineCollector {
 public:
  void add(const std::vector<Code>& baskets, const std::vector<Code>& items) {
    Lines lines{std::vector<Code>(items.size()), {}};
    runs_.resize(items.size());
    std::size_t kept = 0;
    std::size_t runs = 0;
    Code above = kBlank;
    for (std::size_t row = 0; row < items.size(); ++row) {
      const Code basket = baskets[row];
      if (basket == kBlank) continue;
      const bool starts = std::exchange(above, basket) != basket;
      runs_[runs] = basket;
      runs += starts ? 1 : 0;
      without_item += items[row] == kBlank ? 1 : 0;
      lines.items[kept++] = items[row] | (starts ? Lines::kStartsRun : 0);
    }
    without_basket += items.size() - kept;
    lines.items.resize(kept);
    lines.baskets.assign(runs_.data(), runs_.data() + runs);
    batches_.push_back(std::move(lines));
  }

  // A counting sort, which keeps the baskets in order of first appearance. `basket_codes` bounds their codes.
  void group(Code basket_codes, BasketBuilder& builder, const Run& run) {
    std::vector<std::uint64_t> places;
    reserve_large(places, basket_codes);
    places.resize(basket_codes);
    for (const Lines& lines : batches_) lines.for_each(places, [](std::uint64_t& size, Code) { ++size; });
    std::vector<std::uint64_t> ends;
    std::uint64_t total = 0;
    for (std::uint64_t& place : places) {
      const std::uint64_t size = std::exchange(place, total);
      if (size != 0) ends.push_back(total += size);
    }
    std::vector<Code> grouped;
    reserve_large(grouped, total);
    grouped.resize(total);
    for (Lines& lines : batches_) {
      run.throw_if_stopped();
      std::exchange(lines, {}).for_each(places,
                                        [&](std::uint64_t& place, Code item) { grouped[place++] = item; });
    }
    places = std::vector<std::uint64_t>();
    builder.adopt(std::move(grouped), ends);
  }

  std::uint64_t without_basket = 0;
  std::uint64_t without_item = 0;

 private:
  std::vector<Lines> batches_;
  std::vector<Code> runs_;
};

}  // namespace

void read_long(const TableSource& source, const ReadOptions& options, Reading& reading, const Run& run) {
  Selection selection(source);
  const auto add = [&](const std::string& name, std::string_view option) {
    const std::size_t column = source.find(name, option);
    if (std::ranges::count(source.lists, column) != 0)
      fail("{}: the column {} holds lists, so it is not in the long layout", source.name, excerpt(name));
    record_option(reading, option, source.header[column]);
    return selection.add(column);
  };
  const std::size_t basket = add(options.basket, "--basket");
  const std::size_t item = add(options.item, "--item");
  if (basket == item) fail("--basket and --item name the same column");

  LineCollector lines;
  RowFilter(selection, options)
      .stream([&](Batch& batch) { lines.add(batch.columns[basket], batch.columns[item]); }, reading, run);
  reading.drop(lines.without_basket, "for a blank " + selection.name(basket));
  reading.drop(lines.without_item, "for a blank " + selection.name(item));

  const Code basket_codes = selection.dictionary(basket).size();
  selection.release(basket);
  BasketBuilder builder(selection.dictionary(item), options.keep_empty);
  lines.group(basket_codes, builder, run);
  if (builder.empty_lists() != 0)
    reading.remarks.push_back(counted(builder.empty_lists(), "basket") +
                              (options.keep_empty ? " with no item kept" : " with no item left out"));
  builder.finish(reading, run);
}

}  // namespace fb
