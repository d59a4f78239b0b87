#include <numeric>

#include "bound/whole/row_mover.h"
#include "evidence.h"

namespace fb::testing {
namespace {

CellArray random_array(std::mt19937& random, std::vector<std::uint32_t> sizes, unsigned most) {
  CellArray array{std::move(sizes), {}};
  array.rows.resize(array.stride(array.sizes.size()));
  for (double& rows : array.rows) rows = static_cast<double>(random() % most);
  return array;
}

TEST(CellArray, SumsTablesAsAPlainLoopDoes) {
  std::mt19937 random(1);
  const CellArray array = random_array(random, {2, 3, 1, 4, 2}, 9);
  const std::vector<Axes> wanted{{}, {1}, {0, 4}, {1, 3}, {0, 1, 2, 3, 4}, {1, 3}};
  const std::vector<CellArray> tables = array.tables(wanted);
  for (std::size_t k = 0; k < wanted.size(); ++k) {
    std::vector<double> plain(tables[k].rows.size());
    for (std::size_t cell = 0; cell < array.rows.size(); ++cell) {
      std::size_t place = 0;
      for (const std::uint32_t axis : wanted[k] | std::views::reverse)
        place = place * array.sizes[axis] + array.value(cell, axis);
      plain.at(place) += array.rows[cell];
    }
    EXPECT_EQ(tables[k].rows, plain);
  }
  EXPECT_EQ(array.merged({1, 3}).tables(std::vector<Axes>{{3}})[0].rows, tables[3].rows);
}

TEST(RowMover, ChangesOneTableAndKeepsThoseThatLackOneOfItsAxes) {
  std::mt19937 random(2);
  const CellArray start = random_array(random, {3, 2, 3, 4}, 5);
  const std::vector<Axes> watched{{0, 2}, {0, 1, 3}, {1, 2, 3}};
  std::vector<CellArray> wanted = start.tables(watched);
  const CellArray change{{3, 3}, {4, -4, 0, -1, 0, 1, -3, 4, -1}};
  std::ranges::transform(wanted[0].rows, change.rows, wanted[0].rows.begin(), std::plus());
  const fb::Run run;
  Budget budget(run, Budget::kSecond);
  RowMover mover(start, false);
  ASSERT_TRUE(mover.reshape(watched[0], change, budget));
  for (std::size_t k = 0; k < watched.size(); ++k)
    EXPECT_EQ(mover.counts().tables(watched)[k].rows, wanted[k].rows);
  EXPECT_GE(std::ranges::min(mover.counts().rows), 0);
}

// Every table of `order` attributes, of 5,000 rows in which neighbouring attributes go together.
std::string tables_of_random_rows(unsigned attributes, unsigned values, int order) {
  std::mt19937 random(attributes);
  CellArray data{std::vector(attributes, values), {}};
  data.rows.resize(data.stride(attributes));
  for (int row = 0; row < 5000; ++row) {
    std::size_t cell = 0;
    for (std::size_t a = 0; a < attributes; ++a)
      cell = cell * values + (random() % 4 == 0 ? cell : random()) % values;
    ++data.rows[cell];
  }
  std::string text = "total: 5000\n";
  std::vector<std::uint32_t> labels(values);
  std::ranges::iota(labels, 0);
  for (unsigned a = 0; a < attributes; ++a)
    text += fmt::format("attribute x{} in {{{}}}\n", a, fmt::join(labels, ", "));
  for (unsigned set = 0; set < 1U << attributes; ++set) {
    if (std::popcount(set) != order) continue;
    Axes axes;
    for (unsigned rest = set; rest != 0; rest &= rest - 1) axes.push_back(std::countr_zero(rest));
    const CellArray table = data.tables({&axes, 1})[0];
    for (std::size_t cell = 0; cell < table.rows.size(); ++cell) {
      for (std::size_t k = 0; k < axes.size(); ++k)
        text += fmt::format("{}x{}={}", k == 0 ? "" : " & ", axes[k], table.value(cell, k));
      text += fmt::format(": {}\n", table.rows[cell]);
    }
  }
  return text;
}

// Neither branching nor changing rows one at a time finds these within many times this work.
TEST(WholeRows, ReachBothEndsOnInterwovenTables) {
  for (const auto [attributes, values, order] : {std::array{11, 2, 2}, {9, 2, 3}, {5, 4, 2}, {3, 9, 2}}) {
    Source source(parse_facts(tables_of_random_rows(attributes, values, order), "made", fb::Run()));
    const std::string text = attributes > 3 ? "x0=1 & x1=0 | x2=1 & x4=1" : "x0=1 & x1=0 & x2=1";
    SCOPED_TRACE(attributes);
    Quantity query =
        bind_names(parse_quantity(text), text, [&](const Name& name) { return source.admit(name); });
    const Question question(std::move(source), std::move(query), false);
    const Interval interval = solve_intervals(question.problem, std::array{&question.query},
                                              {true, false, true, true, 100 * Budget::kMillisecond}, {},
                                              Budget::kSecond, fb::Run())[0];
    EXPECT_TRUE(interval.lower.tight && interval.upper.tight);
    question.expect_evidence(interval);
  }
}

}  // namespace
}  // namespace fb::testing
