#include "io/data/preparation.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/moment.h"
#include "io/cells/cell_text.h"
#include "io/data/condition.h"
#include "io/data/table_source.h"
#include "io/unicode.h"
#include "model/spelling.h"

namespace fb {
namespace {

constexpr std::string_view kWithheld = "…";

// The value of a step that option_text() wrote for this option.
std::optional<std::string> value_of(std::string_view step, std::string_view option) {
  const std::string start = fmt::format("{} '", option);
  if (!step.starts_with(start) || !step.substr(start.size()).ends_with('\'')) return std::nullopt;
  return step.substr(start.size(), step.size() - start.size() - 1) |
         std::views::split(std::string_view(R"('\'')")) | std::views::join_with('\'') |
         std::ranges::to<std::string>();
}

std::string operand_text(const std::string& text) { return text == kWithheld ? text : quoted_name(text); }

std::string condition_text(const Condition& condition) {
  static constexpr std::array kSignOfTest{"=", "!=", "<", "<=", ">", ">="};
  const std::string column = operand_text(condition.column);
  const std::string values = condition.values | std::views::transform(operand_text) |
                             std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
  if (condition.values.size() == 1)
    return column + kSignOfTest.at(std::to_underlying(condition.test)) + values;
  return fmt::format("{} {}in {{{}}}", column, condition.test == Condition::Test::among ? "" : "not ",
                     values);
}

// Such as 0, 65 or 50000, which says nothing of the few rows that happen to have it.
bool is_round(std::string_view text) {
  std::string digits = form_of(text) == kNumber ? value_key(text).value_or("") : "";
  if (digits.empty()) return false;
  std::erase_if(digits, [](char c) { return c == '-' || c == '.'; });
  const std::size_t first = digits.find_first_not_of('0');
  return first == std::string::npos || digits.find_last_not_of('0') - first < 2;
}

// Of numbers, or of a moment and a period that is no shorter.
std::optional<std::strong_ordering> order_of(const std::string& value, const std::string& limit) {
  if (value == limit) return std::strong_ordering::equal;
  const std::optional<Rational> number = value_key(value) ? cell_number(value) : std::nullopt;
  if (const std::optional<Rational> end = cell_number(limit); number && end) return *number <=> *end;
  const std::optional<Moment> moment = parse_moment(value);
  const std::optional<Moment> period = parse_moment(limit);
  if (moment && period && moment->length <= period->length && !period->offset)
    return compare(*moment, *period);
  return std::nullopt;
}

// Whether no row with this value can have passed. Where that is not plain, it may have.
bool rejects(const Condition& condition, const std::string& value) {
  if (condition.orders()) {
    const std::optional<std::strong_ordering> order = order_of(value, condition.values[0]);
    return order && !meets(*order, condition.test);
  }
  if (condition.test == Condition::Test::not_among) {
    return std::ranges::any_of(condition.values, [&](const std::string& own) {
      return own == value || (value_key(own) && order_of(value, own) == std::strong_ordering::equal);
    });
  }
  return std::ranges::all_of(condition.values, [&](const std::string& own) {
    if (const std::optional<std::strong_ordering> order = order_of(value, own)) return *order != 0;
    return own != kWithheld && loose_forms(own) != loose_forms(value) &&
           !(form_of(value) & (kDate | kTime | kLocalTime));
  });
}

class Withholder {
 public:
  Withholder(Summary& summary, const Reading& reading)
      : kept_(summary.vocabulary),
        data_(reading.dataset.vocabulary),
        reading_(reading),
        least_(summary.min_count) {}

  void withhold() {
    if (!data_.baskets) choose_columns();
    auto tested = reading_.tested.begin();
    for (std::string& step : kept_.preparation) {
      if (const auto text = value_of(step, "--where"))
        step = option_text("--where", filter_text(*text, *tested++));
      for (const std::string_view option : {"--drop", "--columns"}) {
        const std::optional<std::string> list = value_of(step, option);
        if (list &&
            std::ranges::any_of(split_names(*list), [&](const std::string& name) { return is_secret(name); }))
          step = option_text(option, kWithheld);
      }
    }
  }

 private:
  // Where most columns are yes/no, the header is a list of items, and one that was not read may be rare.
  void choose_columns() {
    const std::vector<Attribute>& columns = data_.schema.attributes();
    const bool items =
        2 * std::ranges::count(columns, Attribute::Kind::yes_no, &Attribute::kind) > std::ssize(columns);
    for (const Attribute& column : columns) {
      if (!kept_.schema.find(column.name)) secret_.insert(folded(column.name));
    }
    ankerl::unordered_dense::set<std::string> dropped;
    for (const std::string& step : kept_.preparation) {
      for (const std::string& name : split_names(value_of(step, "--drop").value_or("")))
        dropped.insert(folded(name));
    }
    bool all_named = true;
    for (const std::string& name : data_.left_out) {
      const bool secret = items && !std::ranges::contains(reading_.identifiers, name);
      if (secret) secret_.insert(folded(name));
      if (!secret && dropped.contains(folded(name))) {
        kept_.left_out.push_back(name);
      } else {
        all_named = false;
      }
    }
    if (kept_.omissions && kept_.omissions->unnamed == Omissions::Unnamed::rare && !all_named)
      kept_.omissions->unnamed = Omissions::Unnamed::rare_or_dropped;
  }

  [[nodiscard]] bool is_secret(std::string_view column) const { return secret_.contains(folded(column)); }

  [[nodiscard]] std::string filter_text(const std::string& typed, const Reading::Tested& tested) const {
    Condition condition = parse_condition(typed);
    bool withheld = false;
    for (auto&& [value, rows] : std::views::zip(condition.values, tested.rows_by_value)) {
      if (rows >= least_ || value.empty() || (condition.orders() && (rows == 0 || is_round(value)))) continue;
      value = kWithheld;
      withheld = true;
    }
    if (is_secret(condition.column) && (withheld || tested.removed < least_)) return std::string(kWithheld);
    return withheld ? condition_text(condition) : typed;
  }

  Vocabulary& kept_;
  const Vocabulary& data_;
  const Reading& reading_;
  std::uint64_t least_;
  // Options name columns in any letter case.
  ankerl::unordered_dense::set<std::string> secret_;
};

}  // namespace

void withhold_rare_options(Summary& summary, const Reading& reading) {
  Withholder(summary, reading).withhold();
}

std::optional<std::string> removal_by_filter(const Vocabulary& vocabulary, const Name& name) {
  std::string column = name.attribute;
  std::string value = name.value.value_or("1");
  if (vocabulary.baskets) {
    value = std::exchange(column, "");
    for (const std::string& step : vocabulary.preparation) column = value_of(step, "--item").value_or(column);
  }
  for (const std::string& step : vocabulary.preparation) {
    const std::optional<std::string> text = value_of(step, "--where");
    if (!text || *text == kWithheld) continue;
    const Condition condition = parse_condition(*text);
    if (!name.missing() && folded(condition.column) == folded(column) && rejects(condition, value))
      return fmt::format("{} left out all the rows that have {}", step,
                         quoted_name(name.attribute) + (name.value ? "=" + quoted_name(value) : ""));
  }
  return std::nullopt;
}

}  // namespace fb
