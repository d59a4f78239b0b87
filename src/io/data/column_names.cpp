#include "io/data/column_names.h"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "io/unicode.h"

namespace fb {
namespace {

using Words = std::initializer_list<std::string_view>;

// Whether the name is one of `stems` and then one of `endings`.
bool is_called(std::string_view name, Words stems, Words endings) {
  std::string word = folded(name);
  std::erase_if(word, [](char c) { return std::string_view("_ .-#()").contains(c); });
  return std::ranges::any_of(stems, [&](std::string_view stem) {
    return word.starts_with(stem) &&
           std::ranges::contains(endings, std::string_view(word).substr(stem.size()));
  });
}

bool is_called(std::string_view name, Words stems) {
  return is_called(name, stems,
                   {"", "s", "id", "no", "nr", "num", "number", "code", "key", "name", "description"});
}

}  // namespace

bool is_index_name(std::string_view name) {
  return name.empty() || name == "Unnamed: 0" || name == "...1" || name == "__index_level_0__";
}

bool names_identifier(std::string_view name) {
  const std::string lower = folded(name);
  return lower == "id" || lower == "tid" || lower == "index" || lower.ends_with("_id") ||
         lower.ends_with(" id") || name.ends_with("Id") ||
         (name.ends_with("ID") && name.size() > 2 && name[name.size() - 3] >= 'a');
}

bool names_basket(std::string_view name) {
  return is_called(name, {"basket", "invoice", "order", "transaction", "trans", "tid", "receipt", "cart",
                          "session", "ticket", "bill", "customer", "member", "user"});
}

bool names_item(std::string_view name) {
  return is_called(name, {"item", "product", "sku", "stock", "article", "description"});
}

bool names_several_items(std::string_view name) {
  return is_called(name, {"item", "product", "sku", "article", "purchase", "tag"},
                   {"s", "list", "set", "ids", "codes", "names", "sbought", "spurchased"}) ||
         is_called(name, {"basket", "cart"}, {"", "items", "contents"});
}

bool names_positions(std::span<const std::string> header) {
  return std::ranges::all_of(header, [](const std::string& cell) {
    const std::string word = cell.substr(0, cell.find_last_not_of("0123456789 _.") + 1);
    return cell.empty() || is_called(word, {"item", "product"}, {"", "s"});
  });
}

bool counts_from_zero(std::span<const std::string> header) {
  if (!header.empty() && header[0].empty()) header = header.subspan(1);
  while (!header.empty() && header.back().empty()) header = header.first(header.size() - 1);
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (header[i] != std::to_string(i)) return false;
  }
  return header.size() > 1;
}

}  // namespace fb
