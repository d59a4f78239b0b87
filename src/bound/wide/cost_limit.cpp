#include "bound/wide/cost_limit.h"

#include <cstdlib>
#include <utility>

#include "base/errors.h"

namespace fb {

CostLimit::CostLimit(std::span<const SoftLiteral> literals, Integer limit, int variables)
    : literals_(literals),
      limit_(std::move(limit)),
      slack_(limit_),
      places_(static_cast<std::size_t>(variables) + 1),
      states_(literals.size()) {
  are_reasons_forgettable = true;
  for (std::uint32_t k = 0; k < literals.size(); ++k)
    places_[static_cast<std::size_t>(std::abs(literals[k].literal))] = k;
}

void CostLimit::notify_assignment(const std::vector<int>& literals) {
  for (const int literal : literals) {
    const std::uint32_t k = places_[static_cast<std::size_t>(std::abs(literal))];
    State& state = states_[k];
    if (state.assigned) continue;
    state = {true, literal == literals_[k].literal, trail_.size(), state.forced_at};
    trail_.push_back(k);
    if (state.paid) slack_ -= literals_[k].cost;
  }
}

void CostLimit::notify_backtrack(std::size_t level) {
  if (level >= level_starts_.size()) return;
  for (; trail_.size() > level_starts_[level]; trail_.pop_back()) {
    State& state = states_[trail_.back()];
    if (state.paid) slack_ += literals_[trail_.back()].cost;
    state.assigned = state.paid = false;
  }
  level_starts_.resize(level);
}

bool CostLimit::cb_check_found_model(const std::vector<int>& model) {
  notify_assignment(model);
  return slack_.sign() >= 0;
}

int CostLimit::cb_propagate() {
  for (std::size_t k = 0; slack_.sign() >= 0 && k < literals_.size() && literals_[k].cost > slack_; ++k) {
    if (states_[k].assigned) continue;
    states_[k].forced_at = trail_.size();
    return -literals_[k].literal;
  }
  return 0;
}

void CostLimit::blame(Integer room, std::size_t end) {
  for (std::size_t k = 0; k < literals_.size() && room.sign() >= 0; ++k) {
    if (!states_[k].paid || states_[k].position >= end) continue;
    room -= literals_[k].cost;
    clause_.push_back(-literals_[k].literal);
  }
  ensure(room.sign() < 0, "a clause follows from the limit on cost");
}

int CostLimit::next_of_clause() {
  const int literal = clause_.back();
  clause_.pop_back();
  return literal;
}

int CostLimit::cb_add_reason_clause_lit(int propagated) {
  if (clause_.empty()) {
    const std::uint32_t k = places_[static_cast<std::size_t>(std::abs(propagated))];
    clause_ = {0};
    blame(limit_ - literals_[k].cost, states_[k].forced_at);
    clause_.push_back(propagated);
  }
  return next_of_clause();
}

bool CostLimit::cb_has_external_clause(bool& forgettable) {
  if (slack_.sign() >= 0) return false;
  forgettable = true;
  clause_ = {0};
  blame(limit_, trail_.size());
  return true;
}

}  // namespace fb
