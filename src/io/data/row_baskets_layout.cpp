#include <algorithm>

#include "base/errors.h"
#include "io/data/basket_builder.h"
#include "io/data/joined_items.h"
#include "io/data/layouts.h"
#include "io/data/row_filter.h"
#include "io/escape.h"

namespace fb {
namespace {

// Makes one list of each row's cells, with the names of all columns in one dictionary.
class CellJoiner {
 public:
  CellJoiner(const Selection& selection, std::size_t columns) : selection_(selection), codes_(columns) {}

  const Batch& lists_of(const Batch& batch) {
    const std::size_t width = codes_.size();
    lists_.clear_for_lists_of(batch);
    lists_.columns[0].resize(batch.rows * width);
    lists_.list_ends.resize(batch.rows);
    for (std::size_t row = 0; row < batch.rows; ++row) lists_.list_ends[row] = (row + 1) * width;
    for (std::size_t slot = 0; slot < width; ++slot) {
      const Dictionary& own = selection_.dictionary(slot);
      std::vector<Code>& codes = codes_[slot];
      while (codes.size() < own.size())
        codes.push_back(dictionary.add(own.name(static_cast<Code>(codes.size()))));
      for (std::size_t row = 0; row < batch.rows; ++row)
        lists_.columns[0][row * width + slot] = codes[batch.columns[slot][row]];
    }
    return lists_;
  }

  Dictionary dictionary{CellStyle::value};

 private:
  const Selection& selection_;
  std::vector<std::vector<Code>> codes_;
  Batch lists_;
};

}  // namespace

void read_row_baskets(const TableSource& source, const ReadOptions& options, Reading& reading,
                      const Run& run) {
  std::vector<std::size_t> columns = options.item.empty() ? chosen_columns(source, options, reading)
                                                          : std::vector{source.find(options.item, "--item")};
  const auto is_list = [&](std::size_t column) { return std::ranges::contains(source.lists, column); };
  const bool lists = std::ranges::any_of(columns, is_list);
  if (lists) std::erase_if(columns, std::not_fn(is_list));
  if (lists && columns.size() > 1)
    fail("{}: several columns hold lists; name the one with the items with --item", source.name);

  Selection selection(source);
  for (const std::size_t column : columns) selection.add(column);
  RowFilter filter(selection, options);
  CellJoiner joiner(selection, columns.size());
  const bool one_column = lists || (columns.size() == 1 && !parse_joint(options.split).empty());
  Dictionary& cells = one_column ? selection.dictionary(0) : joiner.dictionary;
  std::optional<ItemSplitter> splitter = splitter_of(cells, options, one_column && !filter.reads(0), reading);
  BasketBuilder builder(splitter ? splitter->items : cells, options, reading, run);
  const auto take = [&](const Batch& batch) {
    const Batch& rows = one_column ? batch : joiner.lists_of(batch);
    builder.add(splitter ? splitter->lists_of(rows) : rows, source.unit);
  };
  filter.stream(take, reading, run);
  if (!options.keep_empty) reading.drop(builder.empty_lists(), "for having no item");
  if (one_column && source.header.size() > 1)
    reading.remarks.push_back("items from the column " + excerpt(selection.name(0)));
  builder.finish();
}

}  // namespace fb
