#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace fb {

// One --where, as it was written.
struct Condition {
  enum class Test : std::uint8_t { among, not_among, below, at_most, above, at_least };

  std::string column;
  Test test = Test::among;
  // Just one, unless it was a set. An empty value stands for a missing answer.
  std::vector<std::string> values;

  [[nodiscard]] bool orders() const { return test != Test::among && test != Test::not_among; }
};

// For a test that orders, of a value that stands in this order to its limit.
bool meets(std::strong_ordering order, Condition::Test test);

Condition parse_condition(const std::string& text);

}  // namespace fb
