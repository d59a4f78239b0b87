#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/data/column_values.h"

namespace fb {

// The missing marks among the items of baskets. NA can be a product, so a mark is taken for one only if the
// options or the layout say so, or if it fills up the rows to one length.
class ItemMarks {
 public:
  ItemMarks(const Dictionary& dictionary, const ReadOptions& options, Layout layout);

  // Turns the marks in these lists into blanks.
  void blank_out(std::span<Code> codes, std::span<const std::uint64_t> list_ends);
  [[nodiscard]] bool contains(Code code) const;
  // Says which marks were left out, and which of `items` look like marks.
  void report(std::span<const Code> items, Reading& reading) const;

 private:
  struct Mark {
    std::string name;
    std::uint64_t cells = 0;
  };

  void find_padding(std::span<const Code> codes, std::span<const std::uint64_t> list_ends);

  const Dictionary& dictionary_;
  bool usual_ = false;
  bool may_be_padded_ = false;
  std::vector<Mark> marks_;
};

}  // namespace fb
