#pragma once

#include <cadical.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "base/integer.h"

namespace fb {

// A cost that is paid when a literal is true.
struct SoftLiteral {
  int literal;
  Integer cost;
};

// Tells CaDiCaL, in exact arithmetic, that the costs of the true literals add up to at most a limit.
class CostLimit final : public CaDiCaL::ExternalPropagator {
 public:
  // `literals` are on different variables, with costs above 0, the dearest first. The limit is 0 or more.
  CostLimit(std::span<const SoftLiteral> literals, Integer limit, int variables);

  void notify_assignment(const std::vector<int>& literals) override;
  void notify_new_decision_level() override { level_starts_.push_back(trail_.size()); }
  void notify_backtrack(std::size_t level) override;
  bool cb_check_found_model(const std::vector<int>& model) override;
  int cb_propagate() override;
  int cb_add_reason_clause_lit(int propagated) override;
  bool cb_has_external_clause(bool& forgettable) override;
  int cb_add_external_clause_lit() override { return next_of_clause(); }

 private:
  struct State {
    bool assigned = false;
    bool paid = false;
    // Its place on the trail, and the trail's length when it was last forced to be false.
    std::size_t position = 0;
    std::size_t forced_at = 0;
  };

  // Adds to the clause the dearest literals paid before `end` on the trail, until they are over `room`.
  void blame(Integer room, std::size_t end);
  int next_of_clause();

  std::span<const SoftLiteral> literals_;
  Integer limit_;
  Integer slack_;
  // By variable.
  std::vector<std::uint32_t> places_;
  std::vector<State> states_;
  std::vector<std::uint32_t> trail_;
  std::vector<std::size_t> level_starts_;
  // Handed over from the back, with its closing 0 first.
  std::vector<int> clause_;
};

}  // namespace fb
