#pragma once

#include "release/labelled_table.h"

namespace fb {

// Sets Label::style and Label::heading. They only suggest a structure, which the sums must bear out.
void note_label_hints(LabelledTable& table);

}  // namespace fb
