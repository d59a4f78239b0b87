#pragma once

#include <span>
#include <string>
#include <string_view>

// What the name of a column suggests that it holds.
namespace fb {

// The row numbers of a spreadsheet or data frame.
bool is_index_name(std::string_view name);

// Such as id or customer_id.
bool names_identifier(std::string_view name);

// Such as InvoiceNo, and such as product_id.
bool names_basket(std::string_view name);
bool names_item(std::string_view name);

// Such as Items or product_list.
bool names_several_items(std::string_view name);

// Item1, Item2, ... or just Items.
bool names_positions(std::span<const std::string> header);

// The header 0, 1, 2, ... that a data frame with no names has.
bool counts_from_zero(std::span<const std::string> header);

}  // namespace fb
