"""Random wide problems: sparse pairs, chains, and probabilistic satisfiability."""

import random


def pair_facts(attributes: int, pairs: list[tuple[int, int]], rows: int, seed: int) -> str:
    """The counts of each attribute and of these pairs, in rows drawn from a mixture of five kinds."""
    draw = random.Random(seed)
    kinds = [[draw.betavariate(1.5, 1.5) for _ in range(attributes)] for _ in range(5)]
    members = [draw.choice(kinds) for _ in range(rows)]
    columns = [
        sum((draw.random() < kind[a]) << r for r, kind in enumerate(members)) for a in range(attributes)
    ]
    lines = [f"total: {rows}"] + [f"x{a}: {column.bit_count()}" for a, column in enumerate(columns)]
    lines += [f"x{a} & x{b}: {(columns[a] & columns[b]).bit_count()}" for a, b in pairs]
    return "\n".join(lines) + "\n"


def random_pairs(attributes: int, count: int, seed: int) -> list[tuple[int, int]]:
    return random.Random(seed).sample([(a, b) for a in range(attributes) for b in range(a)], count)


def psat(variables: int, clauses: int, probabilities: int, seed: int, least: int = 1) -> str:
    """Clauses of three literals, and probabilities drawn evenly from `least` to 100 - `least` percent."""
    draw = random.Random(seed)
    lines = [f"p pcnf {variables} {clauses} {probabilities} 2"]
    lines += [
        f"a {variable + 1} 0.{draw.randint(least, 100 - least):02}" for variable in range(probabilities)
    ]
    for _ in range(clauses):
        chosen = draw.sample(range(1, variables + 1), 3)
        lines.append(" ".join(str(draw.choice([-1, 1]) * variable) for variable in chosen) + " 0")
    return "\n".join(lines) + "\n"
