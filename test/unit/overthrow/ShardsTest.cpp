#include "points/Shards.h"
#include "git/Git.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

using namespace ot;

TEST(Shards, EachPointIsInOneAndSizesDifferByOneAtMost) {
  std::mt19937_64 Random(3);
  for (int Round = 0; Round < 100; ++Round) {
    std::vector<SeenContext> Seen(Random() % 20);
    bool HasThreads = Round % 2;
    for (SeenContext &Each : Seen)
      Each = {1, Random(), 1 + Random() % 40, nullptr,
              HasThreads && Random() % 2};
    std::vector<protocol::Point> Points =
        choosePoints(Seen, PointChoice::Default);
    uint64_t Count = 1 + Random() % 9;
    std::vector<size_t> Owners(Points.size()), Sizes;
    for (uint64_t Index = 1; Index <= Count; ++Index) {
      Sharding Split;
      std::vector<size_t> Share =
          shareOf({Index, Count}, Points, Seen, "", Split);
      Sizes.push_back(Share.size());
      for (size_t Place : Share)
        ++Owners[Place];
    }
    EXPECT_EQ(Owners, std::vector<size_t>(Points.size(), 1));
    auto [Least, Most] = std::minmax_element(Sizes.begin(), Sizes.end());
    EXPECT_LE(*Most - *Least, HasThreads ? Seen.size() : 1);
  }
}

TEST(Diff, ReadsHunksAndOddNames) {
  ChangedLines Expected = {{"a b.c", {{4, 4}, {9, 11}, {20, 20}}},
                           {"\t\303.c", {{1, 1}}}};
  EXPECT_EQ(
      parseDiff("diff --git x y\n--- a b.c\t\n+++ a b.c\t\n@@ -4 +4 @@ f\n"
                "+++ added\n@@ -8,0 +9,3 @@\n@@ -19,2 +20,0 @@\n"
                "diff --git x y\n+++ \"\\t\\303.c\"\n@@ -1 +1 @@\n"),
      Expected);
}

TEST(Diff, AnyTextGivesOrderedRanges) {
  const char *Pieces[] = {"diff ",       "+++ ", "@@ -1 +", "\n", "\n",
                          "\"",          "\\",   ",",       "7",  "0",
                          "99999999999", " ",    "\t"};
  std::mt19937 Random(5);
  size_t Ranges = 0;
  for (int Round = 0; Round < 5000; ++Round) {
    std::string Text;
    while (Random() % 24)
      Text += Pieces[Random() % std::size(Pieces)];
    for (const auto &[File, Lines] : parseDiff(Text))
      for (auto [First, Last] : Lines) {
        EXPECT_LE(First, Last) << Text;
        ++Ranges;
      }
  }
  EXPECT_GT(Ranges, 100U);
}
