#pragma once

#include "base/run.h"
#include "io/data/reading.h"
#include "io/data/table_source.h"

// Each of these reads a source with named columns, and adds to `reading`.
namespace fb {

inline constexpr std::string_view kWeightColumn = "_weight";

void read_table(const TableSource& source, const ReadOptions& options, Reading& reading, const Run& run);

// Needs options.basket and options.item.
void read_long(const TableSource& source, const ReadOptions& options, Reading& reading, const Run& run);

// A basket is the list in a row's list column, or else the cells of the row.
void read_row_baskets(const TableSource& source, const ReadOptions& options, Reading& reading,
                      const Run& run);

// The places that --columns and --drop leave, in the source's order.
std::vector<std::size_t> chosen_columns(const TableSource& source, const ReadOptions& options,
                                        Reading& reading);

}  // namespace fb
