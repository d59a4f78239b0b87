// Recursive descent that writes nodes as it goes. Chains such as a & b & c become one node, so only
// brackets recurse, and kMaxNesting bounds the stack.
#include "model/parser.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/number_text.h"
#include "base/text.h"

namespace fb {
namespace {

using Token = Lexer::Token;

enum class Written : std::uint8_t { no_value, bare, in_quotes };

// A Name that owns no text.
struct Key {
  std::string_view attribute;
  std::string_view value;
  Written written;

  friend bool operator==(const Key&, const Key&) = default;
};

struct KeyHash {
  using is_avalanching = void;
  std::uint64_t operator()(const Key& key) const noexcept {
    return key.value.empty() ? StringHash{}(key.attribute)
                             : StringHash{}(key.attribute) * 3 + StringHash{}(key.value);
  }
};

class Parser {
 public:
  explicit Parser(Lexer& lexer) : lexer_(lexer) {}

  ParsedQuantity quantity() && {
    Quantity result;
    if (starts_linear_combination()) {
      result.linear = true;
      do {
        result.terms.push_back(term());
      } while (lexer_.token() == Token::plus || lexer_.token() == Token::minus);
    } else {
      result.terms.push_back({1, formula()});
      if (lexer_.accept(Token::given)) result.condition = formula();
    }
    return {std::move(result), std::move(names_)};
  }

 private:
  // The length of a leading coefficient such as "2*" or "1/3 *" that stands before a bracket; else 0.
  [[nodiscard]] std::size_t coefficient_length() const {
    const std::string_view rest = lexer_.text().substr(lexer_.offset());
    const std::size_t end = rest.find_first_not_of("0123456789./%eE+- \t");
    return end != std::string_view::npos && (rest[end] == '*' || rest[end] == '[') ? end : 0;
  }

  [[nodiscard]] bool starts_linear_combination() const {
    return lexer_.token() == Token::open_bracket || coefficient_length() != 0;
  }

  Term term() {
    Rational coefficient = lexer_.accept(Token::minus) ? -1 : 1;
    lexer_.accept(Token::plus);
    if (const std::size_t length = coefficient_length(); length != 0) {
      const auto number = parse_number(trim(lexer_.text().substr(lexer_.offset(), length)));
      if (!number) lexer_.fail_expecting("a number or '['");
      coefficient *= number->value;
      lexer_.skip_to(lexer_.offset() + length);
      lexer_.accept(Token::times);
    }
    lexer_.expect(Token::open_bracket, "'['");
    Term result{std::move(coefficient), formula()};
    lexer_.expect(Token::close_bracket, "an operator or ']'");
    return result;
  }

  Formula formula() {
    equivalence();
    return Formula(std::exchange(nodes_, {}));
  }

  void emit(Op op, std::uint32_t arity, std::uint32_t number = 0) { nodes_.push_back({op, arity, number}); }

  void negate() {
    if (nodes_.back().op == Op::negation) {
      nodes_.pop_back();
    } else {
      emit(Op::negation, 1);
    }
  }

  template <void (Parser::*kOperand)()>
  std::uint32_t chain(Token separator, Op op) {
    std::uint32_t arity = 0;
    do {
      (this->*kOperand)();
      ++arity;
    } while (lexer_.accept(separator));
    if (arity > 1) emit(op, arity);
    return arity;
  }

  void equivalence() {
    if (++depth_ > kMaxNesting) {
      throw SyntaxError(lexer_.text(), lexer_.offset(),
                        fmt::format("brackets may nest at most {} deep", kMaxNesting));
    }
    // Each "<->" is a negated "^".
    if (chain<&Parser::implication>(Token::iff, Op::parity) % 2 == 0) negate();
    --depth_;
  }

  // a -> b -> c groups to the right, which makes it !a | !b | c.
  void implication() {
    std::uint32_t arity = 1;
    disjunction();
    for (; lexer_.accept(Token::implies); ++arity) {
      negate();
      disjunction();
    }
    if (arity > 1) emit(Op::any, arity);
  }

  void disjunction() { chain<&Parser::exclusive>(Token::disjunction, Op::any); }
  void exclusive() { chain<&Parser::conjunction>(Token::exclusive, Op::parity); }
  void conjunction() { chain<&Parser::literal>(Token::conjunction, Op::all); }

  void literal() {
    bool negated = false;
    while (lexer_.accept(Token::negation)) negated = !negated;
    primary();
    if (negated) negate();
  }

  void primary() {
    const Token token = lexer_.token();
    if (token == Token::name) return comparison();
    if (token == Token::at_least || token == Token::at_most || token == Token::exactly)
      return counting(token);
    if (lexer_.accept(Token::yes) || lexer_.accept(Token::total)) return emit(Op::all, 0);
    if (lexer_.accept(Token::no)) return emit(Op::any, 0);
    lexer_.expect(Token::open, "a name or '('");
    equivalence();
    lexer_.expect(Token::close, "an operator or ')'");
  }

  void comparison() {
    const std::string_view attribute = lexer_.word();
    const std::size_t offset = lexer_.offset();
    lexer_.advance();
    const Token token = lexer_.token();
    if (token == Token::equals || token == Token::differs) {
      lexer_.advance();
      value(attribute, offset);
      if (token == Token::differs) negate();
    } else if (token == Token::in || (token == Token::negation && !lexer_.word().empty())) {
      if (token == Token::negation) lexer_.advance();
      lexer_.expect(Token::in, "'in'");
      value_set(attribute);
      if (token == Token::negation) negate();
    } else if (accept_word("is")) {
      const bool negated = !lexer_.word().empty() && lexer_.accept(Token::negation);
      if (!accept_word("missing")) lexer_.fail_expecting("'missing'");
      atom({attribute, "", Written::in_quotes}, offset);
      if (negated) negate();
    } else {
      atom({attribute, "", Written::no_value}, offset);
    }
  }

  // For a word that is a keyword only here.
  bool accept_word(std::string_view word) {
    return lexer_.token() == Token::name && !lexer_.quoted() && equal_ignoring_case(lexer_.word(), word) &&
           lexer_.accept(Token::name);
  }

  void value(std::string_view attribute, std::size_t offset) {
    const Written written = lexer_.quoted() ? Written::in_quotes : Written::bare;
    atom({attribute, lexer_.value(), written}, offset);
  }

  void value_set(std::string_view attribute) {
    lexer_.expect(Token::open_brace, "'{'");
    std::uint32_t arity = 0;
    do {
      value(attribute, lexer_.offset());
      ++arity;
    } while (lexer_.accept(Token::comma));
    lexer_.expect(Token::close_brace, "',' or '}'");
    if (arity > 1) emit(Op::any, arity);
  }

  void counting(Token kind) {
    lexer_.advance();
    lexer_.expect(Token::open, "'('");
    const std::string_view digits = lexer_.word();
    std::uint64_t wanted = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), wanted);
    if (error != std::errc{} || end != digits.data() + digits.size()) lexer_.fail_expecting("a whole number");
    lexer_.advance();
    std::uint32_t arity = 0;
    for (; lexer_.accept(Token::comma); ++arity) equivalence();
    if (arity == 0) lexer_.fail_expecting("',' and the formulae to count");
    lexer_.expect(Token::close, "an operator, ',' or ')'");
    const auto number = static_cast<std::uint32_t>(std::min<std::uint64_t>(wanted, arity + 1ULL));
    emit(kind == Token::exactly ? Op::exactly : Op::at_least, arity,
         kind == Token::at_most ? number + 1 : number);
    if (kind == Token::at_most) negate();
  }

  void atom(const Key& key, std::size_t offset) {
    const auto [place, added] = seen_.try_emplace(key, static_cast<std::uint32_t>(names_.size()));
    if (added) {
      names_.push_back(
          {std::string(key.attribute),
           key.written == Written::no_value ? std::nullopt : std::optional<std::string>(key.value), offset,
           key.written == Written::in_quotes});
    }
    emit(Op::atom, place->second);
  }

  Lexer& lexer_;
  std::vector<Formula::Node> nodes_;
  std::vector<Name> names_;
  ankerl::unordered_dense::map<Key, std::uint32_t, KeyHash> seen_;
  std::size_t depth_ = 0;
};

// The attribute's values if it is known, else all the attributes.
std::vector<std::string> alternatives_to(const Schema& schema, const Name& name) {
  if (const auto attribute = schema.find(name.attribute)) return schema[*attribute].values;
  std::vector<std::string> known;
  known.reserve(schema.size());
  for (const Attribute& attribute : schema.attributes()) known.push_back(attribute.name);
  return known;
}

std::vector<std::string> quoted_names(std::vector<std::string> names) {
  std::ranges::transform(names, names.begin(), quoted_name);
  return names;
}

}  // namespace

ParsedQuantity parse_quantity(Lexer& lexer) { return Parser(lexer).quantity(); }

ParsedQuantity parse_quantity(std::string_view text) {
  Lexer lexer(text);
  ParsedQuantity parsed = parse_quantity(lexer);
  if (lexer.token() != Token::end) lexer.fail_expecting("an operator or the end");
  return parsed;
}

void refuse_wrong_kind(const Attribute& attribute) {
  const std::string shown = quoted_name(attribute.name);
  if (!attribute.categorical())
    fail("{0} is a yes/no attribute, so it takes no value: write {0} or !{0}", shown);
  fail("{0} has values, so it cannot stand bare: write {0}={1}", shown,
       attribute.values.empty() ? "VALUE" : quoted_name(attribute.values[0]));
}

std::optional<Atom> find_atom(const Schema& schema, const Name& name) {
  const auto attribute = schema.find(name.attribute);
  if (!attribute) return std::nullopt;
  const Attribute& known = schema[*attribute];
  if (known.categorical() != name.value.has_value()) refuse_wrong_kind(known);
  if (!name.value) return Atom{*attribute};
  const auto value = schema.find_value(*attribute, *name.value);
  return value ? std::optional(Atom{*attribute, *value}) : std::nullopt;
}

std::vector<std::string> similar_names(const Schema& schema, const Name& name) {
  const std::string& unknown = schema.find(name.attribute) && name.value ? *name.value : name.attribute;
  return quoted_names(nearest_names(unknown, alternatives_to(schema, name)));
}

std::string unknown_name_message(const Schema& schema, const Name& name) {
  constexpr std::size_t kFewEnoughToList = 12;
  if (name.missing() && schema.find(name.attribute))
    return "the source says nothing of missing answers to " + quoted_name(name.attribute);
  std::string message =
      schema.find(name.attribute) && name.value
          ? fmt::format("{} has no value {}", quoted_name(name.attribute), quoted_name(*name.value))
          : "unknown name " + quoted_name(name.attribute);
  if (const auto near = similar_names(schema, name); !near.empty()) {
    return fmt::format("{}; did you mean {}?", message, fmt::join(near, " or "));
  }
  const std::vector<std::string> known = alternatives_to(schema, name);
  if (known.empty() || known.size() > kFewEnoughToList) return message;
  return fmt::format("{}; known: {}", message, fmt::join(quoted_names(known), ", "));
}

}  // namespace fb
