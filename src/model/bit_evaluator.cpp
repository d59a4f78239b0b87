#include "model/bit_evaluator.h"

namespace fb {
namespace {

constexpr std::size_t kPartialWords = 1 << 16;

std::size_t deepest_stack(const Formula& formula) {
  std::size_t depth = 0;
  std::size_t deepest = 1;
  for (const Formula::Node& node : formula.nodes()) {
    depth = depth - node.operands() + 1;
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

}  // namespace

std::size_t BitEvaluator::make_room(const Formula& formula, std::size_t words) {
  std::size_t depth = formula.nodes().size();
  std::size_t stride = words;
  if (depth * words > kPartialWords) {
    depth = deepest_stack(formula);
    stride = std::clamp(kPartialWords / depth / kBlockWords * kBlockWords, kBlockWords, words);
  }
  stack_.make_room(depth);
  partial_.make_room(depth * stride);
  result_.make_room(words);
  return stride;
}

const Word* BitEvaluator::clear_from(std::size_t bits, std::size_t words) {
  Word* const result = result_.data();
  std::fill(result + (bits + kWordBits - 1) / kWordBits, result + words, 0);
  if (bits % kWordBits != 0) result[bits / kWordBits] &= (Word{1} << (bits % kWordBits)) - 1;
  return result;
}

}  // namespace fb
