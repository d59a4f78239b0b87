// The parts of a name, an address or a path keep their places, counted from one end or the other. An item
// moves about, or is sometimes alone. So a column holds lists if its cells are made of parts that are free.
#include "io/data/joined_recognition.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "base/errors.h"
#include "io/data/column_names.h"
#include "io/data/grid_shape.h"
#include "io/data/joined_items.h"
#include "io/escape.h"

namespace fb {
namespace {

constexpr std::size_t kJoinedCells = 500;
constexpr std::size_t kJoinedBytes = 1 << 14;

struct Joint {
  std::string_view text;
  // Ordinary names often hold it too.
  bool in_names = false;
};

constexpr auto kJoints = std::to_array<Joint>({{"|"},
                                               {";"},
                                               {","},
                                               {"、"},
                                               {"，"},
                                               {"；"},
                                               {"،"},
                                               {" + "},
                                               {" / "},
                                               {"/", true},
                                               {"+", true},
                                               {"&", true},
                                               {" and ", true},
                                               {":", true},
                                               {"-", true},
                                               {"_", true},
                                               {" ", true}});

// Where a part has stood.
struct Places {
  void see(std::size_t from_start, std::size_t from_end) {
    if (cells++ == 0) first = {from_start, from_end};
    moves_from_start = moves_from_start || from_start != first.first;
    moves_from_end = moves_from_end || from_end != first.second;
    alone = alone || from_start + from_end == 0;
  }
  [[nodiscard]] bool is_free() const { return alone || (moves_from_start && moves_from_end); }

  std::size_t cells = 0;
  std::pair<std::size_t, std::size_t> first;
  bool moves_from_start = false;
  bool moves_from_end = false;
  bool alone = false;
};

// What one joint makes of the cells.
struct Evidence {
  Evidence(std::span<const std::string_view> cells, std::string_view joint) {
    std::vector<std::vector<std::string>> lists(cells.size());
    StringMap<Places> places;
    for (auto&& [cell, parts] : std::views::zip(cells, lists)) {
      split_cell(cell, joint, parts);
      if (!parts.empty()) lengths.insert(parts.size());
      for (std::size_t i = 0; i < parts.size(); ++i) places[parts[i]].see(i, parts.size() - 1 - i);
    }
    std::size_t all_parts = 0;
    for (const auto& [cell, parts] : std::views::zip(cells, lists)) {
      if (parts.size() < 2) continue;
      const auto free =
          std::ranges::count_if(parts, [&](const auto& part) { return places.at(part).is_free(); });
      if (joined++ == 0) example = cell;
      all_parts += parts.size();
      free_parts += static_cast<double>(free);
      free_cells += free >= 2 ? 1 : 0;
    }
    free_parts /= static_cast<double>(std::max<std::size_t>(all_parts, 1));
    free_cells /= static_cast<double>(std::max<std::size_t>(joined, 1));
    numbers = std::ranges::all_of(places | std::views::keys, looks_numeric);
    few_parts = places.size() < cells.size();
  }

  std::set<std::size_t> lengths;
  // The cells with several parts, and the first of them.
  std::size_t joined = 0;
  std::string_view example;
  // In those: the share of the parts that are free, and of the cells with two such parts.
  double free_parts = 0;
  double free_cells = 0;
  bool numbers = false;
  bool few_parts = false;
};

// A JSON object, or a Python dict.
bool is_record(std::string_view cell) { return cell.contains("\":") || cell.contains("':"); }

bool is_printed_list(std::string_view cell) {
  const std::string_view inside = without_brackets(cell);
  // A tuple always has a comma.
  if (cell.starts_with('(') && !cell.contains(',')) return false;
  return inside.size() != cell.size() && inside.find_first_of("'\"") == 0 && !is_record(cell);
}

// As 2,5 or 1,200,000.
bool is_one_number(std::string_view cell) {
  return looks_numeric(cell) && (!cell.contains(',') || is_grouped(cell, ',') || cell_number(cell));
}

}  // namespace

std::optional<Joining> find_joining(std::span<const std::string_view> cells, std::string_view column,
                                    bool alone) {
  constexpr std::size_t kFewest = 3;
  constexpr std::size_t kTelling = 8;
  const auto count = [&](auto test) { return static_cast<std::size_t>(std::ranges::count_if(cells, test)); };
  const auto holding = [&](std::string_view text) {
    return count([&](std::string_view cell) { return cell.contains(text); });
  };
  const auto may_be_list = [](std::string_view cell) { return !is_record(cell) && !is_one_number(cell); };
  if (std::ranges::none_of(cells, may_be_list)) return std::nullopt;
  if (2 * count(is_printed_list) > cells.size()) {
    // NumPy prints no commas.
    return Joining{holding("' '") > holding("',") ? "space" : ",",
                   std::string(*std::ranges::find_if(cells, is_printed_list)), true};
  }

  const bool named = names_several_items(column);
  for (const auto& [joint, in_names] : kJoints) {
    if (4 * holding(joint) < cells.size()) continue;
    const Evidence seen(cells, joint);
    if (seen.joined == 0) continue;
    // Points, scores and dates are a fixed number of numbers.
    const bool varied = seen.lengths.size() > (in_names ? 2 : 1);
    if (seen.numbers && !varied && !named) continue;
    const bool by_name = named && !in_names && 2 * seen.joined >= cells.size();
    const bool by_places =
        seen.joined >= kFewest &&
        (in_names ? varied && ((named && alone) || seen.numbers ? seen.free_parts >= 0.5
                                                                : seen.free_parts >= 0.9 && seen.few_parts)
                  : seen.free_cells >= (alone && varied ? 0.25 : 0.5));
    if (!by_name && !by_places) continue;
    const auto mixes = [&](const Joint& other) {
      return !other.in_names && other.text != joint && 10 * holding(other.text) > seen.joined;
    };
    return Joining{joint == " " ? "space" : std::string(joint), std::string(seen.example),
                   !in_names && varied && seen.joined >= kTelling && seen.free_parts >= 0.75 &&
                       std::ranges::none_of(kJoints, mixes)};
  }
  return std::nullopt;
}

void Joining::ask(std::string_view source, std::string_view column) const {
  fail(
      "{}: {} seems to hold several items in each cell, as in {}; give {}--split {}{} to read them as items, "
      "or "
      "--split none to take each cell whole",
      source, column.empty() ? "the data" : "the column " + excerpt(column), excerpt(example),
      column.empty() ? "" : "--item " + excerpt(column) + " ", excerpt(option),
      option == "space" ? " (or 'newline', if each has its own line)" : "");
}

void refuse_joined_items(const Dictionary& dictionary, std::span<const Code> codes, std::string_view source,
                         std::string_view column, bool alone) {
  std::vector<std::string_view> cells;
  for (std::size_t bytes = 0; const Code code : codes | std::views::take(kJoinedCells)) {
    bytes += dictionary.name(code).size();
    if (bytes > kJoinedBytes && cells.size() > kJoinedCells / 20) break;
    cells.push_back(dictionary.name(code));
  }
  if (const std::optional<Joining> joining = find_joining(cells, column, alone)) joining->ask(source, column);
}

}  // namespace fb
