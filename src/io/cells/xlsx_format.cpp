#include "io/cells/xlsx_format.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/text.h"

namespace fb {
namespace {

using SectionKind = FormatSection::Kind;

constexpr std::size_t kMostSections = 4;

// Reads one section off the front of a format.
class SectionParser {
 public:
  explicit SectionParser(std::string_view& code) : code_(code) {}

  FormatSection parse() && {
    while (!code_.empty() && code_[0] != ';') step();
    section_.kind = kind();
    const std::string_view whole =
        std::string_view(codes_).substr(0, codes_.find_first_of(section_.timed() ? "" : "e/"));
    if (const std::size_t point = whole.rfind('.'); point != std::string_view::npos)
      section_.decimals = static_cast<std::size_t>(std::ranges::count(whole.substr(point), '0'));
    if (codes_.find_first_not_of('0') == std::string::npos) section_.least_digits = codes_.size();
    for (std::size_t at = codes_.find_last_of("0#?") + 1; at < codes_.size() && codes_[at] == ','; ++at)
      section_.divisor *= 1000;
    return std::move(section_);
  }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view taken = code_.substr(0, size);
    code_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view take_character() {
    std::size_t size = 1;
    while (size < code_.size() && (static_cast<unsigned char>(code_[size]) & 0xC0) == 0x80) ++size;
    return take(size);
  }
  std::string_view take_until(char end) {
    const std::string_view taken = take(code_.find(end));
    take(1);
    return taken;
  }
  void add_text(std::string_view text) { (codes_.empty() ? section_.before : section_.after) += text; }
  void add_code(char code) {
    // Text between two digits only groups them.
    if (code != '%' && code != ',') section_.after.clear();
    codes_ += code;
  }

  void step() {
    constexpr std::string_view kGeneral = "General";
    if (equal_ignoring_case(code_.substr(0, kGeneral.size()), kGeneral)) {
      take(kGeneral.size());
      return add_code('#');
    }
    const std::string_view character = take_character();
    const char c =
        character[0] >= 'A' && character[0] <= 'Z' ? static_cast<char>(character[0] | ' ') : character[0];
    if (c == '"') return add_text(take_until('"'));
    if (c == '[') return read_bracket(take_until(']'));
    if (c == '\\') return add_text(take_character());
    // These pad the cell with the next character, or with its width.
    if (c == '_' || c == '*') return static_cast<void>(take_character());
    const bool marks_number = !codes_.empty() || code_.starts_with('0') || code_.starts_with('#');
    if (std::string_view("0#?%@ymdhsegba").contains(c) ||
        (marks_number && std::string_view(".,/").contains(c)))
      return add_code(c);
    add_text(character);
  }

  void read_bracket(std::string_view inside) {
    static constexpr std::array<std::pair<std::string_view, Colour>, 10> kColours{{{"black", kBlack},
                                                                                   {"color1", kBlack},
                                                                                   {"white", kWhite},
                                                                                   {"color2", kWhite},
                                                                                   {"red", 0xFF0000},
                                                                                   {"green", 0x00FF00},
                                                                                   {"blue", 0x0000FF},
                                                                                   {"yellow", 0xFFFF00},
                                                                                   {"magenta", 0xFF00FF},
                                                                                   {"cyan", 0x00FFFF}}};
    if (inside.starts_with('$')) return add_text(inside.substr(1, inside.find('-') - 1));
    if (const std::size_t signs = inside.find_first_not_of("<>="); signs != 0 && signs < inside.size()) {
      section_.signs = inside.substr(0, signs);
      const std::string_view limit = trim(inside.substr(signs));
      std::from_chars(limit.data(), limit.data() + limit.size(), section_.limit);
    }
    elapsed_ = elapsed_ || (!inside.empty() && inside.find_first_not_of("hmsHMS") == std::string_view::npos);
    for (const auto& [name, colour] : kColours) {
      if (equal_ignoring_case(inside, name)) section_.colour = colour;
    }
  }

  [[nodiscard]] SectionKind kind() const {
    const auto has = [&](std::string_view any) { return codes_.find_first_of(any) != std::string::npos; };
    if (elapsed_) return SectionKind::duration;
    if (has("@")) return SectionKind::text;
    // The only digits in a date are the fractions of its seconds.
    if (has("0#?") && !codes_.contains("s.0")) return has("%") ? SectionKind::percent : SectionKind::number;
    if (has("ydegb")) return SectionKind::date;
    if (has("hs")) return SectionKind::time;
    if (has("ma")) return SectionKind::date;
    // A section with nothing but a colour or a condition shows the number as it is.
    const bool bare = section_.before.empty() && (section_.colour || !section_.signs.empty());
    return bare && !quoted_ ? SectionKind::number : SectionKind::words;
  }

  std::string_view& code_;
  bool quoted_ = code_.substr(0, code_.find(';')).contains('"');
  FormatSection section_;
  // All that stands for a part of the value, in lower case.
  std::string codes_;
  bool elapsed_ = false;
};

}  // namespace

NumberFormat::NumberFormat(std::string_view code) {
  if (code.empty()) code = "General";
  for (bool more = true; more && numbers_.size() < kMostSections;) {
    numbers_.push_back(SectionParser(code).parse());
    more = !code.empty();
    code.remove_prefix(more ? 1 : 0);
  }
  if (numbers_.size() == kMostSections || numbers_.back().kind == SectionKind::text) {
    text_ = std::move(numbers_.back());
    numbers_.pop_back();
  }
  const bool conditional = !std::ranges::all_of(numbers_, &std::string::empty, &FormatSection::signs);
  // By default the sections are for positive numbers, negative numbers and zero.
  if (numbers_.size() > 1 && numbers_[0].signs.empty())
    numbers_[0].signs = numbers_.size() > 2 || conditional ? ">" : ">=";
  if (numbers_.size() > 2 && numbers_[1].signs.empty()) numbers_[1].signs = "<";
  if (numbers_.empty() || !numbers_.back().signs.empty()) numbers_.emplace_back();
}

NumberFormat NumberFormat::builtin(std::size_t id) {
  const auto among = [&](std::size_t first, std::size_t last) { return first <= id && id <= last; };
  if (id == 2 || id == 4 || id == 39 || id == 40 || id == 43 || id == 60 || id == 62)
    return NumberFormat("0.00");
  if (id == 9 || id == 67) return NumberFormat("0%");
  if (id == 10 || id == 68) return NumberFormat("0.00%");
  if (id == 46 || id == 79) return NumberFormat("[h]:mm:ss");
  if (id == 47 || id == 80) return NumberFormat("mm:ss.0");
  if (among(18, 21) || among(32, 33) || id == 45 || among(75, 76) || id == 78) return NumberFormat("h:mm");
  // Some of the East Asian ones are dates in one country and times in another. The value shows which.
  if (among(14, 22) || among(27, 36) || among(50, 58) || among(71, 81)) return NumberFormat("yyyy");
  return NumberFormat();
}

const FormatSection& NumberFormat::showing(double value) const {
  return *std::ranges::find_if(numbers_, [&](const FormatSection& section) {
    return section.signs.empty() || signs_accept(section.signs, value <=> section.limit);
  });
}

const FormatSection& NumberFormat::meaning(double value) const {
  const FormatSection& own = showing(value);
  if (own.kind != SectionKind::words) return own;
  const auto other =
      std::ranges::find_if(numbers_, [](const auto& one) { return one.kind != SectionKind::words; });
  return other == numbers_.end() ? own : *other;
}

bool signs_accept(std::string_view signs, std::partial_ordering order) {
  return (order < 0 && signs.contains('<')) || (order > 0 && signs.contains('>')) ||
         (order == 0 && signs.contains('='));
}

}  // namespace fb
