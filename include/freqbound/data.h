#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "freqbound/types/control.h"
#include "freqbound/types/export.h"
#include "freqbound/types/read_options.h"

namespace freqbound {

/// Rows of items, held in memory. It never changes, so copies are cheap and threads may share it.
class FREQBOUND_API Data {
 public:
  /// Reads text or xlsx, compressed or not; "-" is standard input. Control::on_note gets description().
  static Data read(const std::string& path, const ReadOptions& options = {}, const Control& control = {});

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

}  // namespace freqbound
