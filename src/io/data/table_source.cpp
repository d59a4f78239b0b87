#include "io/data/table_source.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/cells/scanner.h"
#include "io/escape.h"
#include "io/unicode.h"

namespace fb {
namespace {

template <class Matches>
std::vector<std::size_t> places_where(const std::vector<std::string>& header, Matches matches) {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < header.size(); ++place) {
    if (matches(header[place])) places.push_back(place);
  }
  return places;
}

struct NameCollector {
  void cell(std::string_view raw) { names.push_back(clean_cell(raw, CellStyle::csv)); }
  static bool end_record(std::uint64_t /*lines*/) { return true; }

  std::vector<std::string> names;
};

}  // namespace

std::string TableSource::place(std::uint64_t line) const {
  return fmt::format("{}, {} {}", name, unit, line);
}

std::size_t TableSource::find(std::string_view column, std::string_view option) const {
  constexpr std::size_t kListed = 12;
  const std::string wanted = composed(std::string(column), option);
  std::vector<std::size_t> places =
      places_where(header, [&](const std::string& each) { return each == wanted; });
  if (places.empty()) {
    const std::string loose = folded(trim(wanted));
    places = places_where(header, [&](const std::string& each) { return folded(each) == loose; });
  }
  if (places.size() == 1) return places[0];
  if (!places.empty())
    fail("{}: {} names {}, but several columns are called that", name, option, excerpt(column));
  std::vector<std::string> names = nearest_names(wanted, header);
  const bool near = !names.empty();
  for (std::size_t i = 0; !near && i < std::min(kListed, header.size()); ++i) names.push_back(header[i]);
  std::ranges::transform(names, names.begin(), excerpt);
  fail("{}: {} names {}, which is no column; {}", name, option, excerpt(column),
       near ? fmt::format("did you mean {}?", fmt::join(names, " or "))
            : fmt::format("the header has {}{}", fmt::join(names, ", "),
                          header.size() > kListed ? ", ..." : ""));
}

std::vector<std::size_t> TableSource::find_all(const std::vector<std::string>& columns,
                                               std::string_view option) const {
  constexpr std::size_t kSeveral = SIZE_MAX;
  StringMap<std::size_t> exact;
  for (std::size_t place = 0; place < header.size() && !columns.empty(); ++place) {
    if (!exact.try_emplace(header[place], place).second) exact[header[place]] = kSeveral;
  }
  std::vector<std::size_t> places;
  for (const std::string& list : columns) {
    for (const std::string& column : exact.contains(list) ? std::vector{list} : split_names(list)) {
      const auto known = exact.find(column);
      if (known != exact.end() && known->second == kSeveral) {
        std::ranges::copy(places_where(header, [&](const std::string& each) { return each == column; }),
                          std::back_inserter(places));
      } else {
        places.push_back(known != exact.end() ? known->second : find(column, option));
      }
    }
  }
  return places;
}

std::size_t Selection::add(std::size_t column) {
  std::optional<std::size_t>& slot = slots_[column];
  if (slot) return *slot;
  columns_.push_back(column);
  dictionaries_.emplace_back(source_.style);
  return slot.emplace(columns_.size() - 1);
}

std::vector<std::string> split_names(std::string_view list) {
  std::string padded = std::string(list) + '\n';
  padded.append(kScanPadding, '\0');
  NameCollector collector;
  if (scan_records({padded.data(), list.size() + 1}, list.size() + 1, ',', collector).cause !=
      ScanEnd::Cause::limit)
    fail("a quote is never closed in {}", excerpt(list));
  return std::move(collector.names);
}

}  // namespace fb
