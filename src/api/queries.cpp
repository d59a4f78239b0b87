#include "freqbound/queries.h"

#include <fmt/format.h>

#include "base/text.h"
#include "io/input.h"
#include "io/unicode.h"

namespace freqbound {

std::vector<Query> read_queries(const std::string& path, const Control& control) {
  const std::string text = fb::read_text(path, fb::Run(control));
  const std::string name = fb::display_name(path);
  std::vector<Query> queries;
  for (const fb::Line& line : fb::split_lines(text)) {
    const std::string_view query = fb::trim(line.text);
    if (query.empty() || query.starts_with('#')) continue;
    queries.push_back({std::string(query), fmt::format("{}, line {}", name, line.number)});
  }
  return queries;
}

std::vector<Query> make_queries(const std::vector<std::string>& texts) {
  std::vector<Query> queries;
  queries.reserve(texts.size());
  for (const std::string& text : texts) {
    const std::string origin = fmt::format("query {}", queries.size() + 1);
    queries.push_back({fb::composed(text, origin), origin});
  }
  return queries;
}

}  // namespace freqbound
