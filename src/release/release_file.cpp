#include "release/release_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"
#include "io/cells/cell_text.h"
#include "io/escape.h"
#include "io/input.h"
#include "model/fact_parser.h"

// toml++ 3.3 asserts things that broken files make false, and then goes on to report the error well. Under
// NDEBUG it would turn them into promises to the optimiser.
#undef NDEBUG
#define TOML_ASSERT(expr) static_assert(true)
#include <toml++/toml.h>

namespace fb {
namespace {

// Spaced as the cells of a table are, so that the two can be compared.
std::string cleaned(std::string_view text) { return clean_cell(text, CellStyle::value); }

class SpecReader {
 public:
  explicit SpecReader(const std::string& path)
      : folder_(std::filesystem::path(path).parent_path()), spec_{display_name(path)} {}

  ReleaseSpec read(const toml::table& top) && {
    refuse_unknown_keys(top, {"table", "facts", "values", "groups"});
    if (const toml::node* facts = top.get("facts")) {
      if (!facts->is_array()) refuse(*facts, R"(facts is a list, such as ["total: 53"])");
      for (const toml::node& fact : *facts->as_array())
        spec_.facts.emplace_back(fact.source().begin.line, text(fact));
    }
    for_each_pair(top.get("values"), [&](const std::string& attribute, const toml::node& list) {
      spec_.values[attribute] = names(list);
    });
    for_each_pair(top.get("groups"), [&](const std::string& attribute, const toml::node& groups) {
      for_each_pair(&groups, [&](const std::string& label, const toml::node& members) {
        auto& group = spec_.groups[attribute][label];
        group = names(members);
        if (group.empty()) refuse(members, "a group needs members");
      });
    });
    const toml::node* tables = top.get("table");
    if (tables == nullptr) fail("{} lists no table; begin each with the line [[table]]", spec_.name);
    if (!tables->is_array_of_tables())
      refuse(*tables, "begin each table with [[table]], in two pairs of brackets");
    for (const toml::node& table : *tables->as_array()) spec_.tables.push_back(read_table(*table.as_table()));
    return std::move(spec_);
  }

 private:
  [[noreturn]] void refuse(const toml::node& node, std::string_view problem) const {
    fail("{}, line {}: {}", spec_.name, node.source().begin.line, problem);
  }

  void refuse_unknown_keys(const toml::table& table, const std::vector<std::string>& known) const {
    for (const auto& [key, node] : table) {
      if (std::ranges::count(known, key.str()) != 0) continue;
      if (key == "facts") refuse(node, "facts belongs at the top of the file, before the first [[table]]");
      const std::vector<std::string> near = nearest_names(key.str(), known);
      refuse(node, near.empty()
                       ? fmt::format("unknown key {}; known: {}", excerpt(key), fmt::join(known, ", "))
                       : fmt::format("unknown key {}; did you mean {}?", excerpt(key), near[0]));
    }
  }

  [[nodiscard]] std::string text(const toml::node& node) const {
    if (node.is_integer()) return std::to_string(node.as_integer()->get());
    if (!node.is_string()) refuse(node, "expected text in quotes");
    return node.as_string()->get();
  }

  [[nodiscard]] std::string name(const toml::node& node) const {
    std::string result = cleaned(text(node));
    if (result.empty()) refuse(node, "a name cannot be empty");
    return result;
  }

  // A list, or one name alone.
  [[nodiscard]] std::vector<std::string> names(const toml::node& node) const {
    if (!node.is_array()) return {name(node)};
    std::vector<std::string> list;
    for (const toml::node& element : *node.as_array()) list.push_back(name(element));
    return list;
  }

  // The same, where "" stands for a blank label.
  [[nodiscard]] std::vector<std::string> labels(const toml::node& node) const {
    if (!node.is_array()) return {cleaned(text(node))};
    return *node.as_array() |
           std::views::transform([&](const toml::node& label) { return cleaned(text(label)); }) |
           std::ranges::to<std::vector>();
  }

  // In the order of the file.
  void for_each_pair(const toml::node* node,
                     const std::function<void(const std::string&, const toml::node&)>& visit) const {
    if (node == nullptr) return;
    if (!node->is_table()) refuse(*node, R"(expected pairs in braces, such as { "a" = "b" })");
    std::vector<std::pair<std::string, const toml::node*>> pairs;
    for (const auto& [key, value] : *node->as_table()) pairs.emplace_back(cleaned(key.str()), &value);
    std::ranges::sort(pairs, [](const auto& a, const auto& b) {
      return a.second->source().begin < b.second->source().begin;
    });
    for (const auto& [key, value] : pairs) visit(key, *value);
  }

  [[nodiscard]] std::string choice(const toml::node& node, const std::vector<std::string>& words) const {
    std::string word = node.is_boolean() ? fmt::to_string(node.as_boolean()->get()) : text(node);
    if (std::ranges::count(words, word) == 0)
      refuse(node,
             fmt::format("write \"{}\" in the place of {}", fmt::join(words, "\" or \""), excerpt(word)));
    return word;
  }

  [[nodiscard]] Range counts(const toml::node& node, std::string_view what) const {
    const std::string written = text(node);
    if (written == kToBeFilledIn) {
      refuse(node,
             fmt::format(R"(say which counts {} stands for: ">=0" (any), ">=1", "1..4" or "0", say)", what));
    }
    Fact fact{{{Term{}}}, {}};
    try {
      parse_fact_value(written, fact);
    } catch (const InputError& error) {
      refuse(node, fmt::format("the meaning of {}: {}", what, error.what()));
    }
    if (fact.share) refuse(node, fmt::format("{} must stand for counts, not shares", what));
    return {fact.range.lower.value_or(0), fact.range.upper};
  }

  [[nodiscard]] RoundingRule rounding(const toml::node& node) const {
    const std::string written = name(node);
    if (written == "exact" || written == "none") return {};
    const std::string kind = written.substr(0, written.find(' '));
    const auto base = number_within_limits(trim(std::string_view(written).substr(kind.size())));
    if ((kind != "nearest" && kind != "random") || !base || !base->value.is_whole() || base->value < 1)
      refuse(node, R"(say how the figures are rounded: "exact", "nearest 5" or "random 5", with any base)");
    const Integer whole = base->value.floor();
    return {written, whole, kind == "random" ? whole - 1 : floor_divide(whole, 2)};
  }

  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> line_run(const toml::node& node) const {
    const Range lines = counts(node, "lines");
    const auto number = [&](const Rational& end) {
      if (!end.floor().is_small()) refuse(node, "no file has that many lines");
      return static_cast<std::uint64_t>(end.floor().small());
    };
    return {lines.lower.transform(number).value_or(1), lines.upper.transform(number).value_or(UINT64_MAX)};
  }

  void read_lines(const toml::node& node, TableSpec& table) const {
    if (!node.is_array()) {
      std::tie(table.first_line, table.last_line) = line_run(node);
      return;
    }
    for (const toml::node& run : *node.as_array()) table.line_runs.push_back(line_run(run));
    if (table.line_runs.empty())
      refuse(node, R"(list the header's lines and the table's, as in ["1", "6..9"])");
    table.first_line = std::ranges::min(table.line_runs | std::views::keys);
    table.last_line = std::ranges::max(table.line_runs | std::views::values);
  }

  void read_layout(const toml::table& keys, TableSpec& table) const {
    for (const auto& [key, target] : {std::pair("sheet", &table.sheet),
                                      {"value", &table.value},
                                      {"status", &table.status},
                                      {"encoding", &table.encoding}}) {
      if (const toml::node* node = keys.get(key)) *target = name(*node);
    }
    if (const toml::node* node = keys.get("separator")) table.separator = text(*node);
    if (const toml::node* node = keys.get("lines")) read_lines(*node, table);
    if (const toml::node* node = keys.get("columns")) table.columns = names(*node);
    if (const toml::node* node = keys.get("ignore")) table.ignore = names(*node);
    if (const toml::node* node = keys.get("indentation"))
      table.indentation = choice(*node, {"true", "false"}) == "true";
    if (const toml::node* node = keys.get("stacked"))
      table.may_be_stacked = choice(*node, {"false"}) != "false";
    for_each_pair(keys.get("select"), [&](const std::string& header, const toml::node& value) {
      table.select[header] = name(value);
    });
    const toml::node* rows = keys.get("rows");
    if (rows != nullptr && !rows->is_table()) table.rows = names(*rows);
    if (rows != nullptr && rows->is_table()) {
      for_each_pair(rows, [&](const std::string& header, const toml::node& attribute) {
        table.row_headers.push_back(header);
        table.rows.push_back(name(attribute));
      });
    }
    if (table.rows.empty() && table.columns.empty())
      refuse(keys, R"(say which attribute each column of labels holds, as in rows = ["area"])");
    if (!table.columns.empty() && (!table.value.empty() || !table.status.empty()))
      refuse(keys, "value and status are for a long table, which has no columns key");
    std::vector<std::string> all = table.rows;
    all.erase(std::unique(all.begin(), all.end()), all.end());
    all.insert(all.end(), table.columns.begin(), table.columns.end());
    if (std::ranges::count(all, kToBeFilledIn) != 0)
      refuse(keys, R"(name this table's attributes, in the place of "?")");
    std::ranges::sort(all);
    if (const auto twice = std::ranges::adjacent_find(all); twice != all.end())
      refuse(keys, fmt::format("this table names the attribute {} twice", excerpt(*twice)));
  }

  void read_meanings(const toml::table& keys, TableSpec& table) const {
    for_each_pair(keys.get("markers"), [&](const std::string& marker, const toml::node& meaning) {
      table.markers[marker] = text(meaning) == "shown"
                                  ? std::nullopt
                                  : std::optional(counts(meaning, "the marker " + excerpt(marker)));
    });
    for_each_pair(keys.get("rename"), [&](const std::string& label, const toml::node& value) {
      table.rename[label] = name(value);
    });
    if (const toml::node* node = keys.get("missing")) table.missing = counts(*node, "a missing row");
    if (const toml::node* node = keys.get("thousands"))
      table.point_groups_thousands = choice(*node, {".", ","}) == ".";
    if (const toml::node* node = keys.get("rounding")) table.rounding = rounding(*node);
    if (const toml::node* node = keys.get("total_rounding")) table.total_rounding = rounding(*node);
    if (const toml::node* node = keys.get("totals"))
      table.totals_are_sums = choice(*node, {"true", "sum-of-shown"}) != "true";
    if (const toml::node* node = keys.get("total_label")) table.total_labels = labels(*node);
    if (const toml::node* node = keys.get("percent_without")) table.percent_without = names(*node);
    if (const toml::node* node = keys.get("where")) table.where = name(*node);
    if (const toml::node* node = keys.get("percent_of")) {
      table.percent_of =
          node->is_array() ? "attributes" : choice(*node, {"row", "column", "total", "ignore"});
      if (node->is_array()) table.percent_within = names(*node);
    }
    if (const toml::node* node = keys.get("percent_from")) {
      table.percent_from_true_counts = choice(*node, {"true", "shown"}) == "true";
      if (!table.percent_from_true_counts) table.percent_of = "ignore";
    }
    if (const toml::node* node = keys.get("percent_decimals"))
      table.percent_decimals = std::stoull(choice(*node, {"0", "1", "2", "3", "4", "5", "6"}));
  }

  [[nodiscard]] TableSpec read_table(const toml::table& keys) const {
    refuse_unknown_keys(keys,
                        {"file",           "sheet",     "rows",       "columns",      "value",
                         "status",         "markers",   "rounding",   "totals",       "total_label",
                         "where",          "rename",    "percent_of", "percent_from", "percent_decimals",
                         "missing",        "select",    "ignore",     "lines",        "indentation",
                         "thousands",      "separator", "encoding",   "stacked",      "total_rounding",
                         "percent_without"});
    const toml::node* file = keys.get("file");
    if (file == nullptr) refuse(keys, R"(this table has no file; add a line such as file = "table1.csv")");
    TableSpec table{text(*file)};
    table.path = (folder_ / table.file).string();
    table.entry = fmt::format("the [[table]] on line {} of {}", keys.source().begin.line, spec_.name);
    read_layout(keys, table);
    read_meanings(keys, table);
    return table;
  }

  std::filesystem::path folder_;
  ReleaseSpec spec_;
};

}  // namespace

bool ReleaseSpec::explains(const std::string& attribute, const std::string& label) const {
  const auto listed = values.find(attribute);
  const auto grouped = groups.find(attribute);
  return (listed != values.end() && std::ranges::count(listed->second, label) != 0) ||
         (grouped != groups.end() && grouped->second.contains(label));
}

bool ReleaseSpec::states(double count) const {
  return std::ranges::any_of(facts | std::views::values, [&](const std::string& fact) {
    return trim(std::string_view(fact).substr(fact.rfind(':') + 1)) == fmt::format("{}", count);
  });
}

ReleaseSpec read_release_file(const std::string& path, const Run& run) {
  return parse_release_file(read_text(path, run), path);
}

ReleaseSpec parse_release_file(std::string_view text, const std::string& path) {
  try {
    return SpecReader(path).read(toml::parse(checked_toml(text, display_name(path))));
  } catch (const toml::parse_error& error) {
    fail("{}, line {}: this is not TOML: {}", display_name(path), error.source().begin.line,
         error.description());
  }
}

}  // namespace fb
