#include "io/record_writer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "io/escape.h"
#include "io/unicode.h"

namespace fb {
namespace {

constexpr std::size_t kFlushBytes = 1 << 16;
// A longer cell pushes the rest of its own line to the right, instead of widening every line.
constexpr std::size_t kWidestColumn = 72;
constexpr std::size_t kGap = 2;

}  // namespace

std::string table_text(double value) {
  constexpr double kSmallestPlain = 0.001;
  return value != 0 && std::abs(value) < kSmallestPlain ? fmt::format("{:.2e}", value)
                                                        : fmt::format("{:.4f}", value);
}

RecordWriter::RecordWriter(const RecordWriter* whole) : format_(whole->format_), columns_(whole->columns_) {}

RecordWriter::RecordWriter(Sink& sink, Format format, const std::vector<std::string>& columns)
    : sink_(&sink), format_(format), columns_(columns.size()), measuring_(format == Format::table) {
  ensure(!columns.empty(), "a record has a column");
  for (std::size_t i = 0; i < columns.size(); ++i) {
    append_json(columns_[i].json_key, columns[i]);
    columns_[i].json_key += ": ";
    if (format_ != Format::jsonl) text(columns[i]);
  }
}

RecordWriter& RecordWriter::text(std::string_view value) {
  begin_cell();
  switch (format_) {
    case Format::table: append_printable(out_, value); break;
    case Format::csv: append_csv(out_, value); break;
    case Format::jsonl: append_json(out_, value); break;
  }
  return end_cell();
}

RecordWriter& RecordWriter::number(std::uint64_t value) {
  const fmt::format_int digits(value);
  return number(std::string_view(digits.data(), digits.size()));
}

RecordWriter& RecordWriter::number(std::string_view digits) {
  if (measuring_) columns_[column_].numeric = true;
  begin_cell();
  out_ += digits;
  return end_cell();
}

RecordWriter& RecordWriter::real(double value) {
  constexpr int kPlaceBits = 12;
  if (!std::isfinite(value)) return null();
  const auto text_of = [&] { return format_ == Format::table ? table_text(value) : fmt::to_string(value); };
  // Only helpers write enough to repay the table.
  if (sink_ != nullptr) return number(text_of());
  reals_.resize(1 << kPlaceBits);
  const auto bits = std::bit_cast<std::uint64_t>(value);
  RealText& known = reals_[(bits * 0x9E3779B97F4A7C15) >> (64 - kPlaceBits)];
  if (known.size == 0 || std::bit_cast<std::uint64_t>(known.value) != bits) {
    const std::string text = text_of();
    if (text.size() > known.text.size()) return number(text);
    known.value = value;
    known.size = static_cast<std::uint8_t>(text.copy(known.text.data(), text.size()));
  }
  return number(std::string_view(known.text.data(), known.size));
}

RecordWriter& RecordWriter::boolean(bool value) {
  return value ? json("true", "true") : json("false", "false");
}

RecordWriter& RecordWriter::null() { return json("null", ""); }

RecordWriter& RecordWriter::list(std::span<const std::string_view> elements, std::string_view separator) {
  const bool array = format_ == Format::jsonl;
  scratch_ = array ? "[" : "";
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (i != 0) scratch_ += array ? ", " : separator;
    if (array) {
      append_json(scratch_, elements[i]);
    } else {
      scratch_ += elements[i];
    }
  }
  if (array) scratch_ += ']';
  return json(scratch_, scratch_);
}

RecordWriter& RecordWriter::json(std::string_view value, std::string_view plain) {
  if (format_ != Format::jsonl) return text(plain);
  begin_cell();
  out_ += value;
  return end_cell();
}

RecordWriter& RecordWriter::omit() { return format_ == Format::jsonl ? next_column() : text(""); }

void RecordWriter::write_all(std::size_t count, const std::function<void(RecordWriter&, std::size_t)>& record,
                             const Run& run) {
  std::size_t first = 0;
  for (; first < count && (measuring_ || count < kMeasuredRecords); ++first) record(*this, first);
  if (first == count) return;
  flush();
  while (helpers_.size() < run.threads()) helpers_.push_back(RecordWriter(this));
  run.parallel_for(helpers_.size(), [&](std::size_t part) {
    // On its own thread's stack, it shares no cache line with its neighbours.
    RecordWriter helper = std::move(helpers_[part]);
    const auto start = [&](std::size_t of) { return first + (count - first) * of / helpers_.size(); };
    for (std::size_t i = start(part), end = start(part + 1); i < end; ++i) record(helper, i);
    helpers_[part] = std::move(helper);
  });
  for (RecordWriter& helper : helpers_) {
    sink_->write(helper.out_);
    helper.out_.clear();
  }
}

void RecordWriter::finish() {
  ensure(column_ == 0, "the last record is complete");
  if (measuring_) lay_out_held_cells();
  flush();
}

void RecordWriter::begin_cell() {
  if (format_ == Format::jsonl) {
    out_ += record_open_ ? ", " : "{";
    out_ += columns_[column_].json_key;
  } else if (format_ == Format::csv && record_open_) {
    out_ += ',';
  }
  record_open_ = true;
  cell_start_ = out_.size();
}

RecordWriter& RecordWriter::end_cell() {
  if (measuring_) {
    held_.push_back(out_.substr(cell_start_));
    out_.resize(cell_start_);
  } else if (format_ == Format::table) {
    lay_out(column_);
  }
  return next_column();
}

RecordWriter& RecordWriter::next_column() {
  if (++column_ < columns_.size()) return *this;
  if (format_ == Format::jsonl) out_ += record_open_ ? "}\n" : "{}\n";
  if (format_ == Format::csv) out_ += '\n';
  column_ = 0;
  record_open_ = false;
  if (held_.size() > kMeasuredRecords * columns_.size()) lay_out_held_cells();
  if (out_.size() >= kFlushBytes && sink_ != nullptr) flush();
  return *this;
}

void RecordWriter::lay_out_held_cells() {
  for (std::size_t i = 0; i < held_.size(); ++i) {
    std::size_t& width = columns_[i % columns_.size()].width;
    width = std::max(width, std::min(display_width(held_[i]), kWidestColumn));
  }
  for (std::size_t i = 0; i < held_.size(); ++i) {
    cell_start_ = out_.size();
    out_ += held_[i];
    lay_out(i % columns_.size());
  }
  held_.clear();
  measuring_ = false;
}

// For the cell that ends the text. Spaces are written only once something follows them, so that no line ends
// in any.
void RecordWriter::lay_out(std::size_t column) {
  const std::string_view cell = std::string_view(out_).substr(cell_start_);
  const Column& shape = columns_[column];
  const std::size_t padding = shape.width - std::min(shape.width, display_width(cell));
  if (shape.numeric) owed_spaces_ += padding;
  if (!cell.empty()) out_.insert(cell_start_, std::exchange(owed_spaces_, 0), ' ');
  owed_spaces_ += kGap + (shape.numeric ? 0 : padding);
  if (column + 1 == columns_.size()) {
    out_ += '\n';
    owed_spaces_ = 0;
  }
}

void RecordWriter::flush() {
  if (!out_.empty()) sink_->write(out_);
  out_.clear();
}

}  // namespace fb
