#include <algorithm>
#include <set>

#include "base/errors.h"
#include "base/text.h"
#include "io/data/column_names.h"
#include "io/data/joined_recognition.h"
#include "io/data/layouts.h"
#include "io/data/quantities.h"
#include "io/data/row_filter.h"
#include "io/data/table_rows.h"
#include "io/escape.h"
#include "io/unicode.h"

namespace fb {
namespace {

class TableReader {
 public:
  TableReader(const TableSource& source, const ReadOptions& options, Reading& reading, const Run& run)
      : source_(source),
        options_(options),
        reading_(reading),
        run_(run),
        selection_(source),
        filter_(selection_, options) {}

  void read() {
    choose_columns();
    // Weights stay in memory, and so do their rows.
    const MemoryLimit memory(options_.memory);
    TableRows rows(columns_, source_.unit, weights_ ? MemoryLimit() : memory, run_);
    filter_.stream(
        [&](Batch& batch) {
          rows.append(batch);
          append(batch);
        },
        reading_, run_);
    rows.close();
    if (!verbatim()) check_for_other_rows();
    const std::vector<DefinedColumn> defined = define_columns();
    if (options_.layout == Layout::automatic && !verbatim()) check_for_baskets();
    remark_on_columns();
    rows.fill(defined, reading_);
  }

 private:
  [[nodiscard]] bool verbatim() const { return source_.style == CellStyle::verbatim; }

  void choose_columns() {
    places_ = chosen_columns(source_, options_, reading_);
    const bool default_weight = std::ranges::contains(source_.header, kWeightColumn) &&
                                !std::ranges::contains(source_.find_all(options_.drop, "--drop"),
                                                       source_.find(kWeightColumn, "--weight"));
    if (!options_.weight.empty() || default_weight) {
      const std::size_t place =
          source_.find(options_.weight.empty() ? kWeightColumn : options_.weight, "--weight");
      std::erase(places_, place);
      weight_slot_ = add(place);
      weights_.emplace(selection_, weight_slot_, filter_.missing(), "a weight");
      reading_.remarks.push_back("rows weighted by " + source_.header[place]);
    }
    for (const std::size_t place : places_) columns_.emplace_back(selection_, add(place), filter_.missing());
    for (const std::string& text : options_.bins) {
      Bins bins = parse_bins(text);
      const auto place = std::ranges::find(places_, source_.find(bins.column, "--bins"));
      if (place == places_.end()) fail("--bins names {}, which is left out", excerpt(bins.column));
      TableColumn& column = columns_[static_cast<std::size_t>(place - places_.begin())];
      if (column.bins()) fail("--bins names {} twice", excerpt(bins.column));
      column.set_bins(std::move(bins));
    }
  }

  std::size_t add(std::size_t place) {
    if (std::ranges::contains(source_.lists, place))
      fail("{}: the column {} holds lists, which a table cannot; drop it", source_.name,
           excerpt(source_.header[place]));
    return selection_.add(place);
  }

  void append(const Batch& batch) {
    for (std::size_t row = 0; weights_ && row < batch.rows; ++row) {
      const Rational* weight = weights_->at(batch.columns[weight_slot_][row], batch.line(row));
      if (weight == nullptr || weight->sign() < 0)
        fail("{}: the weight is {}", source_.place(batch.line(row)),
             weight == nullptr ? "missing" : "negative");
      reading_.dataset.weights.push_back(*weight);
    }
    rows_ += batch.rows;
    if (batch.rows != 0) last_line_ = batch.line(batch.rows - 1);
  }

  // Totals, a footnote and a repeated header would count as records, and turn yes/no columns into others.
  void check_for_other_rows() const {
    constexpr int kWordsOfNote = 5;
    const auto doubt = [&](const std::string& finding) {
      if (options_.layout == Layout::table) return run_.warn(finding + "; it is read as a record");
      fail("{}; remove it, filter it out with --where, or give --layout table to read it as a record",
           finding);
    };
    const auto has_own_name = [](const TableColumn& column) {
      return std::ranges::any_of(column.values(),
                                 [&](Code code) { return column.dictionary().name(code) == column.name(); });
    };
    if (columns_.size() > 1 && std::ranges::all_of(columns_, has_own_name))
      doubt(source_.name + ": the header seems to be repeated among the rows");

    const auto first = std::ranges::find_if(
        columns_, [](const TableColumn& column) { return column.cells().last() != kBlank; });
    if (first == columns_.end() || rows_ < 3 || first->rows_with(first->cells().last()) != 1) return;
    const std::string word = folded(first->dictionary().name(first->cells().last()));
    if (word == "total" || word == "totals" || word == "total:" || word == "grand total" || word == "sum")
      doubt(source_.place(last_line_) + ": this looks like a row of totals");
    const auto ends_blank = [](const TableColumn& column) { return column.cells().last() == kBlank; };
    const bool alone = first + 1 != columns_.end() && std::all_of(first + 1, columns_.end(), ends_blank);
    if (alone &&
        (word.starts_with('*') || word.contains(": ") || std::ranges::count(word, ' ') >= kWordsOfNote))
      doubt(source_.place(last_line_) + ": this looks like a footnote");
  }

  // Baskets that are read as a table would give items such as milk=2 or items="milk, bread".
  void check_for_baskets() const {
    if (!options_.quantities && !weights_) refuse_pivot(used_, source_.name);
    for (const TableColumn* column : used_) {
      // The first rows may have had one item each.
      if (options_.split.empty() && !column->bins() &&
          (used_.size() <= 2 || names_several_items(column->name())))
        refuse_joined_items(column->dictionary(), column->values(), source_.name, column->name(),
                            used_.size() == 1);
    }
  }

  std::vector<DefinedColumn> define_columns() {
    Vocabulary& vocabulary = reading_.dataset.vocabulary;
    std::vector<DefinedColumn> defined;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      TableColumn& column = columns_[i];
      if (column.name().empty() && column.values().empty()) continue;
      const std::string name =
          column.name().empty() ? fmt::format("column{}", places_[i] + 1) : column.name();
      if (!verbatim() && options_.columns.empty() && columns_.size() > 1 &&
          (places_[i] == 0 || !column.name().empty()) &&
          (column.is_identifier() || (options_.quantities && places_[i] == 0 && column.is_key()))) {
        reading_.remarks.push_back(fmt::format("{} left out as an identifier",
                                               column.name().empty() ? "the unnamed first column" : name));
        record_option(reading_, "--drop", column.name());
        vocabulary.left_out.push_back(reading_.identifiers.emplace_back(column.name()));
        continue;
      }
      if (vocabulary.schema.find(name))
        fail("{}: two columns are called {}; rename one, or drop both", source_.name, excerpt(name));
      if (options_.quantities) column.take_as_quantities();
      const std::uint32_t attribute = vocabulary.schema.size();
      defined.push_back({&column, attribute, column.define(name, vocabulary)});
      used_.push_back(&column);
      if (const std::optional<Bins>& bins = column.bins()) {
        record_option(reading_, "--bins", bins->text());
        reading_.remarks.push_back("binned " + bins->text());
      } else if (!verbatim() && !column.is_yes_no()) {
        warn_of_near_duplicates(column.dictionary(), column.values(), "the column " + excerpt(name), run_);
      }
    }
    return defined;
  }

  void remark_on_columns() {
    std::uint64_t missing = 0;
    std::set<std::string> marks;
    std::vector<std::string> numeric;
    std::vector<std::string> not_quantities;
    const bool any_yes_no = std::ranges::any_of(used_, &TableColumn::is_yes_no);
    for (const TableColumn* column : used_) {
      const Dictionary& names = column->dictionary();
      for (const Code code : column->missing_marks()) {
        missing += column->rows_with(code);
        marks.emplace(code == kBlank ? "blank" : names.name(code));
      }
      // Beside yes/no columns, a few numbers may be quantities that were meant as yes.
      const auto is_number = [&](Code code) { return cell_number(names.name(code)).has_value(); };
      const bool quantity = any_yes_no && !verbatim() && !column->bins() && !column->is_yes_no() &&
                            !column->values().empty() && std::ranges::all_of(column->values(), is_number);
      if (quantity || column->is_measurement()) numeric.push_back(column->name());
      if (!column->is_yes_no() && !column->bins()) not_quantities.push_back(column->name());
    }
    if (missing != 0) {
      reading_.remarks.push_back(fmt::format("{} ({}) {} no value", counted(missing, "missing answer"),
                                             some_of({marks.begin(), marks.end()}),
                                             missing == 1 ? "matches" : "match"));
    }
    if (options_.quantities) {
      reading_.dataset.vocabulary.preparation.emplace_back("--quantities");
      reading_.remarks.push_back(
          "numbers above 0 read as yes" +
          (not_quantities.empty() ? "" : ", but there is text in " + some_of(not_quantities)));
    }
    if (!numeric.empty())
      reading_.remarks.push_back(fmt::format("each number in {} is an item (see --bins)", some_of(numeric)));
  }

  const TableSource& source_;
  const ReadOptions& options_;
  Reading& reading_;
  const Run& run_;
  Selection selection_;
  RowFilter filter_;
  std::vector<std::size_t> places_;
  std::vector<TableColumn> columns_;
  std::vector<const TableColumn*> used_;
  std::optional<ColumnNumbers> weights_;
  std::size_t weight_slot_ = 0;
  std::size_t rows_ = 0;
  std::uint64_t last_line_ = 0;
};

}  // namespace

std::vector<std::size_t> chosen_columns(const TableSource& source, const ReadOptions& options,
                                        Reading& reading) {
  std::vector<bool> chosen(source.header.size(), options.columns.empty());
  for (const std::size_t place : source.find_all(options.columns, "--columns")) chosen[place] = true;
  for (const std::size_t place : source.find_all(options.drop, "--drop")) chosen[place] = false;
  for (const std::string& list : options.columns) record_option(reading, "--columns", list);
  for (const std::string& list : options.drop) record_option(reading, "--drop", list);
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < chosen.size(); ++place) {
    if (chosen[place]) places.push_back(place);
    if (!chosen[place]) reading.dataset.vocabulary.left_out.push_back(source.header[place]);
  }
  if (places.empty()) fail("{}: no column is left to read", source.name);
  return places;
}

void read_table(const TableSource& source, const ReadOptions& options, Reading& reading, const Run& run) {
  TableReader(source, options, reading, run).read();
}

}  // namespace fb
