#pragma once

#include <optional>
#include <vector>

#include "base/number_text.h"
#include "base/run.h"
#include "bound/check.h"
#include "freqbound/queries.h"
#include "freqbound/source.h"
#include "model/source.h"

namespace freqbound {

struct Source::Impl {
  fb::Source source;
};

inline const fb::Source& source_of(const Source& source) { return source.impl().source; }

Source make_source(fb::Source source);

// A slip of letter case in a stated fact makes a new name, which nothing else is known of.
void warn_of_near_duplicates(const fb::Source& source, const fb::Run& run);

// The decimal is rounded that way, and so is the double.
std::optional<Number> number_of(const std::optional<fb::Rational>& value, fb::Rounding rounding);

Verdict verdict_of(const fb::Source& source, const fb::Conflict& conflict);

}  // namespace freqbound
