#include "io/near_duplicates.h"

#include "io/unicode.h"

namespace fb {

std::string loose_form(std::string_view name) {
  if (name.ends_with(".0")) name.remove_suffix(1);
  if (name.ends_with('.')) name.remove_suffix(1);
  return folded(name);
}

}  // namespace fb
