#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/cells/batch.h"

namespace fb {

// Named columns, from a file or from memory. Every layout, filter and bin is built on this alone.
struct TableSource {
  // Streams the columns at the given places, once.
  using Stream = std::function<void(std::span<const std::size_t>, std::span<Dictionary>, const TakeBatch&)>;

  std::string name;
  // An unnamed column has an empty name.
  std::vector<std::string> header;
  // The places of the columns that hold a list in each row. Such a column may only be streamed first.
  std::vector<std::size_t> lists{};
  CellStyle style = CellStyle::csv;
  // What Batch::line() counts.
  const char* unit = "line";
  Stream stream{};
  // The places of the columns whose times are in UTC, though their text does not say so.
  std::vector<std::size_t> in_utc{};
  // Those of 32-bit floats, which hold every whole number only up to 2^24.
  std::vector<std::size_t> short_floats{};

  // "sales.csv, line 7".
  [[nodiscard]] std::string place(std::uint64_t line) const;
  // Letter case counts only where it tells two columns apart. `option` is for the message if there is none.
  [[nodiscard]] std::size_t find(std::string_view column, std::string_view option) const;
  // The same for lists whose entries may each be several names with commas between them.
  [[nodiscard]] std::vector<std::size_t> find_all(const std::vector<std::string>& columns,
                                                  std::string_view option) const;
};

// The columns that one reading needs. Each gets a slot: its place in the batches.
class Selection {
 public:
  explicit Selection(const TableSource& source) : source_(source), slots_(source.header.size()) {}

  std::size_t add(std::size_t column);
  // No column may be added after it.
  void stream(const TakeBatch& take) { source_.stream(columns_, dictionaries_, take); }

  [[nodiscard]] const TableSource& source() const { return source_; }
  [[nodiscard]] const std::string& name(std::size_t slot) const { return source_.header[columns_[slot]]; }
  [[nodiscard]] const Dictionary& dictionary(std::size_t slot) const { return dictionaries_[slot]; }
  [[nodiscard]] Dictionary& dictionary(std::size_t slot) { return dictionaries_[slot]; }

 private:
  const TableSource& source_;
  std::vector<std::optional<std::size_t>> slots_;
  std::vector<std::size_t> columns_;
  std::vector<Dictionary> dictionaries_;
};

// The names in an option's value, which has commas between them and quotes as in CSV.
std::vector<std::string> split_names(std::string_view list);

}  // namespace fb
