#include "io/cells/xlsx_address.h"

#include <algorithm>
#include <charconv>
#include <ranges>

namespace fb {
namespace {

constexpr std::int32_t kLetters = 26;

// A missing row or column is that of `edge`.
std::optional<Address> parse_corner(std::string_view text, Address shift, std::optional<Address> edge) {
  const auto is_letter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
  bool fixed = text.starts_with('$');
  text.remove_prefix(fixed ? 1 : 0);
  std::int32_t column = 0;
  for (; !text.empty() && is_letter(text[0]) && column <= kMaxSheetColumns; text.remove_prefix(1))
    column = column * kLetters + (text[0] | ' ') - 'a' + 1;
  if (column == 0 ? !edge || text.empty() : column > kMaxSheetColumns) return std::nullopt;
  Address at = edge.value_or(Address{});
  if (column > 0) {
    at.column = column - 1 + (fixed ? 0 : shift.column);
    if (text.empty()) return edge ? std::optional(at) : std::nullopt;
    fixed = text.starts_with('$');
    text.remove_prefix(fixed ? 1 : 0);
  }
  std::int32_t row = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), row).ptr;
  if (end != text.data() + text.size() || row < 1 || row > kMaxSheetRows) return std::nullopt;
  at.row = row - 1 + (fixed ? 0 : shift.row);
  return at;
}

}  // namespace

std::optional<Area> parse_area(std::string_view text, Address shift) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos)
    return parse_corner(text, shift, std::nullopt).transform([](Address at) { return Area{at, at}; });
  const auto a = parse_corner(text.substr(0, colon), shift, Address{});
  const auto b =
      parse_corner(text.substr(colon + 1), shift, Address{kMaxSheetRows - 1, kMaxSheetColumns - 1});
  if (!a || !b) return std::nullopt;
  return Area{{std::min(a->row, b->row), std::min(a->column, b->column)},
              {std::max(a->row, b->row), std::max(a->column, b->column)}};
}

std::vector<Area> parse_areas(std::string_view text) {
  std::vector<Area> areas;
  for (const auto word : std::views::split(text, ' ')) {
    if (const std::optional<Area> area = parse_area(std::string_view(word))) areas.push_back(*area);
  }
  return areas;
}

std::string column_name(std::size_t column) {
  std::string letters;
  for (++column; column > 0; column = (column - 1) / kLetters)
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % kLetters));
  return letters;
}

std::string cell_name(Address at) {
  return column_name(static_cast<std::size_t>(at.column)) + std::to_string(at.row + 1);
}

}  // namespace fb
