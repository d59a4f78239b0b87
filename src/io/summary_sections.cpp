#include "io/summary_sections.h"

#include <algorithm>
#include <array>
#include <utility>

#include "io/unicode.h"

namespace fb {
namespace {

using Node = ItemsetTree::Node;

// The file's codes are places in this list, whatever becomes of the enumeration.
constexpr std::array kAttributeKinds{Attribute::Kind::yes_no, Attribute::Kind::closed, Attribute::Kind::open};

void write_texts(BinaryWriter& out, const std::vector<std::string>& texts) {
  out.number(texts.size());
  for (const std::string& text : texts) out.text(text);
}

std::string_view read_name(BinaryReader& in) {
  const std::string_view name = in.text();
  in.require(is_utf8(name), "a name is not UTF-8");
  return name;
}

std::vector<std::string> read_texts(BinaryReader& in) {
  std::vector<std::string> texts;
  for (std::size_t left = in.length(); left > 0; --left) texts.emplace_back(read_name(in));
  return texts;
}

void read_attribute(BinaryReader& in, Schema& schema) {
  const std::string_view name = read_name(in);
  in.require(!schema.find(name), "an attribute is listed twice");
  const Attribute::Kind kind =
      kAttributeKinds[in.number_below(kAttributeKinds.size(), "an attribute has no kind")];
  const std::uint32_t attribute = schema.add({std::string(name), kind});
  if (kind == Attribute::Kind::yes_no) return;
  for (std::size_t value = 0, values = in.length(); value < values; ++value)
    in.require(schema.add_value(attribute, read_name(in)) == value, "a value is listed twice");
  in.require(schema[attribute].domain_size() > 0, "an attribute has no values");
}

Atom read_item(BinaryReader& in, const Schema& schema) {
  Atom atom{static_cast<std::uint32_t>(in.number_below(schema.size(), "an item has no attribute"))};
  const Attribute& attribute = schema[atom.attribute];
  if (attribute.categorical())
    atom.value = static_cast<std::uint32_t>(in.number_below(attribute.values.size(), "an item has no value"));
  return atom;
}

// A set's subsets with one item less are children of its parent's, so each level is checked from the last.
void check_subsets(const ItemsetTree& tree, const BinaryReader& in) {
  std::vector<Node> links;
  std::vector<Node> next_links;
  for (Node first = 0, end = 1, size = 0; first < end; ++size) {
    const Node next_end = tree.first_child[end];
    const bool last_level = tree.first_child[next_end] == next_end;
    next_links.resize(last_level ? 0 : std::size_t{next_end - end} * (size + 1));
    for (Node parent = first; parent < end; ++parent) {
      for (Node node = tree.first_child[parent]; node < tree.first_child[parent + 1]; ++node) {
        for (std::size_t j = 0; j <= size; ++j) {
          const std::optional<Node> subset =
              j == size   ? parent
              : size == 1 ? tree.last_item[node] + 1
                          : tree.child(links[std::size_t{parent - first} * size + j], tree.last_item[node]);
          in.require(subset && tree.count[*subset] >= tree.count[node],
                     "an itemset lacks a subset, or has a higher count than one");
          if (!last_level) next_links[std::size_t{node - end} * (size + 1) + j] = subset.value_or(0);
        }
      }
    }
    links.swap(next_links);
    first = end;
    end = next_end;
  }
}

}  // namespace

void write_vocabulary(BinaryWriter& out, const Vocabulary& vocabulary) {
  out.number(vocabulary.baskets ? 1 : 0);
  out.number(vocabulary.schema.size());
  for (const Attribute& attribute : vocabulary.schema.attributes()) {
    out.text(attribute.name);
    out.number(static_cast<std::uint64_t>(std::ranges::find(kAttributeKinds, attribute.kind) -
                                          kAttributeKinds.begin()));
    if (attribute.categorical()) write_texts(out, attribute.values);
  }
  out.number(vocabulary.items.size());
  for (const Atom atom : vocabulary.items) {
    out.number(atom.attribute);
    if (vocabulary.schema[atom.attribute].categorical()) out.number(atom.value);
  }
  out.number(vocabulary.binned.size());
  for (const std::uint32_t attribute : vocabulary.binned) out.number(attribute);
  write_texts(out, vocabulary.preparation);
}

Vocabulary read_vocabulary(BinaryReader& in) {
  Vocabulary vocabulary;
  vocabulary.baskets = in.number_below(2, "the layout is unknown") == 1;
  for (std::size_t left = in.length(); left > 0; --left) read_attribute(in, vocabulary.schema);
  for (std::size_t left = in.length(); left > 0; --left)
    vocabulary.items.push_back(read_item(in, vocabulary.schema));
  std::vector<Atom> sorted = vocabulary.items;
  std::ranges::sort(sorted);
  in.require(std::ranges::adjacent_find(sorted) == sorted.end(), "an item is listed twice");
  for (std::size_t left = in.length(); left > 0; --left) {
    vocabulary.binned.push_back(
        static_cast<std::uint32_t>(in.number_below(vocabulary.schema.size(), "bins have no attribute")));
    in.require(vocabulary.schema[vocabulary.binned.back()].categorical(), "a yes/no attribute has bins");
  }
  vocabulary.preparation = read_texts(in);
  return vocabulary;
}

void write_itemsets(BinaryWriter& out, const ItemsetTree& tree) {
  out.bytes.reserve(out.bytes.size() + 6 * tree.count.size());
  out.number(tree.itemsets());
  for (Node parent = 0; parent < tree.count.size(); ++parent) {
    out.number(tree.first_child[parent + 1] - tree.first_child[parent]);
    Item least = parent == ItemsetTree::kRoot ? 0 : tree.last_item[parent] + 1;
    for (Node node = tree.first_child[parent]; node < tree.first_child[parent + 1]; ++node) {
      out.number(tree.last_item[node] - least);
      out.number(tree.count[node]);
      least = tree.last_item[node] + 1;
    }
  }
}

ItemsetTree read_itemsets(BinaryReader& in, std::size_t items, std::uint64_t rows) {
  const std::size_t nodes = in.length() + 1;
  in.require(nodes < UINT32_MAX, "there are too many itemsets");
  ItemsetTree tree;
  tree.last_item.resize(nodes);
  tree.count.resize(nodes);
  tree.first_child.resize(nodes + 1);
  tree.count[ItemsetTree::kRoot] = rows;
  Node node = 1;
  for (Node parent = 0; parent < nodes; ++parent) {
    in.require(parent < node, "an itemset has no parent");
    Item least = parent == ItemsetTree::kRoot ? 0 : tree.last_item[parent] + 1;
    for (std::uint64_t left = in.number_below(nodes - node + 1, "there are too many itemsets"); left > 0;
         --left) {
      tree.last_item[node] =
          least + static_cast<Item>(in.number_below(items - least, "an itemset has an unknown item"));
      tree.count[node] = in.number();
      least = tree.last_item[node++] + 1;
    }
    tree.first_child[parent + 1] = node;
  }
  in.require(tree.first_child[1] == items + 1, "an item has no count");
  check_subsets(tree, in);
  return tree;
}

void write_tolerances(BinaryWriter& out, const Summary& summary) {
  for (const std::uint8_t grade : summary.grades) out.number(grade);
  out.number(summary.tolerances.size());
  for (const auto& [sets, tolerance] : summary.tolerances) {
    out.number(sets.first);
    out.number(sets.second);
    out.number(tolerance.below);
    out.number(tolerance.above);
  }
}

void read_tolerances(BinaryReader& in, std::uint64_t rows, Summary& summary) {
  summary.grades.resize(summary.vocabulary.items.size());
  for (std::uint8_t& grade : summary.grades)
    grade = static_cast<std::uint8_t>(in.number_below(UINT8_MAX + 1, "a grade is out of range"));
  for (std::size_t left = in.length(); left > 0; --left) {
    const std::size_t size = in.number();
    const std::size_t grade = in.number();
    const Summary::Tolerance tolerance{in.number_below(rows + 1, "a tolerance is above the total"),
                                       in.number_below(rows + 1, "a tolerance is above the total")};
    in.require(size >= 2 && summary.tolerances.emplace(std::pair(size, grade), tolerance).second,
               "a tolerance is listed twice, or for single items");
  }
}

void write_omissions(BinaryWriter& out, const Omissions& omissions,
                     const std::vector<std::string>& left_out) {
  for (const auto& [forms, marks, pools, scattered] : omissions.columns) {
    out.number(forms);
    write_texts(out, marks);
    out.number(pools.size());
    for (const auto& [key, rows] : pools) {
      out.text(key);
      out.number(rows);
    }
  }
  out.number(omissions.imitated.size());
  for (const Item item : omissions.imitated) out.number(item);
  out.number(std::to_underlying(omissions.unnamed));
  write_texts(out, left_out);
}

void read_omissions(BinaryReader& in, Summary& summary) {
  Vocabulary& vocabulary = summary.vocabulary;
  Omissions& omissions = vocabulary.omissions.emplace();
  // By column, the rows that no item or pool has taken.
  std::vector<std::uint64_t> free(vocabulary.baskets ? 1 : vocabulary.schema.size(), summary.rows());
  const auto take = [&](std::size_t column, std::uint64_t rows) {
    in.require(rows <= free[column], "a column has more rows than the total");
    free[column] -= rows;
    return rows;
  };
  for (Item item = 0; item < vocabulary.items.size() && !vocabulary.baskets; ++item)
    take(vocabulary.items[item].attribute, summary.sets.count[item + 1]);
  for (std::size_t number = 0; number < free.size(); ++number) {
    Omissions::Column& column = omissions.columns.emplace_back();
    column.forms = static_cast<std::uint16_t>(in.number_below(UINT16_MAX + 1, "a column has unknown forms"));
    column.marks = read_texts(in);
    for (std::size_t left = in.length(); left > 0; --left) {
      const std::string_view key = read_name(in);
      in.require(column.pools.emplace(key, take(number, in.number())).second, "a pool is listed twice");
    }
    column.scattered = free[number];
  }
  for (std::size_t left = in.length(); left > 0; --left)
    omissions.imitated.push_back(
        static_cast<Item>(in.number_below(vocabulary.items.size(), "a twin has no item")));
  in.require(std::ranges::is_sorted(omissions.imitated), "the twins are out of order");
  omissions.unnamed =
      Omissions::Unnamed{static_cast<std::uint8_t>(in.number_below(3, "unnamed columns have no kind"))};
  vocabulary.left_out = read_texts(in);
}

}  // namespace fb
