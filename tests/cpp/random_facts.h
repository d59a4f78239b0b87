// Random facts files about random rows, and a plain model that answers by listing every data set.
#pragma once

#include <fmt/ranges.h>

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "bound/check.h"
#include "io/facts_file.h"
#include "trials.h"

namespace fb::testing {

using Row = std::vector<std::uint32_t>;

// The yes/no attributes x0, x1 and so on, and last `c`, which has three values, if `categorical`.
class FactsMaker {
 public:
  FactsMaker(unsigned seed, unsigned binary, bool categorical, unsigned rows)
      : random_(seed), binary_(binary) {
    for (unsigned k = 0; k < binary; ++k) text_ += fmt::format("attribute x{}\n", k);
    if (categorical) text_ += "attribute c in {u, v, w}\n";
    source_ = Source(parse_facts(text_, "made", Run()));
    for (unsigned r = 0; r < rows; ++r) {
      Row& row = rows_.emplace_back();
      for (const Attribute& attribute : source_.schema().attributes())
        row.push_back(below(3) == 0 ? 0 : below(attribute.domain_size()));
    }
  }

  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }

  std::string formula(unsigned depth) {
    if (depth == 0) {
      const unsigned attribute = below(source_.schema().size());
      return (below(3) == 0 ? "!" : "") +
             (attribute < binary_ ? fmt::format("x{}", attribute) : fmt::format("c={}", "uvw"[below(3)]));
    }
    std::vector<std::string> operands(2 + below(below(4) == 0 ? 5 : 2));
    for (std::string& operand : operands) operand = formula(below(depth));
    const unsigned kind = below(10);
    if (kind < 7)
      return fmt::format(
          "({})", fmt::join(operands, std::array{" & ", " & ", " & ", " | ", " | ", " ^ ", " -> "}.at(kind)));
    return fmt::format("{}({}, {})", std::array{"atleast", "atmost", "exactly"}.at(kind - 7),
                       below(operands.size() + 1), fmt::join(operands, ", "));
  }

  std::string quantity() {
    const std::string first = formula(below(3));
    const std::string second = formula(below(2));
    const unsigned kind = below(6);
    return kind == 0   ? first + " given " + second
           : kind == 1 ? fmt::format("{}/2*[{}] - [{}]", 1 + below(4), first, second)
                       : first;
  }

  [[nodiscard]] Quantity parse(const std::string& text) {
    return bind_names(parse_quantity(text), text, [&](const Name& name) { return source_.admit(name); });
  }

  static std::optional<Rational> value_in(const Quantity& quantity, const std::vector<Row>& rows) {
    Rational sum;
    int counted = 0;
    for (const Row& row : rows) {
      if (quantity.condition && !quantity.condition->holds(row)) continue;
      ++counted;
      for (const Term& term : quantity.terms) sum += term.formula.holds(row) ? term.coefficient : 0;
    }
    if (!quantity.condition) return sum;
    return counted == 0 ? std::nullopt : std::optional(sum / counted);
  }

  struct Style {
    // Each row stands for this many; or if `skewed` only the first does, so that the others are tiny shares.
    Integer scale = 1;
    bool skewed = false;
    // Some facts repeat others, or follow from them.
    bool dependent = false;
    bool only_shares = false;
  };

  // Facts that the rows meet, except that one in `lies` is off by as little as can be.
  Source facts(unsigned count, unsigned lies, bool with_total) { return facts(count, lies, with_total, {}); }
  Source facts(unsigned count, unsigned lies, bool with_total, const Style& style) {
    const Integer total = style.skewed ? style.scale + (rows_.size() - 1) : style.scale * rows_.size();
    if (with_total && !style.only_shares) text_ += fmt::format("total: {}\n", total);
    for (unsigned k = 0; k < count; ++k) {
      if (!style.dependent || below(3) != 0) {
        state(quantity(), lies, style, total);
        continue;
      }
      const std::string first = formula(below(2));
      const std::string second = formula(below(2));
      for (const char* pattern : {"{0}", "{0}", "!({0})", "{0} & {1}", "{0} & !({1})", "[{0}] + [{1}]"}) {
        if (below(3) != 0) state(fmt::format(fmt::runtime(pattern), first, second), lies, style, total);
      }
    }
    text_ += style.only_shares ? "true: 100%\n"
                               : fmt::format("total: <={}\n", total + style.scale * (with_total ? 2 : 1));
    return Source(parse_facts(text_, "made", Run()));
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

 private:
  void state(const std::string& text, unsigned lies, const Style& style, const Integer& total) {
    const Quantity asked = parse(text);
    Rational sum;
    Integer among;
    for (const Row& row : rows_) {
      const Integer weight = style.skewed && &row != rows_.data() ? Integer(1) : style.scale;
      if (const std::optional<Rational> own = value_in(asked, {row})) {
        sum += *own * weight;
        among += weight;
      }
    }
    if (among.is_zero()) return;
    const bool share = asked.condition || below(5) == 0 || style.only_shares;
    const Rational unit = share ? Rational(1, total * 2) : 1;
    Rational value = share ? sum / among : sum;
    if (lies != 0 && below(lies) == 0) value += unit;
    Rational lower = value - unit * (below(3) / 2);
    Rational upper = value + unit * (below(3) / 2);
    if (!asked.linear) lower = std::max(lower, Rational());
    if (!asked.linear && share) upper = std::min(upper, Rational(1));
    const auto end = [&](const Rational& at, bool up) {
      return share ? fmt::format("{}/{}", at.numerator(), at.denominator())
                   : (up ? at.ceil() : at.floor()).to_string();
    };
    text_ += fmt::format("{}: {}..{}\n", text, end(std::min(lower, upper), false), end(upper, true));
  }

  std::mt19937 random_;
  unsigned binary_;
  std::string text_;
  Source source_;
  std::vector<Row> rows_;
};

inline bool fits(const Fact& fact, const std::vector<Row>& rows) {
  std::optional<Rational> value = FactsMaker::value_in(fact.quantity, rows);
  if (!value || (fact.share && rows.empty())) return false;
  return fact.range.holds(fact.share && !fact.quantity.condition ? *value / rows.size() : *value);
}

inline std::vector<Row> every_row(const Schema& schema) {
  std::vector<Row> rows{{}};
  for (const Attribute& attribute : schema.attributes()) {
    std::vector<Row> longer;
    for (const Row& row : rows) {
      for (std::uint32_t value = 0; value < attribute.domain_size(); ++value)
        longer.emplace_back(row).push_back(value);
    }
    rows = std::move(longer);
  }
  return rows;
}

// Of at most `most` rows, in any order.
inline void for_each_data_set(const Schema& schema, std::size_t most,
                              const std::function<void(const std::vector<Row>&)>& visit) {
  const std::vector<Row> possible = every_row(schema);
  std::vector<Row> rows;
  const std::function<void(std::size_t)> extend = [&](std::size_t first) {
    visit(rows);
    for (std::size_t k = first; k < possible.size() && rows.size() < most; ++k, rows.pop_back()) {
      rows.push_back(possible[k]);
      extend(k);
    }
  };
  extend(0);
}

// The quantity's value in a witness, row by row and with none of the solver's machinery.
inline std::optional<Rational> value_in(const Quantity& quantity, const Schema& schema,
                                        const Population& witness) {
  Rational sum;
  Rational counted;
  Row row;
  for (const Attribute& attribute : schema.attributes()) row.push_back(idle_value(attribute));
  for (std::size_t k = 0; k < witness.cells.count; ++k) {
    for (std::size_t a = 0; a < witness.cells.attributes.size(); ++a)
      row[witness.cells.attributes[a]] = witness.cells[k][a];
    if (quantity.condition && !quantity.condition->holds(row)) continue;
    counted += witness.weights[k];
    for (const Term& term : quantity.terms)
      sum += term.formula.holds(row) ? term.coefficient * witness.weights[k] : 0;
  }
  if (!quantity.condition) return sum;
  return counted.is_zero() ? std::nullopt : std::optional(sum / counted);
}

inline bool fits(const Source& source, const Population& witness, bool whole_rows) {
  const auto allowed = [&](const Rational& weight) {
    return weight.sign() >= 0 && (!whole_rows || weight.is_whole());
  };
  return std::ranges::all_of(witness.weights, allowed) &&
         (source.unit() == Unit::count || witness.total() == 1) &&
         std::ranges::all_of(source.facts(), [&](const Fact& fact) {
           const std::optional<Rational> value = value_in(fact.quantity, source.schema(), witness);
           if (!value || (fact.share && witness.total().is_zero())) return !whole_rows;
           return fact.range.holds(fact.share && !fact.quantity.condition ? *value / witness.total()
                                                                          : *value);
         });
}

}  // namespace fb::testing
