// Publishes random tables of random small data, and compares the audit with a search of every data set.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <numeric>
#include <random>
#include <ranges>

#include "audit/audit.h"
#include "io/temporary_file.h"
#include "model/parser.h"
#include "release/read_release.h"
#include "trials.h"

namespace fb {
namespace {

using freqbound::Exposure;
using freqbound::Finding;
using freqbound::Safety;

constexpr int kAll = -1;
constexpr std::array kNames{"area", "age", "sex"};
// A value of each attribute, or kAll.
using GridPlace = std::array<int, 3>;

struct Figure {
  std::size_t table;
  GridPlace place;
  int least;
  int most;
  bool hidden = false;
  // If it is not 0, a percentage of everyone is printed too.
  int percent = 0;
};

struct Seen {
  int least = INT_MAX;
  int most = -1;

  void take(int count) { *this = {std::min(least, count), std::max(most, count)}; }
};

bool covers(const GridPlace& group, const GridPlace& cell) {
  return std::ranges::equal(group, cell, [](int a, int b) { return a == kAll || a == b; });
}

class World {
 public:
  explicit World(unsigned seed) : random_(seed), sizes_{2 + below(2), 2, 2}, rows_(3 + below(6)) {
    for (int a = kAll; a < sizes_[0]; ++a) {
      for (int b = kAll; b < sizes_[1]; ++b) {
        for (int c = kAll; c < sizes_[2]; ++c) groups.push_back({a, b, c});
      }
    }
    std::ranges::copy_if(groups, std::back_inserter(cells_),
                         [](const GridPlace& place) { return !std::ranges::contains(place, kAll); });
    data_.resize(cells_.size());
    for (int row = 0; row < rows_; ++row)
      ++data_[static_cast<std::size_t>(below(static_cast<int>(cells_.size())))];
    release = fmt::format("facts = [\"total: {}\"]\n", rows_);
    publish(0, 1, false);
    publish(1, 2, below(3) == 0);
    if (below(2) == 0) publish(0, 2, false);
  }

  // What each group can be, given all the tables but one.
  [[nodiscard]] std::map<GridPlace, Seen> search(std::size_t withheld = SIZE_MAX) const {
    std::map<GridPlace, Seen> seen;
    for (const std::vector<int>& data : data_sets(withheld)) {
      for (const GridPlace& group : groups) seen[group].take(count(data, group));
    }
    return seen;
  }

  // What the rows in the cells that `holds` accepts can number.
  [[nodiscard]] Seen search(const std::vector<std::vector<int>>& all,
                            const std::function<bool(const GridPlace&)>& holds) const {
    const auto held = cells_ | std::views::transform(holds) | std::ranges::to<std::vector<int>>();
    Seen seen;
    for (const std::vector<int>& data : all)
      seen.take(std::inner_product(data.begin(), data.end(), held.begin(), 0));
    return seen;
  }

  [[nodiscard]] std::vector<std::vector<int>> data_sets(std::size_t withheld = SIZE_MAX) const {
    std::vector<std::vector<int>> found;
    std::vector<int> data(cells_.size());
    std::vector<Figure> known = figures;
    std::erase_if(known, [&](const Figure& figure) { return figure.table == withheld; });
    const std::function<void(std::size_t, int)> fill = [&](std::size_t cell, int left) {
      const bool last = cell + 1 == data.size();
      for (data[cell] = last ? left : 0; data[cell] <= left; ++data[cell]) {
        if (std::ranges::any_of(
                known, [&](const Figure& figure) { return count(data, figure.place) > figure.most; }))
          break;
        if (!last) fill(cell + 1, left - data[cell]);
        if (!last || !std::ranges::all_of(known, [&](const Figure& figure) { return fits(data, figure); }))
          continue;
        found.push_back(data);
      }
      data[cell] = 0;
    };
    fill(0, rows_);
    return found;
  }

  [[nodiscard]] Exposure exposure(const std::map<GridPlace, Seen>& seen, const GridPlace& group,
                                  int threshold, bool uniform) const {
    const auto marked = [&](auto test) {
      return std::ranges::any_of(figures, [&](const Figure& figure) {
        return figure.place == group && figure.hidden && test(figure);
      });
    };
    const auto [least, most] = seen.at(group);
    if (least >= 1 && most < threshold &&
        !marked([&](const Figure& figure) { return figure.least >= 1 && figure.most < threshold; }))
      return Exposure::small;
    if (least == most && marked([](const Figure&) { return true; })) return Exposure::recovered;
    for (std::size_t other = 0; uniform && least >= 1 && other < group.size(); ++other) {
      int filled = 0;
      for (GridPlace part = group; group[other] == kAll && ++part[other] < sizes_[other];)
        filled += seen.at(part).most > 0 ? 1 : 0;
      if (filled == 1) return Exposure::uniform;
    }
    return Exposure::none;
  }

  std::vector<GridPlace> groups;
  std::vector<Figure> figures;
  std::string release;

 private:
  int below(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }

  [[nodiscard]] int count(const std::vector<int>& data, const GridPlace& group) const {
    int sum = 0;
    for (std::size_t cell = 0; cell < data.size(); ++cell)
      sum += data[cell] != 0 && covers(group, cells_[cell]) ? data[cell] : 0;
    return sum;
  }

  [[nodiscard]] bool fits(const std::vector<int>& data, const Figure& figure) const {
    const int own = count(data, figure.place);
    return own >= figure.least &&
           (figure.percent == 0 || std::abs(200 * own - 2 * figure.percent * rows_) <= rows_);
  }

  std::string print(Figure& figure, int rounding, int marker_end, bool percentages) {
    constexpr int kBase = 3;
    const int truth = count(data_, figure.place);
    int shown = truth;
    if (rounding != 0 && truth % kBase != 0)
      shown = truth / kBase * kBase + ((rounding == 1 ? truth % kBase == 2 : below(2) == 0) ? kBase : 0);
    figure.least = std::max(0, shown - rounding);
    figure.most = shown + rounding;
    const bool small = truth >= 1 && truth <= marker_end && below(3) != 0;
    figure.hidden = small || below(3) == 0;
    if (figure.hidden)
      std::tie(figure.least, figure.most) = small ? std::pair(1, marker_end) : std::pair(0, INT_MAX);
    if (percentages && below(3) == 0) figure.percent = (200 * truth + rows_) / (2 * rows_);
    return (small           ? "*"
            : figure.hidden ? "x"
                            : std::to_string(shown)) +
           (figure.percent != 0 ? fmt::format(" ({}%)", figure.percent) : "");
  }

  void publish(std::size_t down, std::size_t across, bool one_area) {
    const int rounding = below(2) * (1 + below(2));
    const int marker_end = 2 + below(3);
    const bool percentages = !one_area && below(4) == 0;
    const int ends = below(4) == 0 ? 0 : kAll;
    const auto label = [](int value) { return value == kAll ? "Total" : fmt::format("v{}", value); };
    std::string csv = kNames[down];
    for (int column = ends; column < sizes_[across]; ++column) csv += "," + label(column);
    for (int row = ends; row < sizes_[down]; ++row) {
      csv += "\n" + label(row);
      for (int column = ends; column < sizes_[across]; ++column) {
        Figure& figure = figures.emplace_back(Figure{files_.size(), {one_area ? 0 : kAll, kAll, kAll}, 0, 0});
        figure.place[down] = row;
        figure.place[across] = column;
        csv += "," + print(figure, rounding, marker_end, percentages);
      }
    }
    release += fmt::format(
        "[[table]]\nfile = {}\nrows = ['{}']\ncolumns = '{}'\nmarkers = {{ x = '>=0', '*' = '1..{}' "
        "}}\nrounding = '{}'\n"
        "percent_of = 'total'\npercent_from = 'true'\n{}\n",
        toml_string(files_.emplace_back(csv).path()), kNames[down], kNames[across], marker_end,
        std::array{"exact", "nearest 3", "random 3"}.at(static_cast<std::size_t>(rounding)),
        one_area ? "where = 'area=v0'" : "");
  }

  std::mt19937 random_;
  GridPlace sizes_;
  int rows_;
  std::vector<GridPlace> cells_;
  std::vector<int> data_;
  std::deque<TemporaryFile> files_;
};

GridPlace place_of(const Finding& finding) {
  GridPlace place{kAll, kAll, kAll};
  for (const freqbound::AttributeValue& value : finding.cell)
    place.at(static_cast<std::size_t>(std::ranges::find(kNames, value.attribute) - kNames.begin())) =
        value.value[1] - '0';
  return place;
}

void expect_same(const Finding& finding, const Seen& seen, Exposure kind) {
  SCOPED_TRACE(finding.query);
  EXPECT_EQ(finding.lower, static_cast<std::uint64_t>(seen.least));
  EXPECT_EQ(finding.upper, static_cast<std::uint64_t>(seen.most));
  EXPECT_TRUE(finding.tight);
  EXPECT_EQ(finding.kind, kind);
  EXPECT_EQ(finding.verdict, kind == Exposure::none ? Safety::safe : Safety::exposed);
}

// Whether a finding's query holds in a cell.
std::function<bool(const GridPlace&)> meaning_of(const Finding& finding) {
  ParsedQuantity parsed = parse_quantity(finding.query);
  parsed.quantity.terms[0].formula.map_atoms([](Atom atom) { return Atom{atom.attribute, 1}; });
  return [parsed](const GridPlace& cell) {
    std::vector<std::uint32_t> truth;
    for (const Name& name : parsed.names) {
      const auto attribute =
          static_cast<std::size_t>(std::ranges::find(kNames, name.attribute) - kNames.begin());
      truth.push_back(name.value == fmt::format("v{}", cell.at(attribute)) ? 1 : 0);
    }
    return parsed.quantity.terms[0].formula.holds(truth);
  };
}

// Checks the findings that are sums of hidden cells, and takes them out. Returns how many they were.
std::size_t take_sums(std::vector<Finding>& findings, const World& world, int threshold) {
  const auto is_sum = [](const Finding& finding) { return finding.query.starts_with('('); };
  const auto all =
      std::ranges::any_of(findings, is_sum) ? world.data_sets() : std::vector<std::vector<int>>();
  for (const Finding& sum : findings | std::views::filter(is_sum)) {
    const Seen seen = world.search(all, meaning_of(sum));
    expect_same(sum, seen, Exposure::small);
    EXPECT_TRUE(seen.least >= 1 && seen.most < threshold);
  }
  return std::erase_if(findings, is_sum);
}

// Whether two hidden cells, which may each be empty, together are a small group.
bool has_small_pair(const World& world, const std::map<GridPlace, Seen>& seen, int threshold) {
  const auto all = world.data_sets();
  auto cells = world.figures | std::views::filter([&](const Figure& figure) {
                 return figure.hidden && seen.at(figure.place).least == 0;
               }) |
               std::views::transform(&Figure::place) | std::ranges::to<std::vector>();
  return std::ranges::any_of(std::views::cartesian_product(cells, cells), [&](const auto& pair) {
    const Seen sum = world.search(all, [&](const GridPlace& cell) {
      return covers(std::get<0>(pair), cell) || covers(std::get<1>(pair), cell);
    });
    return sum.least >= 1 && sum.most < threshold;
  });
}

TEST(Audit, AgreesWithExhaustiveSearch) {
  const fb::Run run({.threads = 1});
  std::map<Exposure, int> kinds;
  std::size_t sums_found = 0;
  testing::Tally tally;
  for (const unsigned seed : testing::seeds(100)) {
    tally.add("audit against every data set");
    SCOPED_TRACE(seed);
    const World world(seed);
    const int threshold = 2 + static_cast<int>(seed % 3);
    const Source source(read_release(parse_release_file(world.release, "release.toml"), run));
    const std::map<GridPlace, Seen> seen = world.search();
    freqbound::AuditOptions options{static_cast<std::uint64_t>(threshold), {}, seed % 20 == 0};

    freqbound::Audit searched = audit_source(source, options, run).audit;
    const std::size_t sums = take_sums(searched.findings, world, threshold);
    sums_found += sums;
    EXPECT_TRUE(searched.finished);
    EXPECT_EQ(searched.groups, world.groups.size() + sums);
    const auto exposed = std::ranges::count_if(world.groups, [&](const GridPlace& group) {
      return world.exposure(seen, group, threshold, true) != Exposure::none;
    });
    EXPECT_EQ(searched.findings.size(), static_cast<std::size_t>(exposed));
    EXPECT_EQ(searched.verdict, exposed > 0 || sums > 0 ? Safety::exposed : Safety::safe);
    EXPECT_TRUE(exposed > 0 || sums > 0 || !has_small_pair(world, seen, threshold));
    const std::size_t withheld = seed % 2;
    const std::map<GridPlace, Seen> without = seed % 5 == 0 ? world.search(withheld) : seen;
    for (const Finding& finding : searched.findings) {
      const GridPlace group = place_of(finding);
      expect_same(finding, seen.at(group), world.exposure(seen, group, threshold, true));
      ++kinds[finding.kind];
      EXPECT_EQ(finding.argument.find("no short argument"), std::string::npos);
      EXPECT_EQ(finding.argument.empty(), !options.explain);
      if (seed % 5 != 0) continue;
      const bool stays =
          world.exposure(without, group, threshold, finding.kind == Exposure::uniform) != Exposure::none;
      EXPECT_EQ(finding.without.at(withheld).verdict, stays ? Safety::exposed : Safety::safe)
          << finding.query;
      EXPECT_EQ(finding.without.at(withheld).lower, static_cast<std::uint64_t>(without.at(group).least));
    }

    for (const std::vector<std::string>& by :
         {std::vector<std::string>{"area", "age"}, {"sex", "area", "age"}}) {
      options = {options.threshold, by};
      std::vector<Finding> cells = audit_source(source, options, run).audit.findings;
      take_sums(cells, world, threshold);
      for (const Finding& finding : cells) {
        expect_same(finding, seen.at(place_of(finding)),
                    world.exposure(seen, place_of(finding), threshold, true));
        ++kinds[finding.kind];
      }
    }
  }
  for (const Exposure kind : {Exposure::none, Exposure::small, Exposure::recovered, Exposure::uniform})
    EXPECT_GT(kinds[kind], 20);
  EXPECT_GT(sums_found, 5U);
}

}  // namespace
}  // namespace fb
