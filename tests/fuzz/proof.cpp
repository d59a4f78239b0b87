// However a proof is bent, what the checker accepts must be true of the data sets that fit the source.
#include <array>

#include "io/facts_file.h"
#include "io/proof_file.h"
#include "model/cells.h"
#include "target.h"
#include "verify/verify.h"

namespace fb::fuzz {
namespace {

// proofs/ holds proofs from these facts.
constexpr std::string_view kFacts = "total: 5\na: 3\nb: 3..4\na ^ b: <=2\nc given a: 0.3..0.7\n";
constexpr std::uint32_t kCells = 8;
constexpr int kRows = 5;

bool holds(const Quantity& quantity, const Range& range, bool share, const Population& rows) {
  if (!share && !quantity.condition) return range.holds(rows.value_of(quantity.terms));
  const Formula condition = quantity.condition.value_or(Formula());
  LinearForm among = quantity.terms;
  for (Term& term : among) term.formula = term.formula & condition;
  const Rational base = rows.value_of({{1, condition}});
  return base.is_zero() || range.holds(rows.value_of(among) / base);
}

void add_fitting(const Facts& facts, Population rows, std::uint32_t first, std::vector<Population>& fitting) {
  if (rows.cells.count == kRows) {
    const auto fits = [&](const Fact& fact) { return holds(fact.quantity, fact.range, fact.share, rows); };
    if (std::ranges::all_of(facts.facts, fits)) fitting.push_back(std::move(rows));
    return;
  }
  for (std::uint32_t cell = first; cell < kCells; ++cell) {
    Population more = rows;
    more.cells.add(std::array{cell & 1, (cell >> 1) & 1, cell >> 2});
    more.weights.emplace_back(1);
    add_fitting(facts, std::move(more), cell, fitting);
  }
}

const Target proof("proof", [](std::string_view input) {
  static const Facts facts = parse_facts(kFacts, "facts", one_thread());
  static std::vector<Population> fitting;
  if (fitting.empty()) add_fitting(facts, {{{0, 1, 2}}, {}}, 0, fitting);
  require(!fitting.empty());

  const auto read = unless_refused([&] { return parse_proof(input, "input"); });
  if (!read) return;
  const std::string json = proof_json(*read);
  require(proof_json(parse_proof(json, "written")) == json, json);
  if (unless_refused([&] { return !objection_to(*read, Source(facts), one_thread()); }) != true) return;
  for (const Proof::Claim& claim : read->claims) {
    require(claim.conclusion.has_value(), json);
    const auto& [text, upper, value, share] = *claim.conclusion;
    const Quantity quantity = bind_names(
        parse_quantity(text), text, [](const Name& name) { return find_atom(facts.schema, name).value(); });
    const Range range = upper ? Range{std::nullopt, value} : Range{value, std::nullopt};
    for (const Population& rows : fitting)
      require(holds(quantity, range, share || !read->counts, rows), json);
  }
});

}  // namespace
}  // namespace fb::fuzz
