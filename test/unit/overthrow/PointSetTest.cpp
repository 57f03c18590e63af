#include "points/PointSet.h"
#include "support/Quantities.h"

#include <gmock/gmock.h>
#include <random>
#include <set>

using namespace ot;
using Lines = std::vector<std::string>;

TEST(PointSet, AgreesWithAPlainSetWhateverTheOrder) {
  std::mt19937_64 Random(1);
  for (int Round = 0; Round < 100; ++Round) {
    // Every other round reaches the largest occurrence.
    uint64_t Base = Round % 2 ? UINT64_MAX - 20 : 0;
    std::vector<protocol::Point> All;
    for (uint64_t Process : {uint64_t{0}, Random()})
      for (uint64_t Context : {uint64_t{1}, UINT64_MAX})
        for (uint64_t I = 1; I <= 20; ++I)
          All.push_back({Process, Context, Base + I});
    PointSet Made, Sorted;
    std::set<size_t> Model;
    for (uint64_t Left = Random() % 200; Left; --Left)
      Made.insert(All[*Model.insert(Random() % All.size()).first]);
    for (size_t Index : Model)
      Sorted.insert(All[Index]);
    PointSet Loaded(Made.save());
    ASSERT_EQ(Made.save(), Sorted.save());
    ASSERT_EQ(Made.save(), Loaded.save());
    for (size_t I = 0; I < All.size(); ++I) {
      ASSERT_EQ(Made.contains(All[I]), Model.count(I) == 1);
      ASSERT_EQ(Loaded.contains(All[I]), Model.count(I) == 1);
    }
  }
}

TEST(PointSet, SavesRanges) {
  PointSet Made;
  for (uint64_t Occurrence : {8, 1, 4, 2, 3})
    Made.insert({10, 11, Occurrence});
  EXPECT_EQ(Made.save(), Lines{"a-b:1-4,8"});
}

TEST(PointSet, RefusesWhatItWouldNotSave) {
  for (const char *Line :
       {"", ":", "a-b", "a-b:", "a:1", "a-b:1:2", "a-b:2-1", "a-b:1-2-3",
        "a-b:1,", "a-x:1", "a-b:18446744073709551616", "a-b:0", "a-b:1-9,3"})
    EXPECT_THROW(PointSet(Lines{Line}), std::runtime_error) << Line;
}

TEST(PointSet, RefusesDamagedTextOrKeepsItSteady) {
  std::mt19937_64 Random(2);
  for (int Round = 0; Round < 3000; ++Round) {
    std::string Line = "a-b:1-4,8,16-32";
    for (uint64_t Left = 1 + Random() % 3; Left; --Left)
      Line[Random() % Line.size()] = "019af-:, \xff"[Random() % 11];
    Lines Saved;
    try {
      Saved = PointSet(Lines{Line}).save();
    } catch (const std::runtime_error &Error) {
      ASSERT_THAT(Error.what(), testing::HasSubstr("damaged"));
      continue;
    }
    ASSERT_EQ(PointSet(Saved).save(), Saved) << Line;
  }
}

TEST(Megabytes, ScaleByTheirUnit) {
  std::mt19937_64 Random(3);
  for (int Round = 0; Round < 500; ++Round) {
    uint64_t Number = 1 + Random() % 1000000;
    std::string Text = std::to_string(Number), Gap(Random() % 2, ' ');
    std::string Spaced = Text + Gap;
    for (const char *Unit : {"", "M", "mb", "Mi", "MiB"})
      ASSERT_EQ(parseMegabytes(Spaced + Unit), Number);
    for (const char *Unit : {"g", "GB", "Gi", "GiB"})
      ASSERT_EQ(parseMegabytes(Spaced + Unit), Number * 1024);
    ASSERT_EQ(parseMegabytes(Text + ".5G"), Number * 1024 + 512);
  }
}

TEST(Megabytes, AreInRangeOrRefused) {
  for (const char *Text : {"", "0", "0.5", "-1", "G", "1e3", "0x10", "nan",
                           "1.2.3", "5K", "1 2", "1073741825"})
    EXPECT_THROW(parseMegabytes(Text), std::runtime_error) << Text;
  std::mt19937_64 Random(4);
  for (int Round = 0; Round < 3000; ++Round) {
    std::string Text;
    while (Random() % 6)
      Text += "01999. -eGMiB\xff"[Random() % 15];
    try {
      ASSERT_THAT(parseMegabytes(Text),
                  testing::AllOf(testing::Ge(1U), testing::Le(1U << 30)));
    } catch (const std::runtime_error &Error) {
      ASSERT_THAT(Error.what(), testing::HasSubstr("such as 512"));
    }
  }
}
