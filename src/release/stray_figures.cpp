#include "release/stray_figures.h"

#include <algorithm>
#include <cstddef>

#include "release/tokens.h"
#include "release/wording.h"

namespace fb {
namespace {

// Words after which a number is a name or an amount.
constexpr std::string_view kNaming =
    "table tables tab tbl figure fig chart sheet annex appendix chapter section paragraph article page note "
    "notes footnote version edition issue volume release series ref id code question item row column line "
    "project output age ages aged per tel telephone phone call fax isbn issn doi icd nace sic soc naics "
    "covid licence tabelle tableau tabla cuadro tabella tabel tabell tabela quadro таблица 表 第 注 図 £ $ € "
    "¥ § # °";
// The same, if the number is a low one.
constexpr std::string_view kNumbered =
    "wave round phase stage step type grade level tier band visit dose quintile decile quartile year years "
    "quarter month week weeks day days term period top first last past next every nuts itl isced";
// The same, if it is one digit and counts nothing.
constexpr std::string_view kPlaces = "class group category zone district ward region area site arm cohort";
// Words before which it measures something, or counts what is not a row.
constexpr std::string_view kMeasuring =
    "year years yrs month months week weeks day days hour hours minutes quarters km miles metres kg mg ml cm "
    "mm am pm decimal decimals dp significant digit digits most largest smallest table tables sheets rows "
    "columns cells groups "
    "categories bands areas regions towns districts countries sites waves arms jahre jahren ans años anni "
    "jaar år 年 月 日 歳 岁 才 時";
constexpr std::string_view kMonthNames =
    "january february march april may june july august september october november december jan feb mar apr "
    "jun jul aug sep sept oct nov dec januar februar märz mai juni juli oktober dezember janvier février "
    "mars avril juin juillet août septembre octobre novembre décembre";
constexpr std::string_view kCounted =
    "people person persons patient patients participant participants respondent respondents case cases child "
    "children pupil pupils student students woman women man men adult adults death deaths household "
    "households individual individuals subjects records employee employees staff resident residents";
constexpr std::string_view kBelow = "< under below unter";
constexpr std::string_view kLimiting =
    "< > ≤ ≥ under over below above than least between threshold unter über als";
constexpr std::string_view kIncluding =
    "including includes include incl excluding excludes exclude excl which whom";
// In order, up to twenty.
constexpr std::string_view kNumberWords =
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred single";

// Reads each number by its neighbours.
class NumberReader {
 public:
  explicit NumberReader(std::string_view text)
      : tokens_(tokens_of(text)), rounding_(speaks_of_rounding(text)), rule_(speaks_of_hiding(text)) {}

  std::vector<StrayFigure> figures(bool label) {
    std::vector<StrayFigure> found;
    // A label's name ends at a bracket or a colon, or where it says what it includes.
    bool in_name = label;
    bool listing = false;
    for (at_ = 0; at_ < std::ssize(tokens_); ++at_) {
      if (near(0).among("( [") || (near(0).among(":") && at_ + 2 == std::ssize(tokens_)) ||
          near(0).among(kIncluding))
        in_name = false;
      if (near(0).among(") ]")) in_name = label;
      if (!in_name && is_count_in_words()) found.push_back({near(0).text});
      if (!near(0).is_number()) {
        listing = listing && near(0).among(", and or to of & -");
        continue;
      }
      // "Notes 1 and 2", or the rest of a telephone number.
      const bool continues = listing && !counts_rows() && (near(0).value < 20 || near(-1).is_number());
      listing = is_named() || near(0).text.starts_with('0') || continues ||
                (near(-1).among("+") && near(1).is_number());
      if (is_announced() || (!in_name && !is_harmless(listing) && (!label || stands_out())))
        found.push_back({near(0).text, is_percentage() ? std::nullopt : near(0).value, is_announced(),
                         near(-1).among("( [") && near(1).among(") ]")});
    }
    return found;
  }

  std::optional<double> upper_limit() {
    for (at_ = 0; at_ < std::ssize(tokens_); ++at_) {
      const std::optional<double> value = near(0).value ? near(0).value : value_in_words();
      if (!value || near(1).among(kMeasuring) || is_year() || near(-2).among("age aged ages")) continue;
      if (near(-1).among(kBelow) || (near(-1).among("than") && near(-2).among("fewer less smaller lower")))
        return *value - 1;
      if (near(-1).among("≤") || (near(-1).among("=") && near(-2).among("<")) ||
          (near(-1).among("- to and or") && near(-2).value <= 1 && near(-2).value) ||
          (near(1).among("or") && near(2).among("fewer less under below")))
        return value;
    }
    return std::nullopt;
  }

  std::vector<double> rounding_bases() {
    std::vector<double> bases;
    for (at_ = 0; at_ < std::ssize(tokens_); ++at_) {
      if (is_rounding_base() && !is_percentage()) bases.push_back(near(0).value.value_or(1));
    }
    return bases;
  }

 private:
  [[nodiscard]] const TextToken& near(std::ptrdiff_t offset) const {
    static const TextToken none;
    const std::ptrdiff_t at = at_ + offset;
    return at >= 0 && at < std::ssize(tokens_) ? tokens_[static_cast<std::size_t>(at)] : none;
  }

  [[nodiscard]] bool is_percentage() const { return near(1).among("% percent"); }
  [[nodiscard]] bool counts_rows() const { return near(1).among(kCounted) || near(1).among("were was had"); }
  [[nodiscard]] bool is_announced() const {
    return near(-1).among("= :") && near(-2).among("n total base") && !is_percentage();
  }
  // In a label's brackets, "NVQ 4" is still a name.
  [[nodiscard]] bool stands_out() const {
    return !near(-1).is_word() || near(-1).among(kIncluding) || near(-1).among("n of") || counts_rows();
  }

  [[nodiscard]] std::optional<double> value_in_words() const {
    if (!near(0).among(kNumberWords.substr(0, kNumberWords.find(" thirty")))) return std::nullopt;
    return 1 + std::ranges::count(kNumberWords.substr(0, kNumberWords.find(near(0).text)), ' ');
  }

  [[nodiscard]] bool is_count_in_words() const {
    const bool counting = counts_rows() || (near(-1).among(": =") && !near(1).is_word()) ||
                          (!near(1).among(kMeasuring) && !near(1).among("or of per") &&
                           (near(-1).among(kIncluding) || near(2).among(kCounted)));
    return near(0).among(kNumberWords) && counting && !near(-1).among(kLimiting) && !is_named() &&
           !near(-1).among("or as -");
  }

  [[nodiscard]] bool is_named() const {
    const std::ptrdiff_t word = near(-1).among(". :") && near(-2).among("tab fig no tel phone ref") ? -2 : -1;
    // In any language: "Taulukko 3. ..."
    const bool low = near(0).text.size() <= 2;
    const bool caption = at_ == 1 && low && near(-1).is_word() && near(1).among(". : -") &&
                         near(2).is_word() && !near(-1).among(kIncluding) && !near(-1).among(kCounted) &&
                         !might_be_total_word(near(-1).text);
    const bool place = near(-1).among(kPlaces) && near(0).text.size() == 1 && !counts_rows();
    const bool licence = near(-1).among("by sa") && near(0).text.ends_with(".0");
    return caption || place || licence || (low && near(-1).among(kNumbered)) || near(word).among(kNaming) ||
           (word == -2 && near(word).among("no"));
  }

  [[nodiscard]] bool is_year() const {
    return looks_like_period(near(0).text) && !(near(-1).among("of") && near(-2).among("total sample"));
  }

  // Q1, 3rd, COVID-19, 2023/24 or 16-24, but not the fraction 3/62.
  [[nodiscard]] bool is_part_of_compound() const {
    const auto joins = [&](std::ptrdiff_t side) {
      const TextToken& next = near(side);
      if (!near(std::max<std::ptrdiff_t>(side, 0)).joined) return false;
      if (next.is_word()) return next.text < "\u3040";
      const TextToken& beyond = near(2 * side);
      if (!next.among("- / :") || !near(side > 0 ? 2 : -1).joined) return false;
      if (next.among("-")) return beyond.is_word() || beyond.is_number();
      return beyond.is_number() && (next.among(":") || looks_like_period(beyond.text) ||
                                    near(3 * side).among("/") || near(-side).among("/"));
    };
    return joins(-1) || joins(1) || (!near(0).value && std::ranges::count(near(0).text, '.') > 1);
  }

  [[nodiscard]] bool is_footnote_mark() const {
    // The number of a section.
    if (at_ == 0 && !near(0).value && near(1).capital) return true;
    if (near(0).value > 20 || !near(0).value || counts_rows()) return false;
    if (near(-1).among("( [") && near(1).among(") ]"))
      return at_ == 1 || near(-1).joined || near(-1).among("[");
    return at_ == 0 && (near(1).capital || (near(1).among(". ) : , - =") && near(2).is_word()));
  }

  // An end of a band, or of the counts that a rule hides. "Fewer than 5 patients died" is neither.
  [[nodiscard]] bool is_limit() const {
    const auto ranges = [&](std::ptrdiff_t side) {
      return (near(side).among("to - bis à") && near(2 * side).is_number()) ||
             (rule_ && near(side).among(", and or") && near(0).value &&
              near(2 * side).value == *near(0).value + static_cast<double>(side));
    };
    const bool limit =
        near(-1).among(kLimiting) || ranges(-1) || ranges(1) || near(1).among("+") ||
        (near(-1).among("= : of is de à") && near(-3).among("cell minimum") &&
         near(-2).among("size count")) ||
        (near(-1).among("= : of is de à") && near(-2).among("< > threshold age moins menos plus")) ||
        (near(-1).among("and") && near(-3).among("between")) ||
        (near(1).among("and or") && near(2).among("over under above below more fewer less older younger"));
    return limit && (rule_ || !counts_rows());
  }

  [[nodiscard]] bool is_rounding_base() const {
    return rounding_ && near(0).value && !near(1).among(kMeasuring) && !near(-1).among(kLimiting) &&
           (near(-1).among("nearest base") ||
            (near(-1).among("of") && near(-2).among("multiple multiples")) ||
            (near(0).among("5 10 50") && !counts_rows() && !is_named() && !is_limit()));
  }

  [[nodiscard]] bool is_harmless(bool listing) const {
    // "0.4%" begins with a zero too, and "Urdu: 0" states a count.
    if (near(0).text.starts_with('0') && (!near(0).value || near(-1).among(":")) &&
        near(0).text.size() <= 4 && !is_named())
      return is_limit() || is_part_of_compound();
    const bool day = near(0).value <= 31 && !counts_rows() &&
                     (near(-1).among(kMonthNames) || near(1).among(kMonthNames) ||
                      (near(1).among(". of") && near(2).among(kMonthNames)) ||
                      (near(1).is_word() && !near(1).among("in by") && looks_like_period(near(2).text)));
    const bool stock_percentage =
        (is_percentage() && near(2).among("ci confidence")) ||
        (near(0).value == 100 && (is_percentage() || rounding_ || tokens_[0].among("percentages")));
    return listing || day || stock_percentage || is_year() || near(1).among(kMeasuring) ||
           is_part_of_compound() || is_footnote_mark() || is_limit() || is_rounding_base();
  }

  std::vector<TextToken> tokens_;
  bool rounding_;
  bool rule_;
  std::ptrdiff_t at_ = 0;
};

}  // namespace

std::vector<StrayFigure> figures_in_text(std::string_view text) { return NumberReader(text).figures(false); }

std::vector<StrayFigure> figures_in_label(std::string_view label) {
  // Most labels are one word or code.
  if (label.find_first_of(" ([:=\xEF") == std::string_view::npos) return {};
  return NumberReader(label).figures(true);
}

std::optional<double> upper_limit_in(std::string_view text) { return NumberReader(text).upper_limit(); }

std::vector<double> rounding_bases_in(std::string_view note) { return NumberReader(note).rounding_bases(); }

}  // namespace fb
