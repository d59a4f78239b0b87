#pragma once

#include <mutex>
#include <vector>

#include "base/run.h"
#include "bound/scope.h"

namespace fb {

// Finds attributes outside a query whose facts narrow its interval. Threads may share it.
class Neighbours {
 public:
  explicit Neighbours(const Scoper& scoper) : scoper_(scoper) {}

  // `attributes` and the neighbours that help, found within a fixed amount of work.
  [[nodiscard]] Attributes widen(Attributes attributes, const Quantity& query, const Run& run) const;

  // Those that share a stored pair with one of `attributes`, the most strongly tied first.
  [[nodiscard]] Attributes candidates(const Attributes& attributes) const;

 private:
  struct Tie {
    std::uint32_t attribute;
    float strength;
  };

  void find_ties() const;

  const Scoper& scoper_;
  mutable std::once_flag found_;
  // By attribute: those that it shares a stored pair with.
  mutable std::vector<std::vector<Tie>> ties_;
};

}  // namespace fb
