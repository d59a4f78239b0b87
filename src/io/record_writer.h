#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "freqbound/types/format.h"
#include "freqbound/types/sink.h"

namespace fb {

using freqbound::Format;
using freqbound::Sink;

// Four decimals, or three digits and an exponent if it is small.
std::string table_text(double value);

// Writes records with fixed columns. Give one cell for each column in turn; the last one ends the record.
// A table's column widths come from its first kMeasuredRecords records, so any number can stream.
class RecordWriter {
 public:
  static constexpr std::size_t kMeasuredRecords = 10'000;

  RecordWriter(Sink& sink, Format format, const std::vector<std::string>& columns);

  RecordWriter& text(std::string_view value);
  RecordWriter& number(std::uint64_t value);
  // `digits` is a JSON number. A table shows it as it is, so there it may be any text to align right.
  RecordWriter& number(std::string_view digits);
  // The shortest digits that read back as `value`, or four decimals in a table. Null if not finite.
  RecordWriter& real(double value);
  RecordWriter& boolean(bool value);
  // Empty, except in JSON.
  RecordWriter& null();
  // An array of strings in JSON, and elsewhere one text with `separator` between the elements.
  RecordWriter& list(std::span<const std::string_view> elements, std::string_view separator = " & ");
  // `value` is written as it is in JSON, and `plain` as text elsewhere.
  RecordWriter& json(std::string_view value, std::string_view plain);
  // Leaves the key out in JSON, and the cell empty elsewhere.
  RecordWriter& omit();

  // Writes `count` records, each with record(writer, number), on the run's threads. They share nothing else.
  void write_all(std::size_t count, const std::function<void(RecordWriter&, std::size_t)>& record,
                 const Run& run);

  // Must be called last.
  void finish();

 private:
  struct Column {
    std::string json_key;
    std::size_t width = 0;
    bool numeric = false;
  };

  struct RealText {
    double value = 0;
    std::uint8_t size = 0;
    std::array<char, 23> text{};
  };

  // One that keeps its text, with the columns of `whole`.
  explicit RecordWriter(const RecordWriter* whole);

  void begin_cell();
  RecordWriter& end_cell();
  RecordWriter& next_column();
  void lay_out_held_cells();
  void lay_out(std::size_t column);
  void flush();

  Sink* sink_ = nullptr;
  Format format_;
  std::vector<Column> columns_;
  std::size_t column_ = 0;
  bool record_open_ = false;
  std::string out_;
  std::size_t cell_start_ = 0;
  std::string scratch_;
  // Ratios of small counts come again and again, and are slow to format.
  std::vector<RealText> reals_;
  std::vector<RecordWriter> helpers_;
  // Only for tables.
  bool measuring_ = false;
  std::vector<std::string> held_;
  std::size_t owed_spaces_ = 0;
};

}  // namespace fb
