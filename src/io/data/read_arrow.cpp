#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/number_text.h"
#include "io/data/arrow_column.h"
#include "io/data/frame_recognition.h"
#include "io/data/read_data.h"
#include "io/data/read_memory.h"
#include "io/escape.h"

namespace fb {
namespace {

template <class Structure>
struct Owned {
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { reset(); }
  void reset() {
    if (value.release != nullptr) value.release(&value);
    value = {};
  }

  Structure value{};
};

// A stream of record batches, or of arrays that are each part of one column.
class ArrowReader {
 public:
  ArrowReader(ArrowArrayStream& stream, const Run& run) : run_(run) {
    if (stream.release == nullptr) fail("the Arrow stream has already been read");
    stream_.value = std::exchange(stream, {});
    check(stream_.value.get_schema(&stream_.value, &schema_.value));
    records_ = std::string_view(schema_.value.format) == "+s";
    next_array();
  }

  TableSource source() {
    TableSource table{"the data frame", {}, {}, CellStyle::value, "row"};
    for (std::size_t column = 0; column < columns(); ++column) {
      table.header.push_back(
          clean_cell(type(column).name != nullptr ? type(column).name : "", CellStyle::value));
      if (ArrowColumn::is_list(type(column))) table.lists.push_back(column);
      if (ArrowColumn::is_in_utc(type(column))) table.in_utc.push_back(column);
      if (std::string_view(type(column).format) == "f") table.short_floats.push_back(column);
    }
    table.stream = [this](std::span<const std::size_t> places, std::span<Dictionary> dictionaries,
                          const TakeBatch& take) {
      for (const std::size_t place : places) require_supported(place);
      for (; array_.value.release != nullptr; next_array()) stream_array(places, dictionaries, take);
    };
    return table;
  }

  Grid first_rows() {
    constexpr std::size_t kSampleCells = 4000;
    if (array_.value.release == nullptr) return {};
    Grid grid(std::min(rows(), kSampleCells / std::max<std::size_t>(1, columns())));
    std::vector<Code> codes(grid.size());
    for (std::size_t column = 0; column < columns() && !grid.empty(); ++column) {
      Dictionary dictionary(CellStyle::value);
      std::ranges::fill(codes, kBlank);
      if (ArrowColumn::is_supported(type(column)) && !ArrowColumn::is_list(type(column)) &&
          !is_binary(column))
        ArrowColumn(type(column), array(column), dictionary).encode(offset(), codes);
      for (std::size_t row = 0; row < grid.size(); ++row)
        grid[row].cells.emplace_back(dictionary.name(codes[row]));
    }
    return grid;
  }

 private:
  [[nodiscard]] std::size_t columns() const {
    return records_ ? static_cast<std::size_t>(schema_.value.n_children) : 1;
  }
  [[nodiscard]] std::size_t rows() const { return static_cast<std::size_t>(array_.value.length); }
  [[nodiscard]] std::size_t offset() const {
    return records_ ? static_cast<std::size_t>(array_.value.offset) : 0;
  }
  [[nodiscard]] const ArrowSchema& type(std::size_t column) const {
    return records_ ? *schema_.value.children[column] : schema_.value;
  }
  [[nodiscard]] const ArrowArray& array(std::size_t column) const {
    return records_ ? *array_.value.children[column] : array_.value;
  }
  // Such a column need not hold text, and may never be used.
  [[nodiscard]] bool is_binary(std::size_t column) const {
    const std::string_view format = type(column).format;
    return format == "z" || format == "Z" || format == "vz";
  }

  void check(int status) {
    if (status == 0) return;
    const char* message = stream_.value.get_last_error(&stream_.value);
    fail("cannot read the Arrow stream: {}", message != nullptr ? message : "its producer gave no reason");
  }

  void next_array() {
    do {
      array_.reset();
      check(stream_.value.get_next(&stream_.value, &array_.value));
    } while (array_.value.release != nullptr && rows() == 0);
  }

  void require_supported(std::size_t column) const {
    if (ArrowColumn::is_supported(type(column))) return;
    fail("the column {} has the Arrow type {}, which cannot be read; turn it into text or drop it",
         excerpt(type(column).name != nullptr ? type(column).name : ""), excerpt(type(column).format));
  }

  void stream_array(std::span<const std::size_t> places, std::span<Dictionary> dictionaries,
                    const TakeBatch& take) {
    constexpr std::size_t kBatchCells = 1 << 19;
    constexpr std::size_t kFewestRows = 256;
    constexpr std::size_t kTaskCells = 1 << 15;
    for (Dictionary& dictionary : dictionaries) dictionary.forget_if_wanted();
    std::vector<ArrowColumn> readers;
    readers.reserve(places.size());
    for (std::size_t slot = 0; slot < places.size(); ++slot)
      readers.emplace_back(type(places[slot]), array(places[slot]), dictionaries[slot]);
    const std::size_t step = std::max(kFewestRows, kBatchCells / (places.size() + 1));
    batch_.columns.resize(places.size());
    for (std::size_t first = 0; first < rows(); first += step) {
      run_.throw_if_stopped();
      run_.progress([&] { return fmt::format("reading: {} rows", grouped_text(done_)); });
      const std::size_t count = batch_.rows = std::min(step, rows() - first);
      const std::size_t tasks = std::min(places.size(), 1 + count * places.size() / kTaskCells);
      run_.parallel_for(tasks, [&](std::size_t task) {
        for (std::size_t slot = task * places.size() / tasks; slot < (task + 1) * places.size() / tasks;
             ++slot) {
          if (ArrowColumn::is_list(type(places[slot]))) {
            readers[slot].encode_lists(offset() + first, count, batch_.columns[slot], batch_.list_ends);
          } else {
            batch_.columns[slot].resize(count);
            readers[slot].encode(offset() + first, batch_.columns[slot]);
          }
        }
      });
      batch_.first_line = done_ + 1;
      batch_.line_offsets.clear();
      done_ += count;
      take(batch_);
    }
  }

  const Run& run_;
  Owned<ArrowArrayStream> stream_;
  Owned<ArrowSchema> schema_;
  Owned<ArrowArray> array_;
  bool records_ = false;
  Batch batch_;
  std::uint64_t done_ = 0;
};

}  // namespace

Reading read_arrow(ArrowArrayStream& stream, const ReadOptions& options, const Run& run) {
  ArrowReader reader(stream, run);
  if (!options.separator.empty() || !options.encoding.empty() || !options.sheet.empty() || options.skip ||
      options.no_header)
    fail("a separator, an encoding, a sheet, lines to skip and --no-header apply only to files");
  const TableSource source = reader.source();
  const Grid first_rows = reader.first_rows();
  ReadOptions settled = options;
  if (options.layout == Layout::automatic && source.lists.empty() && options.basket.empty() &&
      options.item.empty() && options.bins.empty() && options.weight.empty() && !options.quantities)
    settled.layout = frame_layout(source.header, first_rows);
  return read_data(source, first_rows, settled, run);
}

}  // namespace fb
