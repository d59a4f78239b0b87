#include "io/data/joined_items.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "io/escape.h"

namespace fb {
namespace {

// Stands for a line break, which cleaning would turn into a space.
constexpr std::string_view kBreak = "\x1F";

// Takes an item in quotes from the start of `text`, if the joint or the end follows it.
bool take_quoted(std::string_view& text, std::string_view joint, std::string& item) {
  if (text.find_first_of("'\"") != 0) return false;
  const char quote = text[0];
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    if ((text[at] == '\\' && (next == quote || next == '\\')) || (text[at] == quote && next == quote)) {
      item += text[++at];
    } else if (text[at] != quote) {
      item += text[at];
    } else {
      const std::string_view rest = text.substr(at + 1);
      if (!rest.empty() && !rest.starts_with(joint) && !trim(rest).starts_with(joint)) break;
      text = rest;
      return true;
    }
  }
  item.clear();
  return false;
}

}  // namespace

std::string parse_joint(std::string_view option) {
  if (option == "none") return "";
  if (option == "space") return " ";
  const bool control = option == "newline" || option == "tab" || option == "\n" || option == "\t";
  return std::string(control ? kBreak : option);
}

std::string_view without_brackets(std::string_view cell) {
  static constexpr auto kBrackets = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"[", "]"}, {"{", "}"}, {"(", ")"}, {"c(", ")"}, {"set(", ")"}, {"frozenset(", ")"}});
  for (const auto& [open, close] : kBrackets) {
    if (!cell.starts_with(open) || !cell.ends_with(close)) continue;
    const std::string_view inside = trim(cell.substr(open.size(), cell.size() - open.size() - close.size()));
    // Not in "(new) tea, jam (small)".
    if (inside.find_first_of("'\"") == 0 || inside.find(close) >= inside.find(open.back()))
      return open.size() > 1 ? without_brackets(inside) : inside;
  }
  return cell;
}

void split_cell(std::string_view cell, std::string_view joint, std::vector<std::string>& items) {
  const std::string_view list = without_brackets(cell);
  for (std::string_view rest = list; !rest.empty();) {
    std::string item;
    const bool quoted = take_quoted(rest, joint, item);
    const std::size_t end = std::min(rest.find(joint), rest.size());
    if (!quoted) item = trim(rest.substr(0, end));
    const bool null = !quoted && list.size() != cell.size() &&
                      (item == "None" || item == "null" || item == "NULL" || item == "nan");
    if (!item.empty() && !null) items.push_back(std::move(item));
    rest = trim(rest.substr(std::min(end + joint.size(), rest.size())));
  }
}

ItemSplitter::ItemSplitter(Dictionary& cells, std::string joint) : cells_(cells), joint_(std::move(joint)) {
  if (joint_ == kBreak) cells.mark_breaks(kBreak[0]);
}

void ItemSplitter::add_items(Code cell, std::vector<Code>& codes) {
  parts_.clear();
  split_cell(cells_.name(cell), joint_, parts_);
  for (const std::string& part : parts_) codes.push_back(items.add(part));
}

const Batch& ItemSplitter::lists_of(const Batch& batch) {
  lists_.clear_for_lists_of(batch);
  for (std::size_t row = 0, cell = 0; row < batch.rows; ++row) {
    for (const std::size_t end = batch.list_ends.empty() ? row + 1 : batch.list_ends[row]; cell < end; ++cell)
      add_items(batch.columns[0][cell], lists_.columns[0]);
    lists_.list_ends.push_back(lists_.columns[0].size());
  }
  return lists_;
}

std::optional<ItemSplitter> splitter_of(Dictionary& cells, const ReadOptions& options, bool may_forget,
                                        Reading& reading) {
  std::string joint = parse_joint(options.split);
  if (joint.empty()) return std::nullopt;
  if (may_forget) cells.let_forget();
  record_option(reading, "--split", options.split);
  reading.remarks.push_back("cells split into items at " + excerpt(options.split));
  return ItemSplitter(cells, std::move(joint));
}

}  // namespace fb
