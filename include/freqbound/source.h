#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "freqbound/listing.h"
#include "freqbound/summary.h"
#include "freqbound/types/answer.h"
#include "freqbound/types/format.h"
#include "freqbound/types/sink.h"

namespace freqbound {

/// All that is known about one set of rows. It never changes, so copies are cheap and threads may share it.
class FREQBOUND_API Source {
 public:
  /// A summary, a facts file, a PSAT instance, earlier answers, or another miner's output; the content says
  /// which. "-" is text on standard input. Control::on_note gets description().
  static Source open(const std::string& path, const ListingOptions& listing = {},
                     const Control& control = {});
  /// The text of a facts file. `name` is what messages call it.
  static Source from_facts(std::string_view text, const std::string& name = "facts");
  /// What stands before and after the colon of each line, as in {{"A & B", "0..50%"}}.
  static Source from_facts(const std::vector<std::pair<std::string, std::string>>& facts,
                           const std::string& name = "facts");
  /// Whether the name of this file marks it as stated facts, and not as data or a summary.
  static bool is_facts_file(const std::string& path);

  Source(const Summary& summary);  // NOLINT(google-explicit-constructor): a summary is a source

  /// Both at once. Attributes are matched by name.
  [[nodiscard]] Source with(const Source& more) const;

  [[nodiscard]] Unit unit() const;
  /// Each as a formula spells it.
  [[nodiscard]] std::vector<std::string> attributes() const;
  /// The stated facts, each as a line of a facts file. What a summary says is not among them.
  [[nodiscard]] std::vector<std::string> facts() const;
  /// One line on what it holds.
  [[nodiscard]] std::string description() const;

  struct Impl;
  explicit Source(std::shared_ptr<const Impl> impl) : impl_(std::move(impl)) {}
  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<const Impl> impl_;
};

/// One record: `kind`, `unit`, `rows`, `attributes` and `facts`.
FREQBOUND_API void write_info(const Source& source, Sink& sink, Format format);

}  // namespace freqbound
