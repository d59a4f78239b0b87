#include "io/listing/itemset_text.h"

#include <utf8proc.h>

#include <array>
#include <charconv>

#include "base/text.h"

namespace fb {
namespace {

bool looks_like_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789.eE+-% ") == std::string_view::npos &&
         text.find_first_of("0123456789") != std::string_view::npos;
}

bool take(std::string_view& text, std::string_view wanted) {
  if (!text.starts_with(wanted)) return false;
  text = trim(text.substr(wanted.size()));
  return true;
}

// After the backslash.
bool take_escape(std::string_view& text, std::string& name) {
  if (text.empty()) return false;
  const char kind = text.front();
  text.remove_prefix(1);
  const std::size_t digits = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
  if (digits == 0) {
    name += kind == 'n' ? '\n' : kind == 't' ? '\t' : kind == 'r' ? '\r' : kind;
    return true;
  }
  utf8proc_int32_t code = 0;
  const std::string_view hex = text.substr(0, digits);
  if (hex.size() < digits ||
      std::from_chars(hex.data(), hex.data() + hex.size(), code, 16).ptr != hex.data() + hex.size() ||
      !utf8proc_codepoint_valid(code))
    return false;
  text.remove_prefix(digits);
  std::array<utf8proc_uint8_t, 4> bytes{};
  name.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
  return true;
}

bool take_python_string(std::string_view& text, std::string& name) {
  const char quote = text.front();
  for (text.remove_prefix(1); !text.empty();) {
    const char c = text.front();
    text.remove_prefix(1);
    if (c == quote) return true;
    if (c != '\\') {
      name += c;
    } else if (!take_escape(text, name)) {
      return false;
    }
  }
  return false;
}

// NumPy 2 prints its scalars as np.str_('a') and np.int64(3).
bool take_python_value(std::string_view& text, std::string& name) {
  const bool wrapped = text.starts_with("np.") && text.contains('(');
  if (wrapped) text.remove_prefix(text.find('(') + 1);
  if (text.starts_with('\'') || text.starts_with('"')) {
    if (!take_python_string(text, name)) return false;
  } else {
    const std::string_view word = text.substr(0, text.find_first_of(",) "));
    name = trim(word);
    text.remove_prefix(word.size());
    if (!looks_like_number(name)) return false;
  }
  text = trim(text);
  return !wrapped || take(text, ")");
}

bool strip(std::string_view& text, std::string_view opening, std::string_view closing) {
  if (text.size() < opening.size() + closing.size() || !text.starts_with(opening) || !text.ends_with(closing))
    return false;
  text = trim(text.substr(opening.size(), text.size() - opening.size() - closing.size()));
  return true;
}

// A quote opens only where a formula can have one, so that the 12" of another miner stays as it is.
// `joiners` may stand only in quotes.
bool take_spaced_name(std::string_view& text, std::string_view joiners, std::string& name) {
  bool quoted = false;
  std::size_t at = 0;
  for (; at < text.size() && (quoted || (text[at] != ' ' && text[at] != '\t')); ++at) {
    if (!quoted && joiners.contains(text[at])) return false;
    if (text[at] != '"' || (!quoted && at != 0 && text[at - 1] != '=')) {
      name += text[at];
    } else if (quoted && text.substr(at).starts_with("\"\"")) {
      name += text[at++];
    } else {
      quoted = !quoted;
    }
  }
  text = trim(text.substr(at));
  return !quoted;
}

}  // namespace

std::optional<ItemsetLine> split_itemset_line(std::string_view line) {
  constexpr std::string_view kMark = "#SUP:";
  line = trim(line);
  ItemsetLine parts;
  if (const std::size_t open = line.rfind('('); line.ends_with(')') && open != std::string_view::npos) {
    if (open != 0 && line[open - 1] != ' ' && line[open - 1] != '\t') return std::nullopt;
    parts = {trim(line.substr(0, open)), trim(line.substr(open + 1, line.size() - open - 2))};
  } else if (const std::size_t mark = line.rfind(kMark); mark != std::string_view::npos) {
    const std::string_view rest = line.substr(mark + kMark.size());
    parts = {trim(line.substr(0, mark)), trim(rest.substr(0, rest.find('#')))};
    // SPMF writes its rules and sequences with the same mark.
    if (parts.items.contains(" ==> ") || parts.items.ends_with(" -1")) return std::nullopt;
  }
  return looks_like_number(parts.support) ? std::optional(parts) : std::nullopt;
}

bool is_json_itemset(std::string_view line) {
  return line.starts_with('{') && (line.contains("\"itemset\"") || line.contains("\"itemsets\""));
}

bool is_remark(std::string_view line) { return line.empty() || line.find_first_of("#%@") == 0; }

bool read_spaced_names(std::string_view text, bool conjunction, std::vector<std::string>& names) {
  for (text = trim(text); !text.empty();) {
    // Items that were joined in another way must not pass for one.
    if (!take_spaced_name(text, conjunction ? ",;|&+" : "", names.emplace_back())) return false;
    if (conjunction && !text.empty() && !take(text, "& ")) return false;
  }
  return true;
}

bool read_itemset_cell(std::string_view text, std::vector<std::string>& names) {
  if (!text.starts_with("frozenset(") && text.find_first_of("{([") != 0)
    return !text.empty() && read_spaced_names(text, true, names);
  if (strip(text, "frozenset(", ")") && text.empty()) return true;
  if (!strip(text, "{", "}") && !strip(text, "(", ")") && !strip(text, "[", "]")) return false;
  while (!text.empty()) {
    if (!take_python_value(text, names.emplace_back())) return false;
    // NumPy prints no commas.
    take(text, ",");
  }
  return true;
}

}  // namespace fb
