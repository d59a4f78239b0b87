#include "io/data/line_collector.h"

#include <algorithm>
#include <utility>

#include "base/huge_pages.h"

namespace fb {
namespace {

constexpr Code kStartsRun = Code{1} << 31;

}  // namespace

// Calls visit(place, item), where `place` is the element of `places` for the line's basket.
template <class Visit>
void LineCollector::Lines::for_each(std::vector<std::uint64_t>& places, Visit visit) const {
  constexpr std::size_t kLookAhead = 32;
  std::size_t runs = 0;
  for (const Code item : items) {
    runs += item >= kStartsRun ? 1 : 0;
    __builtin_prefetch(&places[baskets[std::min(runs + kLookAhead, baskets.size() - 1)]]);
    visit(places[baskets[runs - 1]], item & ~kStartsRun);
  }
}

void LineCollector::add(std::span<const Code> baskets, std::span<const Code> items) {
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
    lines.items[kept++] = items[row] | (starts ? kStartsRun : 0);
  }
  lines.items.resize(kept);
  lines.baskets.assign(runs_.data(), runs_.data() + runs);
  bytes_ += (items.size() + runs) * sizeof(Code);
  batches_.push_back(std::move(lines));
}

// A counting sort, which keeps the baskets in order of first appearance.
void LineCollector::group(Code basket_codes, const std::function<std::string(Code)>& place_of,
                          BasketBuilder& builder, const Run& run) {
  std::vector<std::uint64_t> places;
  reserve_large(places, basket_codes);
  places.resize(basket_codes);
  for (const Lines& lines : batches_) lines.for_each(places, [](std::uint64_t& size, Code) { ++size; });
  std::vector<std::uint64_t> ends;
  std::vector<Code> baskets;
  std::uint64_t total = 0;
  for (std::uint64_t& place : places) {
    const std::uint64_t size = std::exchange(place, total);
    if (size == 0) continue;
    ends.push_back(total += size);
    baskets.push_back(static_cast<Code>(&place - places.data()));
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
  *this = {};
  builder.adopt(std::move(grouped), ends, [&](std::size_t list) { return place_of(baskets[list]); });
}

void LineCollector::hand_over(const TakeRun& take) {
  for (Lines& lines : batches_) {
    Code* item = lines.items.data();
    Code* const end = item + lines.items.size();
    for (const Code basket : lines.baskets) {
      Code* const first = item;
      *first &= ~kStartsRun;
      item = std::find_if(first, end, [](Code code) { return code >= kStartsRun; });
      take(basket, {first, item});
    }
  }
  *this = {};
}

}  // namespace fb
