#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/binary.h"
#include "io/summary_file.h"
#include "model/source.h"
#include "oracles.h"
#include "target.h"

namespace fb::fuzz {
namespace {

// The input is a list of sections, each a tag and its content. With true lengths and a true checksum, a
// change reaches their readers.
std::string sealed(std::string_view input) {
  constexpr std::size_t kWord = 8;
  BinaryWriter body;
  for (const std::string_view section : split_files(input, 1)) {
    body.bytes += section.substr(0, 1);
    if (!section.empty()) body.text(section.substr(1));
  }
  BinaryWriter file{std::string(kSummarySignature)};
  file.fixed(1, 4);
  file.fixed(file.bytes.size() + body.bytes.size() + 2 * kWord, kWord);
  file.bytes += body.bytes;
  file.fixed(XXH3_64bits(file.bytes.data(), file.bytes.size()), kWord);
  return file.bytes;
}

void require_subsets(const ItemsetTree& tree) {
  std::vector<std::vector<Item>> sets(tree.count.size());
  for (std::size_t parent = 0; parent < sets.size(); ++parent) {
    for (std::size_t node = tree.first_child[parent]; node < tree.first_child[parent + 1]; ++node) {
      sets[node] = sets[parent];
      sets[node].push_back(tree.last_item[node]);
      require(tree.find(sets[node]) == node);
      for (const Item item : sets[node]) {
        std::vector<Item> subset = sets[node];
        std::erase(subset, item);
        const auto found = tree.find(subset);
        require(found && tree.count[*found] >= tree.count[node]);
      }
    }
  }
}

const Target summary("summary", [](std::string_view input) {
  unless_refused([&] { return decode_summary(input, "input"); });
  const auto read = unless_refused([&] { return decode_summary(sealed(input), "input"); });
  if (!read) return;
  require_subsets(read->sets);
  require_printable(read->vocabulary);
  const std::string written = encode_summary(*read);
  require(encode_summary(decode_summary(written, "written")) == written);
  const Source source(std::make_shared<Summary>(*read), true);
  require(source.summaries()[0].atoms == read->vocabulary.items);
});

}  // namespace
}  // namespace fb::fuzz
