#include "model/substitute.h"

#include <utility>

namespace fb {

void substitute(Quantity& quantity, const std::function<Formula(Atom)>& meaning) {
  const auto rewrite = [&](Formula& formula) {
    std::vector<Formula::Node> nodes;
    for (const Formula::Node& node : formula.nodes()) {
      if (node.op != Formula::Op::atom) {
        nodes.push_back(node);
        continue;
      }
      const Formula part = meaning(node.atom());
      nodes.append_range(part.nodes());
    }
    formula = Formula(std::move(nodes));
  };
  for (Term& term : quantity.terms) rewrite(term.formula);
  if (quantity.condition) rewrite(*quantity.condition);
}

}  // namespace fb
