#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "freqbound/mine.h"

namespace freqbound {

struct RuleOptions {
  /// A share, read exactly: "0.7", "70%" or "7/10". The threshold itself passes. Empty is 80%.
  std::string min_confidence{};
  /// Unless empty, a consequent has only these items, or values of these columns.
  std::vector<std::string> consequents{};
  std::optional<std::uint64_t> max_consequent_size{};
  /// Keeps a rule even if one with a shorter antecedent, the empty one too, has at least its confidence.
  bool keep_redundant = false;
};

/// Each list has one entry for each rule.
struct Rules {
  std::uint64_t rows = 0;
  std::uint64_t min_count = 0;
  /// How many rules were dropped.
  std::uint64_t redundant = 0;
  ItemNames names;
  SetList antecedents;
  SetList consequents;
  /// Of both sides together.
  std::vector<std::uint64_t> counts;
  std::vector<std::uint64_t> antecedent_counts;
  std::vector<std::uint64_t> consequent_counts;
  std::vector<double> support;
  std::vector<double> confidence;
  std::vector<double> lift;
  std::vector<double> leverage;
  /// Infinite for a rule that always holds.
  std::vector<double> conviction;
};

/// Shortest rules first. `selection` applies to the two sides of a rule together.
FREQBOUND_API Rules mine_rules(const DataOrSummary& source, const Selection& selection,
                               const RuleOptions& options, const Control& control = {});

/// Writes the rules as they are found, and returns how many.
FREQBOUND_API std::uint64_t write_rules(const DataOrSummary& source, const Selection& selection,
                                        const RuleOptions& options, Format format, Sink& sink,
                                        const Control& control = {});

/// Throws the InputError that a call would, so that a mistake need not wait for the data to be read.
FREQBOUND_API void validate(const RuleOptions& options);

}  // namespace freqbound
