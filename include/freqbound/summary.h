#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "freqbound/data.h"
#include "freqbound/types/control.h"
#include "freqbound/types/export.h"
#include "freqbound/types/threshold.h"

namespace freqbound {

/// What stands in for a data set. If it was made at a threshold, the count of every frequent itemset follows
/// from it. It never changes, so copies are cheap and threads may share it.
class FREQBOUND_API Summary {
 public:
  enum class Kind : std::uint8_t {
    /// The frequent itemsets whose counts do not follow from those of their subsets.
    non_derivable,
    /// Every frequent itemset of another miner's listing, with a range for each rounded count.
    rounded,
    /// The itemsets that narrow intervals most, whatever their counts. It has no threshold on itemsets.
    budget,
  };

  /// A damaged, truncated or newer file is an InputError that says which. "-" is standard input.
  static Summary load(const std::string& path, const Control& control = {});
  /// Replaces a regular file atomically.
  void save(const std::string& path) const;
  /// Whether to load() this path rather than read it as data: by its extension or its first bytes.
  static bool is_file(const std::string& path);

  /// The bytes of the file.
  [[nodiscard]] std::string to_bytes() const;
  static Summary from_bytes(std::string_view bytes);

  [[nodiscard]] Kind kind() const;
  [[nodiscard]] std::uint64_t rows() const;
  /// How many are stored, without the empty set.
  [[nodiscard]] std::uint64_t itemsets() const;
  /// Every item that it does not name is in fewer rows. Of a budget summary, that is all that this says.
  [[nodiscard]] std::uint64_t min_count() const;
  /// The frequent items as a formula spells them, rarest first.
  [[nodiscard]] std::vector<std::string> items() const;
  /// The columns of the table that it was made from, except rare yes/no ones; none for baskets.
  [[nodiscard]] std::vector<std::string> columns() const;
  /// The filters, dropped columns and bins, as the options that ask for them, without rare values.
  [[nodiscard]] std::vector<std::string> preparation() const;
  /// One line on what it holds.
  [[nodiscard]] std::string description() const;

  struct Impl;
  explicit Summary(std::shared_ptr<const Impl> impl) : impl_(std::move(impl)) {}
  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<const Impl> impl_;
};

/// "non-derivable", "rounded" or "budget".
FREQBOUND_API std::string_view kind_name(Summary::Kind kind);

/// Mines the non-derivable frequent itemsets. The summary holds no count below the threshold and no name of
/// an item that is, and its bytes depend neither on the order of the rows nor on the number of threads.
FREQBOUND_API Summary summarize(const Data& data, const Threshold& threshold, const Control& control = {});

/// Throws the InputError that a call would, so that a mistake need not wait for the data to be read.
FREQBOUND_API void validate(const Threshold& threshold);

}  // namespace freqbound
