#include "io/facts_file.h"

#include <algorithm>
#include <memory>
#include <optional>

#include "base/text.h"
#include "io/input.h"
#include "model/fact_parser.h"
#include "model/spelling.h"
#include "model/value_match.h"

namespace fb {
namespace {

using Token = Lexer::Token;

struct FactLine {
  std::uint32_t line;
  std::string_view text;
  // If not, it is in `text`, after a colon.
  std::optional<std::string_view> value{};
};

class FactsReader {
 public:
  FactsReader(const std::string& name, const Run& run)
      : file_(std::make_shared<std::string>(name)), run_(run) {}

  // Declarations go first, so that they may stand anywhere.
  Facts read(const std::vector<FactLine>& entries) && {
    for (const bool declarations : {true, false}) {
      for (const FactLine& entry : entries) {
        run_.throw_if_stopped();
        try {
          Lexer lexer(entry.text);
          if (lexer.token() == Token::end && !entry.value) continue;
          if (declarations && lexer.token() == Token::attribute) declare(lexer);
          if (!declarations && lexer.token() != Token::attribute) state(lexer, entry);
        } catch (const InputError& error) {
          fail("{}, line {}, {}", *file_, entry.line, error.what());
        }
      }
    }
    if (facts_.facts.empty() && facts_.schema.size() == 0) fail("{} holds no facts", *file_);
    refuse_bare_one();
    warn_of_missing_total();
    return std::move(facts_);
  }

 private:
  void declare(Lexer& lexer) {
    lexer.advance();
    const std::size_t offset = lexer.offset();
    const std::string name(lexer.word());
    lexer.expect(Token::name, "the attribute's name");
    if (facts_.schema.find(name)) throw SyntaxError(lexer.text(), offset, "this attribute is declared twice");
    const bool categorical = lexer.token() != Token::end;
    const std::uint32_t attribute =
        facts_.schema.add({name, categorical ? Attribute::Kind::closed : Attribute::Kind::yes_no});
    if (!categorical) return;
    lexer.expect(Token::in, "'in'");
    lexer.expect(Token::open_brace, "'{'");
    do {
      const std::size_t place = lexer.offset();
      const std::string_view value = lexer.value();
      if (value.empty()) throw SyntaxError(lexer.text(), place, "a listed value cannot be empty");
      if (facts_.schema.find_value(attribute, value))
        throw SyntaxError(lexer.text(), place, "this value is listed twice");
      facts_.schema.add_value(attribute, value);
    } while (lexer.accept(Token::comma));
    lexer.expect(Token::close_brace, "',' or '}'");
    if (lexer.token() != Token::end) lexer.fail_expecting("the end of the line");
  }

  void state(Lexer& lexer, const FactLine& entry) {
    ParsedQuantity parsed = parse_quantity(lexer);
    if (lexer.token() != (entry.value ? Token::end : Token::colon)) {
      lexer.fail_expecting(entry.value ? "an operator or the end"
                                       : "an operator, or ':' and a value (a comment starts with #)");
    }
    Fact fact{bind_names(std::move(parsed), entry.text,
                         [&](const Name& name) { return introduce(facts_.schema, name); }),
              {},
              false,
              {file_, entry.line}};
    const std::size_t start =
        std::min(entry.text.size(), entry.text.find_first_not_of(" \t", lexer.offset() + 1));
    const std::string_view rest = entry.text.substr(start);
    try {
      parse_fact_value(entry.value.value_or(rest.substr(0, rest.find('#'))), fact);
    } catch (const InputError& error) {
      throw SyntaxError(entry.text, start, error.what());
    }
    facts_.facts.push_back(std::move(fact));
  }

  // Among shares, and with no larger count to show that rows are counted, 1 may mean one row or all.
  void refuse_bare_one() const {
    const Fact* one = nullptr;
    for (const Fact& fact : facts_.facts) {
      if (!states_count(fact)) continue;
      if (fact.range.lower.value_or(0).abs() > 1 || fact.range.upper.value_or(0).abs() > 1) return;
      if (one == nullptr) one = &fact;
    }
    if (one != nullptr && std::ranges::any_of(facts_.facts, &Fact::share)) {
      fail(
          "{}, line {}: a bare 1 among shares is ambiguous; write 100% for all rows, or state a total to "
          "mean one row",
          *file_, one->origin.line);
    }
  }

  // Both are valid, but more often slips: `N: 1000` for the total, and `obese: 28` for 28%.
  void warn_of_missing_total() const {
    const std::vector<Fact>& facts = facts_.facts;
    const auto count = std::ranges::find_if(facts, states_count);
    if (count == facts.end() || std::ranges::any_of(facts, states_total) ||
        std::ranges::none_of(facts, [](const Fact& fact) { return fact.share && !fact.quantity.condition; }))
      return;
    run_.warn(fmt::format(
        "{}, line {}: this is a count among shares, and no total is stated; if it is the number of rows, "
        "call it total, and if it is a percentage, add %",
        *file_, count->origin.line));
  }

  std::shared_ptr<const std::string> file_;
  const Run& run_;
  Facts facts_;
};

}  // namespace

Atom introduce(Schema& schema, const Name& name) {
  if (const auto atom = find_plain_atom(schema, name)) return *atom;
  const auto known = schema.find(name.attribute);
  if (known && schema[*known].categorical() != name.value.has_value()) refuse_wrong_kind(schema[*known]);
  if (!name.value) return {schema.add({name.attribute})};
  const std::uint32_t attribute = known ? *known : schema.add({name.attribute, Attribute::Kind::open});
  const bool closed = schema[attribute].kind == Attribute::Kind::closed;
  const std::vector<std::uint32_t> values = matching_values(schema, attribute, name);
  if (values.size() == 1 && (closed || name.quoted || schema[attribute].values[values[0]] == *name.value))
    return {attribute, values[0]};
  if (values.empty() && closed) fail("{}", unknown_name_message(schema, name));
  refuse_twin(schema, attribute, name);
  const Atom atom{attribute, schema.add_value(attribute, *name.value)};
  if (name.quoted && form_of(*name.value) == kNumber && value_key(*name.value)) schema.mark_as_text(atom);
  return atom;
}

Facts parse_facts(std::string_view text, const std::string& name, const Run& run, std::uint32_t first_line) {
  std::vector<FactLine> entries;
  for (const Line& line : split_lines(text)) {
    // A spreadsheet saves an empty row as its separators.
    if (line.text.find_first_not_of(" \t,;") != std::string_view::npos)
      entries.push_back({static_cast<std::uint32_t>(first_line - 1 + line.number), line.text});
  }
  return FactsReader(name, run).read(entries);
}

Facts parse_facts(const std::vector<std::pair<std::string, std::string>>& entries, const std::string& name,
                  const Run& run) {
  std::vector<FactLine> numbered;
  numbered.reserve(entries.size());
  for (const auto& [quantity, value] : entries)
    numbered.push_back({static_cast<std::uint32_t>(numbered.size() + 1), quantity, value});
  return FactsReader(name, run).read(numbered);
}

}  // namespace fb
