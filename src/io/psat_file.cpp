#include "io/psat_file.h"

#include <algorithm>
#include <charconv>
#include <memory>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/number_text.h"
#include "base/text.h"
#include "io/escape.h"
#include "io/input.h"

namespace fb {
namespace {

constexpr std::int64_t kMostVariables = 1'000'000;

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = trim(line); !line.empty(); line = trim(line.substr(words.back().size()))) {
    words.push_back(line.substr(0, line.find_first_of(" \t")));
  }
  return words;
}

bool is_comment(const std::vector<std::string_view>& words) {
  return words.empty() || words[0][0] == 'c' || words[0][0] == 'C';
}

bool is_header(const std::vector<std::string_view>& words) {
  return words.size() >= 2 && equal_ignoring_case(words[0], "p") && equal_ignoring_case(words[1], "pcnf");
}

std::int64_t psat_integer(std::string_view word) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size())
    fail("expected a whole number, not {}", excerpt(word));
  return value;
}

class PsatReader {
 public:
  explicit PsatReader(const std::string& name) : file_(std::make_shared<std::string>(name)) {}

  void read(const Line& line) {
    const std::vector<std::string_view> words = words_of(line.text);
    if (is_comment(words)) return;
    const Origin origin{file_, static_cast<std::uint32_t>(line.number)};
    if (!started_) return read_header(words);
    if (equal_ignoring_case(words[0], "a")) return read_probability(words, origin);
    for (const std::string_view word : words) read_literal(psat_integer(word), origin);
  }

  Facts finish() && {
    if (!started_) fail("{} has no line 'p pcnf VARIABLES CLAUSES PROBABILITIES DIGITS'", *file_);
    if (!broken_.empty())
      fail("{}, line {}: the last clause does not end with 0", *file_, clause_origin_.line);
    if (clauses_left_ != 0 || probabilities_left_ != 0) {
      const bool clauses = clauses_left_ != 0;
      const std::int64_t left = clauses ? clauses_left_ : probabilities_left_;
      fail("{} has {} {} {} than its header says", *file_, std::abs(left), left > 0 ? "fewer" : "more",
           clauses ? "clauses" : "probabilities");
    }
    return std::move(facts_);
  }

 private:
  void read_header(const std::vector<std::string_view>& words) {
    if (!is_header(words) || words.size() < 5 || words.size() > 6)
      fail("expected 'p pcnf VARIABLES CLAUSES PROBABILITIES DIGITS'");
    const std::int64_t variables = psat_integer(words[2]);
    clauses_left_ = psat_integer(words[3]);
    probabilities_left_ = psat_integer(words[4]);
    if (std::min({variables, clauses_left_, probabilities_left_}) < 0)
      fail("the header's numbers cannot be negative");
    if (variables > kMostVariables) fail("there may be at most {} variables", grouped_text(kMostVariables));
    for (std::int64_t variable = 1; variable <= variables; ++variable)
      facts_.schema.add({std::to_string(variable)});
    started_ = true;
  }

  [[nodiscard]] Formula literal_of(std::int64_t literal) const {
    const auto variables = static_cast<std::int64_t>(facts_.schema.size());
    if (literal == 0 || literal > variables || literal < -variables)
      fail("the header has variables 1 to {}, and not {}", variables, literal);
    const Formula variable(Atom{static_cast<std::uint32_t>(std::abs(literal) - 1)});
    return literal > 0 ? variable : !variable;
  }

  void read_probability(const std::vector<std::string_view>& words, const Origin& origin) {
    const auto number = words.size() == 3 ? parse_number(words[2]) : std::nullopt;
    if (!number || !Range{0, 1}.holds(number->value))
      fail("expected 'a VARIABLE PROBABILITY', with a probability from 0 to 1");
    Fact& fact = facts_.facts.emplace_back(
        Fact{{{{1, literal_of(psat_integer(words[1]))}}}, {number->value, number->value}, true, origin});
    if (number->form == WrittenNumber::Form::decimal) fact.last_digit = number->last_digit;
    --probabilities_left_;
  }

  void read_literal(std::int64_t literal, const Origin& origin) {
    if (broken_.empty()) clause_origin_ = origin;
    if (literal != 0) return broken_.push_back(!literal_of(literal));
    facts_.facts.push_back(
        {{{{1, Formula::combine(Formula::Op::all, broken_)}}}, {0, 0}, true, clause_origin_});
    broken_.clear();
    --clauses_left_;
  }

  std::shared_ptr<const std::string> file_;
  Facts facts_;
  bool started_ = false;
  std::int64_t clauses_left_ = 0;
  std::int64_t probabilities_left_ = 0;
  // The negated literals of the clause being read.
  std::vector<Formula> broken_;
  Origin clause_origin_;
};

}  // namespace

bool is_psat(std::string_view text) {
  constexpr std::size_t kLookedAt = 1 << 16;
  for (const Line& line : split_lines(text.substr(0, kLookedAt))) {
    if (const auto words = words_of(line.text); !is_comment(words)) return is_header(words);
  }
  return false;
}

Facts parse_psat(std::string_view text, const std::string& name) {
  PsatReader reader(name);
  for (const Line& line : split_lines(text)) {
    try {
      reader.read(line);
    } catch (const InputError& error) {
      fail("{}, line {}: {}", name, line.number, error.what());
    }
  }
  return std::move(reader).finish();
}

}  // namespace fb
