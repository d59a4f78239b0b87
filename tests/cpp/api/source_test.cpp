#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "freqbound/bound.h"

namespace freqbound {
namespace {

// Any three of these fit in ten rows with no pair, and all four do not.
TEST(Source, AnImportedListingIsNotTakenOnTrust) {
  const std::string path = ::testing::TempDir() + "freqbound-four-singles.txt";
  std::ofstream(path) << "a (3)\nb (3)\nc (3)\nd (3)\n";
  const auto saved = [&](std::uint64_t rows, std::optional<std::uint64_t> max_size = 0) {
    return Summary::from_bytes(
        import_listing(path, {.rows = rows, .min_count = 1, .max_size = max_size}).to_bytes());
  };
  EXPECT_EQ(check(saved(10)).consistency, Consistency::inconsistent);
  EXPECT_EQ(check(saved(12)).consistency, Consistency::consistent);
  // The miner may have been told to stop at single items.
  EXPECT_EQ(check(saved(10, std::nullopt)).consistency, Consistency::consistent);
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace freqbound
