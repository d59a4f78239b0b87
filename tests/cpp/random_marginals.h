#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <random>
#include <string>
#include <vector>

#include "bound/check.h"
#include "io/facts_file.h"

namespace fb::testing {

// Marginals of random rows, with other kinds of fact mixed in.
class RandomMarginals {
 public:
  struct Mix {
    // Some counts are off, so that the facts may conflict.
    bool errors = false;
    // The total may be a range, or missing.
    bool loose_total = true;
    std::uint32_t most_attributes = 8;
  };

  RandomMarginals(unsigned seed, Mix mix) : random_(seed), mix_(mix) {
    const std::uint32_t attributes = 2 + below(mix.most_attributes - 1);
    const bool categorical = below(2) == 0;
    for (std::uint32_t a = 0; a < attributes; ++a) {
      sizes_.push_back(categorical && a % 3 == 1 && a < 6 ? 3 + below(2) : 2);
      if (sizes_[a] > 2)
        declarations_ += fmt::format("attribute x{} in {{0, 1, 2{}}}\n", a, sizes_[a] > 3 ? ", 3" : "");
    }
    for (std::uint32_t a = 0; a < attributes; ++a) declarations_ += fmt::format("{}: >=0\n", literal(a, 1));
    names_ = Source(parse_facts(declarations_, "facts", Run()));
    draw_rows(std::array{6U, 40U, 300U, 5000U}[below(4)]);
    text_ = declarations_;
    state_facts();
    source_ = Source(parse_facts(text_, "facts", Run()));
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] Problem problem(bool fractional = true) const {
    return {setting_for(source_, fractional), list_of(source_.facts())};
  }
  [[nodiscard]] Quantity quantity(const std::string& text) const {
    return bind_names(parse_quantity(text), text,
                      [&](const Name& name) { return find_atom(names_.schema(), name).value_or(Atom{}); });
  }

  std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(random_() % end); }

  std::string formula(int depth = 2) {
    if (depth == 0) {
      const std::uint32_t attribute = below(sizes_.size());
      return (below(3) == 0 ? "!" : "") + literal(attribute, below(sizes_[attribute]));
    }
    const std::array parts{formula(depth - 1), formula(depth - 1), formula(0)};
    if (below(6) == 0) return fmt::format("atleast(2, {})", fmt::join(parts, ", "));
    return fmt::format("({})", fmt::join(parts, std::array{" & ", " | ", " ^ "}[below(3)]));
  }

  std::string query(bool rates) {
    const std::uint32_t kind = below(6);
    if (kind == 0) return fmt::format("3*[{}] - 0.7*[{}]", formula(), formula(1));
    return kind == 1 && rates ? fmt::format("{} given {}", formula(1), formula(1)) : formula();
  }

 private:
  [[nodiscard]] std::string literal(std::uint32_t attribute, std::uint32_t value) const {
    if (sizes_[attribute] > 2) return fmt::format("x{}={}", attribute, value);
    return fmt::format("{}x{}", value == 0 ? "!" : "", attribute);
  }

  void draw_rows(std::uint32_t count) {
    std::vector<std::uint32_t> copying;
    for (std::uint32_t a = 0; a < sizes_.size(); ++a) {
      rows_.cells.attributes.push_back(names_.schema().find(fmt::format("x{}", a)).value_or(0));
      copying.push_back(below(5));
    }
    const std::vector<std::uint32_t> places = rows_.cells.attributes;
    std::ranges::sort(rows_.cells.attributes);
    std::vector<std::uint32_t> row(sizes_.size());
    for (std::uint32_t k = 0; k < count; ++k) {
      std::uint32_t last = 1;
      for (std::size_t a = 0; a < sizes_.size(); ++a)
        last = row[places[a]] = (below(5) < copying[a] ? last : below(12)) % sizes_[a];
      rows_.cells.add(row);
      rows_.weights.emplace_back(1);
    }
  }

  std::int64_t count(const std::string& text) { return rows_.value_of(quantity(text).terms).floor().small(); }

  void state(const std::string& text, bool range) {
    const std::int64_t value = count(text) + (mix_.errors && below(25) == 0 ? 1 + below(4) : 0);
    const std::int64_t low = std::max(std::min<std::int64_t>(value, 0), value - below(4));
    const std::uint32_t form = range ? 1 + below(4) : 0;
    text_ += text + ": " +
             (form == 0   ? fmt::format("{}\n", value)
              : form == 1 ? fmt::format("<={}\n", value + below(3))
              : form == 2 ? fmt::format(">={}\n", low)
                          : fmt::format("{}..{}\n", low, value + below(4)));
  }

  void state_table(std::uint32_t set, bool whole_table, std::uint32_t ranges, const std::string& prefix) {
    if (set == 0) {
      if (below(30) != 0) state(prefix, below(10) < ranges);
      return;
    }
    const auto attribute = static_cast<std::uint32_t>(std::countr_zero(set));
    for (std::uint32_t value = whole_table ? 0 : 1; value < sizes_[attribute]; ++value)
      state_table(set & (set - 1), whole_table, ranges,
                  prefix + (prefix.empty() ? "" : " & ") + literal(attribute, value));
  }

  void state_facts() {
    const std::uint32_t total = mix_.loose_total ? below(8) : 2;
    if (total > 0) state("true", total == 1);
    const std::uint32_t order = 1 + below(sizes_.size() > 6 ? 2 : 3);
    const std::uint32_t ranges = std::array{0U, 0U, 2U, 10U}[below(4)];
    const bool whole_tables = below(3) == 0;
    for (std::uint32_t set = 1; set < 1U << sizes_.size(); ++set) {
      if (std::cmp_less_equal(std::popcount(set), order)) state_table(set, whole_tables, ranges, "");
    }
    for (std::uint32_t more = below(2) * below(6); more > 0; --more) {
      const std::string first = formula(1 + static_cast<int>(below(3)));
      const std::string second = formula(1);
      const std::uint32_t kind = below(4);
      if (kind == 0 && count(second) > 0) {
        const std::int64_t percent = 100 * count(fmt::format("{} & {}", first, second)) / count(second);
        text_ += fmt::format("{} given {}: {}%..{}%\n", first, second, percent,
                             std::min<std::int64_t>(100, percent + 1));
      } else {
        state(kind == 1 ? fmt::format("2*[{}] - [{}]", first, second) : first, below(2) == 0);
      }
    }
  }

  std::mt19937 random_;
  Mix mix_;
  std::vector<std::uint32_t> sizes_;
  std::string declarations_;
  Source names_;
  Population rows_;
  std::string text_;
  Source source_;
};

}  // namespace fb::testing
