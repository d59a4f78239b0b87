#include <algorithm>
#include "api/data_access.h"
#include "base/errors.h"
#include "io/data/basket_keys.h"
#include "io/data/read_data.h"
#include "io/data/read_memory.h"
#include "io/listing/listing_file.h"
#include "io/listing/saved_results.h"
#include "mine/parts/disk_rows.h"
#include "model/formula_text.h"

namespace freqbound {
namespace {

Data announce(fb::Reading reading, const fb::Run& run) {
  run.note(reading.description());
  return Data(std::make_shared<const Data::Impl>(Data::Impl{std::move(reading)}));
}

// Null if the rows are in memory.
std::unique_ptr<fb::PartedRows> parted_rows_of(const Data& data, std::uint64_t min_count) {
  const auto& [reading, driver] = data.impl();
  if (driver) return driver->open(reading.dataset.vocabulary, reading.rows(), min_count);
  return reading.spilled ? fb::rows_on_disk(*reading.spilled, reading.dataset.vocabulary) : nullptr;
}

}  // namespace

Data Data::read(const std::string& path, const ReadOptions& options, const Control& control) {
  const fb::Run run(control);
  if (options.layout == Layout::automatic && fb::looks_like_listing(path, run))
    fb::fail("{} lists itemsets, not rows, so mine or bound it as it is; if it is data, give --layout", path);
  fb::CellFile file = fb::open_cells(path, options, run);
  if (options.layout == Layout::automatic) fb::refuse_saved_results(file.name, *file.text);
  return announce(fb::read_data(std::move(file), options, run), run);
}

Data Data::from_arrow(ArrowArrayStream& stream, const ReadOptions& options, const Control& control) {
  const fb::Run run(control);
  if (options.layout == Layout::automatic) fb::refuse_saved_results(stream);
  return announce(fb::read_arrow(stream, options, run), run);
}

Data Data::from_csr(std::span<const std::int32_t> row_starts, std::span<const std::int32_t> items,
                    const std::vector<std::string>& names, const Control& control) {
  const fb::Run run(control);
  return announce(fb::read_csr(row_starts, items, names, run), run);
}

Data Data::from_csr(std::span<const std::int64_t> row_starts, std::span<const std::int64_t> items,
                    const std::vector<std::string>& names, const Control& control) {
  const fb::Run run(control);
  return announce(fb::read_csr(row_starts, items, names, run), run);
}

Layout Data::layout() const { return impl_->reading.layout; }

std::uint64_t Data::rows() const { return impl_->reading.rows(); }

std::vector<std::string> Data::items() const {
  const std::unique_ptr<fb::PartedRows> parts = parted_rows_of(*this, 1);
  const fb::Vocabulary& vocabulary = parts ? parts->vocabulary() : impl_->reading.dataset.vocabulary;
  std::vector<std::string> names;
  names.reserve(vocabulary.items.size());
  for (const fb::Atom atom : vocabulary.items) names.push_back(fb::atom_text(vocabulary.schema, atom));
  return names;
}

std::string Data::description() const { return impl_->reading.description(); }

std::string basket_key(std::string_view cell) {
  const std::string name = fb::clean_cell(cell, fb::CellStyle::value);
  return fb::respelled_key(name, fb::MissingMarks({}, fb::CellStyle::value)).value_or(name);
}

bool is_missing_item(std::string_view cell) {
  static const std::vector<std::string> kMarks =
      fb::MissingMarks({}, fb::CellStyle::value).no_items(Layout::long_lines);
  const std::string name = fb::clean_cell(cell, fb::CellStyle::value);
  return name.empty() || std::ranges::contains(kMarks, name);
}

void warn_of_huge_baskets(const Data& data, const fb::Run& run) {
  const std::string largest = data.impl().reading.largest.description(0);
  if (!largest.empty()) run.warn("a huge basket may have used up the memory." + largest);
}

const fb::Reading& local_reading_of(const Data& data) {
  if (data.impl().driver) fb::fail("rows on a cluster can only be summarized at a threshold, or mined");
  return data.impl().reading;
}

fb::MiningSource source_of(const Data& data, std::uint64_t min_count, std::size_t max_size,
                           const fb::Run& run) {
  if (std::unique_ptr<fb::PartedRows> parts = parted_rows_of(data, min_count))
    return {std::move(parts), max_size};
  return {dataset_of(data), run};
}

const fb::Dataset& dataset_of(const Data& data) {
  const fb::Reading& reading = local_reading_of(data);
  if (reading.spilled) fb::fail("this needs all the rows in memory, and they do not fit; raise --memory");
  const fb::Dataset& dataset = reading.dataset;
  if (!dataset.weights.empty())
    fb::fail(
        "these rows have weights, which only counting takes; drop the weight column to count each row once");
  return dataset;
}

}  // namespace freqbound
