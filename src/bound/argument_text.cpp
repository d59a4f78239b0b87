#include "bound/argument_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "base/number_text.h"
#include "base/text.h"
#include "bound/proportion.h"
#include "model/fact_text.h"
#include "model/formula_text.h"

namespace fb {
namespace {

constexpr std::size_t kMostStepsShown = 15;
constexpr std::size_t kMostTermsShown = 100;
constexpr std::size_t kLongestQueryShown = 120;

// multiplier * text, where the text's value is known to be `end`, or to be on the right side of it.
struct Piece {
  Rational multiplier;
  std::string text;
  Rational end;
  bool exact;
  LinearForm form;
};

class Writer {
 public:
  Writer(const Problem& problem, const std::optional<Conclusion>& conclusion)
      : schema_(problem.schema()), share_(problem.setting().unit == Unit::share), conclusion_(conclusion) {}

  std::string steps(const Argument& argument) {
    std::string text;
    // For each split on the way here, and whether its second case has begun.
    std::vector<std::pair<const ArgumentStep*, bool>> path;
    const auto open_case = [&] {
      const auto [split, second] = path.back();
      text += fmt::format("{:{}}if {} {} {}:\n", "", 2 * (path.size() - 1), split_text(*split),
                          second ? ">=" : "<=", split->threshold + (second ? 1 : 0));
    };
    for (const ArgumentStep& step : argument) {
      if (step.split) {
        path.emplace_back(&step, false);
        open_case();
        continue;
      }
      const std::vector<Piece> pieces = pieces_of(step, path);
      text += fmt::format("{:{}}{}\n", "", 2 * path.size(),
                          step.contradiction ? contradiction(pieces) : bound(pieces));
      while (!path.empty() && std::exchange(path.back().second, true)) path.pop_back();
      if (!path.empty()) open_case();
    }
    return text;
  }

  [[nodiscard]] std::string conclusion_text() const {
    if (!conclusion_) return "no data set fits";
    const bool rate = conclusion_->quantity->condition.has_value();
    return fmt::format("{} {} {}", rate ? quantity_text(schema_, *conclusion_->quantity) : subject(),
                       relation(), value_text(conclusion_->value, rate || share_));
  }

 private:
  [[nodiscard]] std::string_view relation() const { return conclusion_ && conclusion_->upper ? "<=" : ">="; }
  [[nodiscard]] std::string split_text(const ArgumentStep& step) const {
    return linear_text(schema_, {{1, step.split.value_or(Formula())}});
  }

  [[nodiscard]] LinearForm subject_form() const {
    if (!conclusion_) return {};
    const Quantity& quantity = *conclusion_->quantity;
    LinearForm form = quantity.terms;
    if (quantity.condition) {
      form[0].formula = form[0].formula & *quantity.condition;
      if (!conclusion_->value.is_zero()) form.push_back({-conclusion_->value, *quantity.condition});
    }
    return form;
  }

  [[nodiscard]] std::string subject() const {
    if (!conclusion_) return "";
    std::string text = linear_text(schema_, subject_form());
    return text.size() <= kLongestQueryShown || conclusion_->quantity->condition ? text : "[the query]";
  }

  [[nodiscard]] std::vector<Piece> pieces_of(
      const ArgumentStep& step, const std::vector<std::pair<const ArgumentStep*, bool>>& path) const {
    std::vector<Piece> pieces;
    for (const auto& [constraint, multiplier] : step.uses) {
      const LinearForm& form = constraint->form;
      const bool single = form.size() == 1 && form[0].coefficient == 1;
      std::string text = !single                       ? "(" + linear_text(schema_, form) + ")"
                         : !form[0].formula.is_true()  ? linear_text(schema_, form)
                         : constraint->fact == nullptr ? "100%"
                                                       : "total";
      const Range& range = constraint->range;
      pieces.push_back({multiplier, std::move(text),
                        (multiplier.sign() > 0 ? range.lower : range.upper).value_or(0), range.exact(),
                        form});
    }
    for (const auto& [depth, multiplier] : step.cases) {
      const auto [split, second] = path[depth];
      pieces.push_back({multiplier,
                        split_text(*split),
                        split->threshold + (second ? 1 : 0),
                        false,
                        {{1, split->split.value_or(Formula())}}});
    }
    std::vector<Piece> merged;
    std::map<std::pair<std::string, Rational>, std::size_t> places;
    for (Piece& piece : pieces) {
      const auto [place, added] = places.try_emplace({piece.text, piece.end}, merged.size());
      if (added) {
        merged.push_back(std::move(piece));
      } else {
        merged[place->second].multiplier += piece.multiplier;
      }
    }
    std::erase_if(merged, [](const Piece& piece) { return piece.multiplier.is_zero(); });
    return merged;
  }

  static std::string sum_text(std::vector<Piece> pieces) {
    std::ranges::stable_partition(pieces, [](const Piece& piece) { return piece.multiplier.sign() > 0; });
    std::string text;
    for (const Piece& piece : pieces) append_term(text, piece.multiplier, piece.text);
    return text.empty() ? "0" : text;
  }

  static LinearForm form_of(const std::vector<Piece>& pieces) {
    LinearForm form;
    for (const Piece& piece : pieces) {
      for (const Term& term : piece.form) form.push_back({piece.multiplier * term.coefficient, term.formula});
    }
    return form;
  }

  static Rational value_of(const std::vector<Piece>& pieces) {
    Rational sum;
    for (const Piece& piece : pieces) sum += piece.multiplier * piece.end;
    return sum;
  }

  [[nodiscard]] std::string bound(std::vector<Piece> pieces) const {
    if (!conclusion_) return "";
    for (Piece& piece : pieces) piece.multiplier *= conclusion_->upper ? -1 : 1;
    const Rational value = value_of(pieces);
    const std::string sum = sum_text(pieces);
    const std::string number = value_text(value, share_);
    std::string text = fmt::format("{} {} ", subject(), relation());
    if (!pieces.empty() && sum != number && !proportion(schema_, form_of(pieces), subject_form()))
      text += fmt::format("{} {} ", sum, std::ranges::all_of(pieces, &Piece::exact) ? "=" : relation());
    text += number;
    if (number.contains('/')) {
      text += fmt::format(" (about {}{})", decimal_text(value * (share_ ? 100 : 1), 4, Rounding::nearest, 1),
                          share_ ? "%" : "");
    }
    const bool rate = conclusion_->quantity->condition.has_value();
    const Rational wanted = rate ? Rational() : conclusion_->value;
    const bool rounded = conclusion_->upper ? value > wanted : value < wanted;
    if (rounded || rate) text += fmt::format(", so {}{}", rounded ? "in whole rows " : "", conclusion_text());
    return text;
  }

  // For two pieces on one quantity, whose ends leave it no value.
  [[nodiscard]] std::optional<std::string> clash(const Piece& one, const Piece& two) const {
    const bool swap = two.text.starts_with('(') || two.text == "100%";
    const Piece& subject = swap ? one : two;
    const Piece& other = swap ? two : one;
    const std::optional<Rational> factor = proportion(schema_, other.form, subject.form);
    if (!factor || (*factor * other.multiplier * subject.multiplier).sign() > 0) return std::nullopt;
    std::array ends{std::pair(other.end / *factor, other.exact), std::pair(subject.end, subject.exact)};
    if (subject.multiplier.sign() > 0) std::swap(ends[0], ends[1]);
    const auto& [least, most] = ends;
    if (least.first <= most.first) return std::nullopt;
    const bool renamed = *factor == 1 && other.text != subject.text && other.text != "100%";
    return fmt::format(
        "{}{} cannot be both {}{} and {}{}", renamed ? other.text + ", which counts the same rows as " : "",
        subject.text + (renamed ? "," : ""), least.second ? "" : "at least ", value_text(least.first, share_),
        most.second ? "" : "at most ", value_text(most.first, share_));
  }

  [[nodiscard]] std::string contradiction(std::vector<Piece> pieces) const {
    for (auto one = pieces.begin(); one != pieces.end(); ++one) {
      for (auto two = one + 1; two != pieces.end(); ++two) {
        const bool opposed = one->text == two->text && one->multiplier.sign() * two->multiplier.sign() < 0;
        if (const auto text = opposed || pieces.size() == 2 ? clash(*one, *two) : std::nullopt) return *text;
        if (!opposed) continue;
        // What stands on both sides only weakens the argument.
        const Rational common =
            std::min(one->multiplier.abs(), two->multiplier.abs()) * one->multiplier.sign();
        one->multiplier -= common;
        two->multiplier += common;
      }
    }
    std::erase_if(pieces, [](const Piece& piece) { return piece.multiplier.is_zero(); });
    LinearForm scale;
    for (const Piece& piece : pieces) scale.push_back({piece.multiplier, {}});
    const Rational step = step_of(scale);
    std::vector<Piece> left;
    std::vector<Piece> right;
    for (const Piece& piece : pieces) {
      (piece.multiplier.sign() > 0 ? left : right)
          .push_back({piece.multiplier.abs() / step, piece.text, piece.end, piece.exact, {}});
    }
    const auto side = [&](const std::vector<Piece>& terms, std::string_view loosely) {
      return fmt::format("{}{}", std::ranges::all_of(terms, &Piece::exact) ? "" : loosely,
                         value_text(value_of(terms), share_));
    };
    return fmt::format("{} <= {} in any data set, but the left is {} and the right is {}", sum_text(left),
                       sum_text(right), side(left, "at least "), side(right, "at most "));
  }

  const Schema& schema_;
  bool share_;
  const std::optional<Conclusion>& conclusion_;
};

std::string citations(const Problem& problem, const Argument& argument, bool with_files) {
  // What whole rows, or a share of the total, made of a fact is shown beside it.
  std::map<const Fact*, std::set<std::string>> readings;
  bool total_needed = false;
  for (const ArgumentStep& step : argument) {
    for (const auto& [constraint, multiplier] : step.uses) {
      const Fact* fact = constraint->fact;
      std::set<std::string>& read = readings[fact];
      if (fact == nullptr || constraint->rate) continue;
      if (constraint->range.lower == fact->range.lower && constraint->range.upper == fact->range.upper &&
          constraint->form == fact->quantity.terms)
        continue;
      read.insert(linear_text(problem.schema(), constraint->form) + ": " +
                  range_text(constraint->range, false));
      total_needed = total_needed || constraint->form == fact->quantity.terms;
    }
  }
  std::string text;
  for (const Fact* fact : facts_used(problem, argument)) {
    const auto read = readings.find(fact);
    if (read == readings.end() && !total_needed) continue;
    text += fmt::format("  {}: {}", place_text(fact->origin, with_files), fact_text(problem.schema(), *fact));
    if (read != readings.end() && !read->second.empty())
      text += fmt::format(" (so {})", fmt::join(read->second, " and "));
    text += '\n';
  }
  return text;
}

}  // namespace

bool from_several_files(const Problem& problem) {
  std::set<const std::string*> files;
  for (const Constraint* constraint : problem.constraints()) {
    if (constraint->fact != nullptr && constraint->fact->origin.file)
      files.insert(constraint->fact->origin.file.get());
  }
  return files.size() > 1;
}

std::string argument_text(const Problem& problem, const Argument& argument,
                          const std::optional<Conclusion>& conclusion, bool with_files) {
  Writer writer(problem, conclusion);
  if (argument.empty()) return writer.conclusion_text() + ", by an exact search that has no short argument";
  std::string text;
  if (argument.size() > kMostStepsShown) {
    text = fmt::format("{} in whole rows, in each of {} that a proof file lists\n", writer.conclusion_text(),
                       counted(argument.size() / 2 + 1, "case"));
  } else if (argument[0].uses.size() > kMostTermsShown) {
    text = fmt::format("{}, by a weighted sum of the facts that is too long to show\n",
                       writer.conclusion_text());
  } else {
    text = writer.steps(argument);
  }
  text += citations(problem, argument, with_files);
  text.pop_back();
  return text;
}

}  // namespace fb
