#include "io/data/read_data.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/input.h"

namespace fb {

Reading read_data(const std::string& path, const freqbound::ReadOptions& options, const Run& run) {
  const std::string text = read_text(path, run);
  const std::string_view separators = text.find(',') == std::string::npos ? " \t" : ",";
  Dataset data;
  Vocabulary& vocabulary = data.vocabulary;
  vocabulary.baskets = true;
  for (const Line& line : split_lines(text)) {
    const auto first = static_cast<std::ptrdiff_t>(data.entries.size());
    for (std::size_t start = 0; start < line.text.size();) {
      const std::size_t end = std::min(line.text.find_first_of(separators, start), line.text.size());
      const std::string_view name = trim(line.text.substr(start, end - start));
      start = end + 1;
      if (name.empty()) continue;
      if (!vocabulary.schema.find(name))
        vocabulary.items.push_back({vocabulary.schema.add({std::string(name)})});
      const Item item = vocabulary.schema.find(name).value_or(0);
      if (std::find(data.entries.begin() + first, data.entries.end(), item) == data.entries.end())
        data.entries.push_back(item);
    }
    if (options.keep_empty || std::ssize(data.entries) > first)
      data.row_starts.push_back(data.entries.size());
  }
  std::string description = fmt::format("{}: {}, {}", display_name(path), counted(data.rows(), "basket"),
                                        counted(vocabulary.items.size(), "item"));
  return {std::move(data), std::move(description)};
}

}  // namespace fb
