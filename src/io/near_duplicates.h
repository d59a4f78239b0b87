#pragma once

#include <fmt/format.h>

#include <ranges>
#include <string>
#include <string_view>

#include "base/run.h"
#include "base/string_map.h"
#include "io/escape.h"

namespace fb {

std::string loose_form(std::string_view name);

// Warns, once, if two names differ only in letter case or a final point. `what` says whose they are, and
// `has(text)` whether that is one of them.
template <std::ranges::input_range Names, class Has>
void warn_of_near_duplicates(Names names, Has has, std::string_view what, const Run& run) {
  // Codes such as a and A are usually meant to differ.
  constexpr std::size_t kShortestWord = 2;
  StringMap<std::string_view> changed;
  for (const std::string_view name : names) {
    if (name.size() < kShortestWord || name.find_first_not_of("0123456789") == std::string_view::npos)
      continue;
    const std::string loose = loose_form(name);
    if (loose == name || loose.empty()) continue;
    const auto [earlier, added] = changed.try_emplace(loose, name);
    if (added && !has(loose)) continue;
    return run.warn(fmt::format("{} has both {} and {}, which are counted apart", what,
                                excerpt(added ? loose : earlier->second), excerpt(name)));
  }
}

}  // namespace fb
