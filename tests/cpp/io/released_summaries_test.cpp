// tests/cases/summaries stands for the files that users have kept. Neither a summary there nor the text
// beside it, which lists all that it holds, is ever written again.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <utility>

#include "io/input.h"
#include "io/summary_file.h"

namespace fb {
namespace {

std::string item_text(const Vocabulary& vocabulary, Item item) {
  const Atom atom = vocabulary.items[item];
  const Attribute& attribute = vocabulary.schema[atom.attribute];
  return attribute.categorical() ? attribute.name + "=" + attribute.values[atom.value] : attribute.name;
}

std::string vocabulary_text(const Vocabulary& vocabulary) {
  constexpr std::array kKinds{"yes/no", "closed", "open"};
  std::string text;
  for (const Attribute& attribute : vocabulary.schema.attributes()) {
    text += fmt::format("{} {}", kKinds.at(static_cast<std::size_t>(attribute.kind)), attribute.name);
    for (const std::string& value : attribute.values) text += " | " + value;
    text += '\n';
  }
  for (const std::uint32_t attribute : vocabulary.binned)
    text += "binned " + vocabulary.schema[attribute].name + '\n';
  for (const std::string& step : vocabulary.preparation) text += "prepared with " + step + '\n';
  if (!vocabulary.omissions) return text;
  for (const Omissions::Column& column : vocabulary.omissions->columns) {
    text += fmt::format("forms {}", column.forms);
    for (const std::string& mark : column.marks) text += " | mark " + mark;
    for (const auto& [key, rows] : column.pools) text += fmt::format(" | pool '{}': {}", key, rows);
    text += '\n';
  }
  for (const Item item : vocabulary.omissions->imitated)
    text += "imitated " + item_text(vocabulary, item) + '\n';
  for (const std::string& column : vocabulary.left_out) text += "left out " + column + '\n';
  return text + fmt::format("unnamed columns {}\n", std::to_underlying(vocabulary.omissions->unnamed));
}

std::string whole_text(const Summary& summary) {
  constexpr std::array kKinds{"non-derivable", "rounded", "budget"};
  const Vocabulary& vocabulary = summary.vocabulary;
  std::string text = fmt::format("{} summary of {}, {} rows, minimum count {}\n{}",
                                 kKinds.at(static_cast<std::size_t>(summary.kind)),
                                 vocabulary.baskets ? "baskets" : "a table", summary.rows(),
                                 summary.min_count, vocabulary_text(vocabulary));
  const ItemsetTree& tree = summary.sets;
  std::vector<std::vector<std::string>> sets(tree.count.size());
  for (std::size_t parent = 0; parent < sets.size(); ++parent) {
    for (std::size_t node = tree.first_child[parent]; node < tree.first_child[parent + 1]; ++node) {
      sets[node] = sets[parent];
      sets[node].push_back(item_text(vocabulary, tree.last_item[node]));
      text += fmt::format("{}: {}{}\n", fmt::join(sets[node], " & "), tree.count[node],
                          summary.count_upper.empty() ? "" : fmt::format("..{}", summary.count_upper[node]));
    }
  }
  for (Item item = 0; item < summary.grades.size(); ++item)
    text += fmt::format("grade of {}: {}\n", item_text(vocabulary, item), summary.grades[item]);
  for (const auto& [of, tolerance] : summary.tolerances)
    text += fmt::format("tolerance of size {}, grade {}: -{} +{}\n", of.first, of.second, tolerance.below,
                        tolerance.above);
  return text;
}

TEST(ReleasedSummaries, OpenWhole) {
  int opened = 0;
  for (std::filesystem::path path :
       std::filesystem::directory_iterator(FREQBOUND_SOURCE_DIR "/tests/cases/summaries")) {
    if (path.extension() != ".fqb") continue;
    const std::string text = whole_text(read_summary(path, fb::Run()));
    EXPECT_EQ(text, read_bytes(path.replace_extension(".txt"), fb::Run())) << path;
    ++opened;
  }
  EXPECT_GE(opened, 13);
}

}  // namespace
}  // namespace fb
