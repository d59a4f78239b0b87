#pragma once

#include <string>
#include <vector>

#include "freqbound/types/control.h"
#include "freqbound/types/export.h"

namespace freqbound {

struct Query {
  std::string text;
  /// What an error in it is prefixed with, such as "asks.txt, line 3". May be empty.
  std::string origin{};
};

/// One query a line, without blank lines and lines that start with #. The path "-" is standard input.
FREQBOUND_API std::vector<Query> read_queries(const std::string& path, const Control& control = {});

/// Queries that were typed, with accents composed as they are in every name that is read from a file.
FREQBOUND_API std::vector<Query> make_queries(const std::vector<std::string>& texts);

}  // namespace freqbound
