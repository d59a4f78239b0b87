#include "freqbound/audit.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

namespace freqbound {
namespace {

TEST(Audit, AnUnusedFigureKeepsItFromBeingSafe) {
  const std::string path = ::testing::TempDir() + "freqbound-unused-figure.csv";
  const auto audited = [&](std::string_view title) {
    std::ofstream(path) << title << "\narea,count\nNorth,20\nSouth,31\n";
    return audit(draft_release({path}).source.value());
  };
  EXPECT_EQ(audited("Residents (N=51)").verdict, Safety::safe);
  const Audit result = audited("Residents (N=53)");
  std::filesystem::remove(path);
  EXPECT_EQ(result.verdict, Safety::undecided);
  ASSERT_EQ(result.unused.size(), 1);
  EXPECT_EQ(result.unused[0].where, path + ", cell A1");
  EXPECT_EQ(result.questions.size(), 1);
}

}  // namespace
}  // namespace freqbound
