#include "io/input.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"
#include "io/text_stream.h"
#include "io/unicode.h"

namespace fb {

std::string read_bytes(const std::string& path, const Run& run) {
  return open_bytes(path, run)->read_all(display_name(path), kMaxWholeFile);
}

std::string read_text(const std::string& path, const Run& run) {
  const std::string name = display_name(path);
  std::unique_ptr<ByteStream> bytes = open_bytes(path, run);
  if (bytes->peek(5) == "PAR1\x15")
    fail("{} is a Parquet file. If it is data, summarize it first; itemsets in one are for Python's `load`",
         name);
  return composed(open_text(std::move(bytes), name, "", run)->read_all(name, kMaxWholeFile), name);
}

bool has_extension(std::string_view name, std::string_view extension) {
  for (const std::string_view packed : {".gz", ".zst"}) {
    if (name.ends_with(packed)) name.remove_suffix(packed.size());
  }
  return name.size() >= extension.size() &&
         equal_ignoring_case(name.substr(name.size() - extension.size()), extension);
}

std::vector<Line> split_lines(std::string_view text) {
  std::vector<Line> lines;
  std::size_t feed = text.find('\n');
  std::size_t carriage = text.find('\r');
  for (std::size_t start = 0; start < text.size();) {
    if (feed < start) feed = text.find('\n', start);
    if (carriage < start) carriage = text.find('\r', start);
    const std::size_t end = std::min({feed, carriage, text.size()});
    lines.push_back({lines.size() + 1, text.substr(start, end - start)});
    start = end + (end == carriage && feed == end + 1 ? 2 : 1);
  }
  return lines;
}

}  // namespace fb
