#include "io/proof_file.h"

#include <fmt/ranges.h>

#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/number_text.h"
#include "io/escape.h"
#include "io/json.h"

namespace fb {
namespace {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

constexpr std::string_view kFormat = "freqbound proof";
constexpr int kProofVersion = 1;

OrderedJson json_of(const Proof::Inequality& inequality) {
  OrderedJson json{{"quantity", inequality.quantity},
                   {"relation", inequality.upper ? "<=" : ">="},
                   {"value", inequality.value.to_string()}};
  if (inequality.share) json["share"] = true;
  return json;
}

OrderedJson json_of(const Proof::Step& step) {
  if (step.split) return {{"split", *step.split}, {"at", step.threshold.to_string()}};
  OrderedJson json{{"premises", OrderedJson::array()}};
  for (const auto& [index, weight] : step.premises) json["premises"].push_back({index, weight.to_string()});
  for (const auto& [index, weight] : step.cases) json["cases"].push_back({index, weight.to_string()});
  if (step.contradiction) json["contradiction"] = true;
  return json;
}

// One element a line, which people and diff can read.
template <class Element>
std::string lines_of(const std::vector<Element>& elements) {
  std::vector<std::string> lines;
  lines.reserve(elements.size());
  for (const Element& element : elements) lines.push_back("\n    " + json_of(element).dump());
  return fmt::format("[{}]", fmt::join(lines, ","));
}

Rational number_of(const Json& json) {
  const std::string text = json_text(json);
  const auto number = parse_number(text);
  if (!number) fail("{} is not a number", excerpt(text));
  return number->value;
}

const Json& list_at(const Json& object, const char* key) {
  const Json& list = object.at(key);
  if (!list.is_array()) fail("'{}' is not a list", key);
  return list;
}

Proof::Inequality inequality_of(const Json& json) {
  const auto relation = json.at("relation").get<std::string>();
  if (relation != "<=" && relation != ">=") fail("the relation {} is neither <= nor >=", excerpt(relation));
  return {json.at("quantity").get<std::string>(), relation == "<=", number_of(json.at("value")),
          json.value("share", false)};
}

Proof::Weights weights_of(const Json& step, const char* key) {
  Proof::Weights weights;
  if (!step.contains(key)) return weights;
  for (const Json& pair : list_at(step, key)) {
    if (!pair.at(0).is_number_unsigned()) fail("a weight does not say what it is on");
    weights.emplace_back(pair.at(0).get<std::size_t>(), number_of(pair.at(1)));
  }
  return weights;
}

Proof::Step step_of(const Json& json) {
  if (!json.contains("split"))
    return {std::nullopt, 0, weights_of(json, "premises"), weights_of(json, "cases"),
            json.value("contradiction", false)};
  return {json.at("split").get<std::string>(), number_of(json.at("at")).floor()};
}

Proof proof_of(const Json& json) {
  if (!json.is_object() || json.value("format", "") != kFormat)
    fail("it does not say \"format\": \"{}\"", kFormat);
  if (number_of(json.at("version")) != kProofVersion)
    fail("its version is {}, and this release reads {}", excerpt(json.at("version").dump()), kProofVersion);
  Proof proof{json.at("unit") == "count", {}};
  for (const Json& stated : list_at(json, "claims")) {
    Proof::Claim& claim = proof.claims.emplace_back();
    if (!stated.at("conclusion").is_null()) claim.conclusion = inequality_of(stated.at("conclusion"));
    claim.whole_rows = stated.at("whole_rows").get<bool>();
    for (const Json& premise : list_at(stated, "premises")) claim.premises.push_back(inequality_of(premise));
    for (const Json& step : list_at(stated, "steps")) claim.steps.push_back(step_of(step));
  }
  return proof;
}

}  // namespace

std::string proof_json(const Proof& proof) {
  std::vector<std::string> claims;
  claims.reserve(proof.claims.size());
  for (const Proof::Claim& claim : proof.claims) {
    claims.push_back(fmt::format(
        "\n  {{\"conclusion\": {},\n   \"whole_rows\": {},\n   \"premises\": {},\n   \"steps\": {}}}",
        claim.conclusion ? json_of(*claim.conclusion).dump() : "null", claim.whole_rows,
        lines_of(claim.premises), lines_of(claim.steps)));
  }
  return fmt::format("{{\"format\": \"{}\", \"version\": {}, \"unit\": \"{}\", \"claims\": [{}\n]}}\n",
                     kFormat, kProofVersion, proof.counts ? "count" : "share", fmt::join(claims, ","));
}

Proof parse_proof(std::string_view json, const std::string& name) {
  try {
    return proof_of(parse_json(json));
  } catch (const Json::exception& error) {
    fail("{} is not a proof: {}", name, json_problem(error));
  } catch (const InputError& error) {
    fail("{} is not a proof: {}", name, error.what());
  }
}

}  // namespace fb
