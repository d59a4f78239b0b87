#include "model/parser.h"

#include <gmock/gmock.h>

#include "model/formula_text.h"

namespace fb {
namespace {

using ::testing::HasSubstr;

std::string reprinted(std::string_view text) {
  Schema schema;
  const Quantity quantity = bind_names(parse_quantity(text), text, [&](const Name& name) {
    if (const auto known = find_atom(schema, name)) return *known;
    const auto attribute = schema.find(name.attribute);
    const std::uint32_t number =
        attribute
            ? *attribute
            : schema.add({name.attribute, name.value ? Attribute::Kind::open : Attribute::Kind::yes_no});
    return Atom{number, name.value ? schema.add_value(number, *name.value) : Atom::kYes};
  });
  return quantity_text(schema, quantity);
}

std::string error_of(std::string_view text) {
  try {
    return "no error: " + reprinted(text);
  } catch (const SyntaxError& error) {
    return error.what();
  }
}

TEST(Parser, BindsOperatorsAsDocumented) {
  EXPECT_EQ(reprinted("a OR b and NOT c ^ d"), "a | b & !c ^ d");
  EXPECT_EQ(reprinted("a && ~b"), "a & !b");
  EXPECT_EQ(reprinted("(a | b) & c"), "(a | b) & c");
  EXPECT_EQ(reprinted("a -> b -> c"), "!a | !b | c");
  EXPECT_EQ(reprinted("a | b -> c <-> d"), "!((!(a | b) | c) ^ d)");
  EXPECT_EQ(reprinted("a <-> b <-> c"), "a ^ b ^ c");
  EXPECT_EQ(reprinted("!a=x & b!=\"65+\" & c in {1, in}"), "!a=x & !b=\"65+\" & (c=1 | c=\"in\")");
  EXPECT_EQ(reprinted("atmost(1, a, b | c)"), "!atleast(2, a, b | c)");
  EXPECT_EQ(reprinted("a | b given c # why"), "a | b given c");
  EXPECT_EQ(reprinted("-[a] + 1/3*[b & c] - 2.5 [true]"), "-[a] + 1/3*[b & c] - 2.5*[true]");
}

TEST(Parser, ReadsBackEveryNameThatItPrints) {
  for (const std::string name :
       {"total", "AND", "6\" OAK", "a#b:c", "crème", "日本", "0071", "a b", "x→y", "a\u00A0b", "1e5"}) {
    EXPECT_EQ(parse_quantity(quoted_name(name)).names.at(0).attribute, name);
  }
  EXPECT_EQ(quoted_name("crème"), "crème");
}

TEST(Parser, PointsAtTheColumn) {
  EXPECT_EQ(error_of("é & & b"), "column 5: expected a name or '(', not '&'\n  é & & b\n      ^");
  EXPECT_THAT(error_of("(a | b"), HasSubstr("column 7: expected an operator or ')'"));
  EXPECT_THAT(error_of("whole milk"), HasSubstr("needs double quotes"));
  EXPECT_THAT(error_of("a & a=x"), HasSubstr("column 5: a is a yes/no attribute"));
  EXPECT_THAT(error_of("'whole milk'"), HasSubstr("quoted with double quotes"));
  EXPECT_THAT(error_of("smoker = 19%"), HasSubstr("smoker: 19%"));
  EXPECT_THAT(error_of("P(a|b)"), HasSubstr("a given b"));
  EXPECT_THAT(error_of("[a given b] - [a]"), HasSubstr("a rate stands alone"));
  EXPECT_THAT(error_of("a ∧ b"), HasSubstr("column 3: this sign is not an operator"));
  EXPECT_THAT(error_of(std::string(1'000'000, '(')), HasSubstr("nest at most"));
}

}  // namespace
}  // namespace fb
