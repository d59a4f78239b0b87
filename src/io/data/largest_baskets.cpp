#include "io/data/largest_baskets.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "base/number_text.h"

namespace fb {
namespace {

constexpr std::size_t kNamed = 5;

}  // namespace

void LargestBaskets::add(std::size_t items, std::string place) {
  largest_.insert(std::ranges::upper_bound(largest_, items, std::greater(), &Basket::items),
                  {items, std::move(place)});
  // One more than are named, to tell that there are more.
  if (largest_.size() > kNamed + 1) largest_.pop_back();
  if (largest_.size() > kNamed) bar_ = largest_.back().items;
}

std::string LargestBaskets::description(std::size_t items) const {
  const auto is_huge = [&](const Basket& basket) {
    return basket.items >= items && Rational(basket.items) >= mean() * 2;
  };
  // Where every row is that large, none is to blame.
  const auto huge = static_cast<std::size_t>(std::ranges::count_if(largest_, is_huge));
  if (huge == 0) return "";
  std::string text = huge == 1 ? " The largest basket is " : " The largest baskets are ";
  for (const auto& [rank, basket] :
       largest_ | std::views::take(std::min(huge, kNamed)) | std::views::enumerate)
    text +=
        std::format("{}{} with {} items", rank == 0 ? "" : ", ", basket.place, grouped_text(basket.items));
  return std::format("{}{}; the mean is {}.", text, huge > kNamed ? " and more" : "",
                     decimal_text(mean(), 2, Rounding::nearest));
}

}  // namespace fb
