#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/number_text.h"

namespace fb {
namespace {

char folded(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, std::size_t{0});
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (folded(c) == folded(b[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, folded, folded);
}

std::size_t character_count(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::vector<std::string> nearest_names(std::string_view name, const std::vector<std::string>& known) {
  constexpr std::size_t kCompared = 64;
  constexpr std::size_t kShown = 3;
  name = name.substr(0, kCompared);
  const std::size_t allowed = std::max<std::size_t>(name.size() > 2 ? 2 : 1, name.size() / 3);
  std::vector<std::pair<std::size_t, std::size_t>> near;
  for (std::size_t i = 0; i < known.size(); ++i) {
    const std::size_t distance = edit_distance(name, std::string_view(known[i]).substr(0, kCompared));
    if (distance <= allowed) near.emplace_back(distance, i);
  }
  std::ranges::sort(near);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(kShown, near.size()); ++i) names.push_back(known[near[i].second]);
  return names;
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
  if (count != 1 && !plural.empty()) return fmt::format("{} {}", grouped_text(count), plural);
  return fmt::format("{} {}{}", grouped_text(count), noun, count == 1 ? "" : "s");
}

}  // namespace fb
