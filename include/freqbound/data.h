#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "freqbound/types/control.h"
#include "freqbound/types/export.h"
#include "freqbound/types/read_options.h"

struct ArrowArrayStream;

namespace freqbound {

/// Rows of items, in memory, on disk (ReadOptions::memory) or on a cluster (cluster.h). It never changes, so
/// copies are cheap and threads may share it.
class FREQBOUND_API Data {
 public:
  /// Reads text or xlsx, compressed or not; "-" is standard input. Control::on_note gets description().
  static Data read(const std::string& path, const ReadOptions& options = {}, const Control& control = {});
  /// Reads record batches, or the chunks of one column, with the layouts, filters and bins of a file. A
  /// column of lists gives baskets. It takes the stream over, and releases it even if it throws.
  static Data from_arrow(ArrowArrayStream& stream, const ReadOptions& options = {},
                         const Control& control = {});
  /// Row r holds names[items[i]] for each i from row_starts[r] up to row_starts[r + 1], as in a CSR matrix
  /// with no stored zeros. Every row counts, even an empty one, and every name is an item.
  static Data from_csr(std::span<const std::int32_t> row_starts, std::span<const std::int32_t> items,
                       const std::vector<std::string>& names, const Control& control = {});
  static Data from_csr(std::span<const std::int64_t> row_starts, std::span<const std::int64_t> items,
                       const std::vector<std::string>& names, const Control& control = {});

  [[nodiscard]] Layout layout() const;
  [[nodiscard]] std::uint64_t rows() const;
  /// Each item as a formula spells it, by item number.
  [[nodiscard]] std::vector<std::string> items() const;
  /// One line on what was read and what was left out.
  [[nodiscard]] std::string description() const;

  struct Impl;
  explicit Data(std::shared_ptr<const Impl> impl) : impl_(std::move(impl)) {}
  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<const Impl> impl_;
};

/// In the long layout, lines are in one basket if this is the same for their keys. It is empty for a line
/// that has no basket. A number that has lost its last digits is an InputError.
FREQBOUND_API std::string basket_key(std::string_view cell);

/// Whether a line of the long layout has no item, because its cell is blank, NULL or the like.
FREQBOUND_API bool is_missing_item(std::string_view cell);

}  // namespace freqbound
