#include "io/data/reading.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/number_text.h"
#include "base/text.h"
#include "io/escape.h"

namespace fb {

std::string Reading::description() const {
  const Vocabulary& vocabulary = dataset.vocabulary;
  const bool table = layout == Layout::table;
  std::string line = fmt::format("{}: {} layout, {}", source, layout_name(layout),
                                 counted(rows(), table ? "row" : "basket"));
  if (table) line += ", " + counted(vocabulary.schema.size(), "column");
  if (!rows_on_cluster) line += ", " + counted(vocabulary.items.size(), "item");
  if (layout == Layout::long_lines || !dropped.empty())
    line += fmt::format("; {} read", counted(rows_read, "row"));
  for (const Dropped& each : dropped)
    line += fmt::format(", {} dropped {}", grouped_text(each.rows), each.reason);
  for (const std::string& remark : remarks) line += "; " + remark;
  if (spilled)
    line += fmt::format("; too large for memory, so kept on disk in {}", counted(spilled->chunks(), "chunk"));
  std::string printable;
  append_printable(printable, line);
  return printable;
}

const char* layout_name(Layout layout) {
  return layout == Layout::table ? "table" : layout == Layout::long_lines ? "long" : "baskets";
}

std::string option_text(std::string_view option, std::string_view value) {
  std::string text = fmt::format("{} '", option);
  for (const char c : value) text += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return text + "'";
}

void record_option(Reading& reading, std::string_view option, std::string_view value) {
  reading.dataset.vocabulary.preparation.push_back(option_text(option, value));
}

std::string some_of(const std::vector<std::string>& names) {
  constexpr std::size_t kShown = 3;
  const std::size_t shown = names.size() <= kShown + 1 ? names.size() : kShown;
  const std::string list = fmt::format("{}", fmt::join(std::span(names).first(shown), ", "));
  return shown == names.size() ? list
                               : fmt::format("{} and {} more", list, grouped_text(names.size() - shown));
}

}  // namespace fb
