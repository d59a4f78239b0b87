// The ways in which miners write one itemset. Each function is false if the text is not of its form.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fb {

struct ItemsetLine {
  std::string_view items;
  std::string_view support;
};

// `a b (42)`, or `a b #SUP: 42` with any further # fields.
std::optional<ItemsetLine> split_itemset_line(std::string_view line);

// A JSON object with the key "itemset", as we write it, or "itemsets", as pandas and polars do.
bool is_json_itemset(std::string_view line);

// A blank line, or a comment or metadata as SPMF marks them.
bool is_remark(std::string_view line);

// Names between spaces. Quotes are as in a formula, and `conjunction` asks for & between the names.
bool read_spaced_names(std::string_view text, bool conjunction, std::vector<std::string>& names);

// A cell of a CSV: a conjunction, or what Python prints for a frozenset, set, tuple, list or NumPy array.
bool read_itemset_cell(std::string_view text, std::vector<std::string>& names);

}  // namespace fb
