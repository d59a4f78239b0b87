#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace fb {

// What a summary knows of the names that it leaves out. It holds no text that fewer rows have than the
// threshold.
struct Omissions {
  struct Column {
    // Each ValueForm that some value has, listed or not.
    std::uint16_t forms = 0;
    // The marks of a missing answer that are common.
    std::vector<std::string> marks{};
    // Rare values can add up: the times of a day, the spellings of a number. By value_key(), the rows that
    // have an unlisted value, wherever the key as a whole is common. The empty key is for missing answers.
    std::map<std::string, std::uint64_t, std::less<>> pools{};
    // The rows that are in no item and no pool. It follows from the rest, so a file does not hold it.
    std::uint64_t scattered = 0;

    friend bool operator==(const Column&, const Column&) = default;
  };

  // By attribute. Baskets have one for all their items, whose only form may be kMissingWord.
  std::vector<Column> columns;
  // The items that some unlisted name looks like, rising. A name that looks like any other is a slip.
  std::vector<std::uint32_t> imitated{};
  // What a yes/no column may be that a table's summary does not name. The numbers are those of the file.
  enum class Unnamed : std::uint8_t { none, rare, rare_or_dropped } unnamed = Unnamed::none;
};

}  // namespace fb
