// A publisher's rules for hiding and rounding are printed too, so a release file must not say less.
#pragma once

#include <string>

#include "release/labelled_table.h"

namespace fb {

// Sets a title or note against the release file. `at` has the note's place and name.
void question_stated_rules(LabelledTable& table, const std::string& note, const LooseEnd& at);

// The same for what the markers themselves and the printed totals show.
void question_declared_rules(LabelledTable& table);

}  // namespace fb
