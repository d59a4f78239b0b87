#include "model/release.h"
#include "io/input.h"
#include "oracles.h"
#include "release/draft.h"
#include "release/read_release.h"
#include "target.h"

namespace fb::fuzz {
namespace {

void check_release(const Facts& facts) {
  require_printable(facts);
  for (const Fact& fact : facts.facts) {
    const Origin& origin = fact.origin;
    if (origin.table == nullptr || origin.cell == PrintedTable::kNoCell) continue;
    const PrintedCell& cell = origin.table->cells.at(origin.cell);
    require(cell.row < origin.table->row_labels.size() && cell.column < origin.table->column_labels.size());
  }
  for (const ValueGroup& group : facts.release->groups) {
    for (const std::string& value : group.values)
      require(facts.schema.find_value(facts.schema.find(group.attribute).value(), value).has_value(), value);
  }
}

// The release file, then its tables in order. No path in the input is ever opened.
const Target release("release", [](std::string_view input) {
  const auto files = split_files(input, 2);
  const auto facts = unless_refused([&] {
    ReleaseSpec spec = parse_release_file(read_text(scratch_file("input", files[0]), one_thread()), "input");
    for (std::size_t k = 0; k < spec.tables.size(); ++k)
      spec.tables[k].path = scratch_file(fmt::format("{}.csv", k), files[1 + k % (files.size() - 1)]);
    return read_release(spec, one_thread());
  });
  if (facts) check_release(*facts);
});

// Bare tables. Whatever they hold, their draft is TOML.
const Target draft("draft", [](std::string_view input) {
  std::vector<std::string> paths;
  for (const std::string_view table : split_files(input, 1))
    paths.push_back(scratch_file(fmt::format("{}.csv", paths.size()), table));
  const auto drafted = unless_refused([&] { return draft_release(paths, one_thread()); });
  if (!drafted) return;
  if (drafted->facts) check_release(*drafted->facts);
  try {
    parse_release_file(drafted->text, "draft");
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    require(!message.substr(message.find(':') + 1).starts_with(" this is not TOML"), drafted->text);
  }
});

}  // namespace
}  // namespace fb::fuzz
