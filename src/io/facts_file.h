#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/run.h"
#include "model/facts.h"
#include "model/parser.h"

namespace fb {

// The text of a facts file. `name` is what messages and origins call it.
Facts parse_facts(std::string_view text, const std::string& name, const Run& run,
                  std::uint32_t first_line = 1);

// The same from what stands before and after each colon. An entry with no value declares an attribute.
Facts parse_facts(const std::vector<std::pair<std::string, std::string>>& entries, const std::string& name,
                  const Run& run);

// The atom for a name in a stated fact. An attribute or value that is new is added, if the schema allows.
Atom introduce(Schema& schema, const Name& name);

}  // namespace fb
