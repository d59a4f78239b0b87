// The readers of formulae and of what is stated about them.
#include "io/answers_file.h"
#include "io/facts_file.h"
#include "io/input.h"
#include "io/psat_file.h"
#include "io/unicode.h"
#include "model/source.h"
#include "oracles.h"
#include "target.h"

namespace fb::fuzz {
namespace {

template <class Parse>
void check_facts(std::string_view input, Parse parse) {
  const auto facts =
      unless_refused([&] { return parse(read_text(scratch_file("input", input), one_thread())); });
  if (!facts) return;
  require_printable(*facts);
  Source twice(*facts);
  twice.add(Source(*facts));
  require(twice.schema().size() == facts->schema.size());
}

const Target formula("formula", [](std::string_view input) {
  if (!is_utf8(input)) return;
  Schema schema;
  const auto quantity = unless_refused([&] {
    return bind_names(parse_quantity(input), input,
                      [&](const Name& name) { return introduce(schema, name); });
  });
  if (quantity) require_printable(schema, *quantity);
});

const Target facts("facts", [](std::string_view input) {
  check_facts(input, [](const std::string& text) { return parse_facts(text, "input", one_thread()); });
});

const Target answers("answers", [](std::string_view input) {
  check_facts(input, [](const std::string& text) {
    return parse_answers(text, "input", one_thread()).value_or(Facts());
  });
});

const Target psat("psat", [](std::string_view input) {
  const auto read = unless_refused([&] { return parse_psat(input, "input"); });
  if (!read) return;
  require(is_psat(input));
  require_printable(*read);
});

}  // namespace
}  // namespace fb::fuzz
