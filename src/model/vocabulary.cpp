#include "model/vocabulary.h"

#include "model/spelling.h"

namespace fb {

void Vocabulary::mark_split_values() {
  for (std::uint32_t attribute = 0; attribute < schema.size() && !baskets; ++attribute) {
    const std::vector<std::string>& values = schema[attribute].values;
    if (omissions) {
      for (const auto& [key, rows] : omissions->columns[attribute].pools) {
        for (const std::uint32_t value : schema.values_with_key(attribute, key))
          schema.mark_as_text({attribute, value});
      }
    } else if (std::ranges::contains(values, kTime, form_of)) {
      // Any day may have times that are not listed.
      for (std::uint32_t value = 0; value < values.size(); ++value) {
        if (form_of(values[value]) == kDate) schema.mark_as_text({attribute, value});
      }
    }
  }
}

}  // namespace fb
