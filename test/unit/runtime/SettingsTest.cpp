#include "options/Options.h"
#include "overthrow/strategies.h"
#include "triggers/Random.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <regex>
#include <string>
#include <vector>

using namespace __ot;

namespace {

constexpr Setting Settings[] = {StrategySetting,  SeedSetting,
                                DutyCycleSetting, DelaySetting,
                                DurationSetting,  VerboseSetting};

class Seeded : public testing::Test {
protected:
  uint32_t draw() { return Generator(); }

  std::string jumble(const std::vector<const char *> &Pieces, unsigned Most) {
    std::string Text;
    for (unsigned Left = draw() % (Most + 1); Left; --Left)
      Text += Pieces[draw() % Pieces.size()];
    return Text;
  }

private:
  std::mt19937 Generator{1};
};

using RandSequenceTest = Seeded;
using SettingTest = Seeded;
using OptionsTest = Seeded;

RuntimeOptions parse(const std::string &Text, unsigned &Rejected) {
  Rejected = 0;
  return parseOptions(Text.c_str(),
                      [&](const char *, const char *) { ++Rejected; });
}

#ifdef __GLIBC__
TEST_F(RandSequenceTest, MatchesGlibc) {
  std::vector<uint32_t> Seeds = {
      0, 1, 127773, 0x7ffffffe, 0x7fffffff, 0x80000000, 0x80000001, UINT32_MAX};
  while (Seeds.size() < 2000)
    Seeds.push_back(draw());
  RandSequence Sequence;
  for (uint32_t Seed : Seeds) {
    srand(Seed);
    Sequence.seed(Seed);
    for (int I = 0; I < 100; ++I)
      ASSERT_EQ(Sequence.next(), static_cast<uint32_t>(rand())) << Seed;
  }
}
#endif

TEST_F(SettingTest, TakesBoundsAndNames) {
  for (const Setting &Which : Settings) {
    auto Parse = [&](int64_t Value) {
      return parseSetting(Which, std::to_string(Value).c_str());
    };
    EXPECT_EQ(Parse(Which.Min), Which.Min);
    EXPECT_EQ(Parse(Which.Max), Which.Max);
    EXPECT_FALSE(Parse(int64_t{Which.Min} - 1));
    EXPECT_FALSE(Parse(int64_t{Which.Max} + 1));
  }
  EXPECT_EQ(parseSetting(StrategySetting, " pUlSe\n"), 2U);
  EXPECT_FALSE(parseSetting(StrategySetting, "puls"));
  EXPECT_FALSE(parseSetting(StrategySetting, "pulses"));
  EXPECT_FALSE(parseSetting(SeedSetting, "none"));
}

TEST_F(SettingTest, TakesExactlyTheDecimalsInRange) {
  const std::regex Decimal(R"(\s*[0-9]+\s*)");
  for (int Round = 0; Round < 5000; ++Round) {
    std::string Text = jumble({"0", "1", "3", "409", "6", "4294967296", " ",
                               "\t", "-", "+", "x", "\xff"},
                              4);
    bool IsDecimal = std::regex_match(Text, Decimal);
    uint64_t Value = strtoull(Text.c_str(), nullptr, 10);
    for (const Setting &Which : Settings) {
      std::optional<uint32_t> Expected;
      if (IsDecimal && Value >= Which.Min && Value <= Which.Max)
        Expected = Value;
      ASSERT_EQ(parseSetting(Which, Text.c_str()), Expected) << Text;
    }
  }
}

TEST_F(SettingTest, DrawsFromTheWholeRangeAndNoFurther) {
  for (const Setting &Which : Settings) {
    uint64_t Last = Which.MaxDrawn - Which.Min;
    EXPECT_EQ(drawSetting(Which, Last), Which.MaxDrawn);
    EXPECT_EQ(drawSetting(Which, Last + 1), Which.Min);
  }
}

TEST_F(OptionsTest, LastValidItemWins) {
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Text;
    uint32_t Depth = RuntimeOptions().StackDepth;
    unsigned Invalid = 0, Rejected = 0;
    for (unsigned Left = draw() % 6; Left; --Left) {
      uint32_t Value = draw() % 400;
      Text += (draw() % 2 ? "stack_depth=" : " STACK_depth = ") +
              std::to_string(Value) + ":,\n"[draw() % 3];
      if (Value >= 1 && Value <= 256)
        Depth = Value;
      else
        ++Invalid;
    }
    RuntimeOptions Parsed = parse(Text + "leaks=False", Rejected);
    ASSERT_EQ(Parsed.StackDepth, Depth) << Text;
    ASSERT_EQ(Parsed.Leaks, 0U) << Text;
    ASSERT_EQ(Rejected, Invalid) << Text;
  }
}

TEST_F(OptionsTest, AnyTextLeavesValuesInRange) {
  const std::string Zeros(130, '0');
  for (int Round = 0; Round < 5000; ++Round) {
    std::string Text = jumble({"stack_depth=", "leaks=", "help", "=", ":", " ",
                               "0", "7", "true", "\xff", Zeros.c_str()},
                              8);
    unsigned Rejected = 0;
    RuntimeOptions Parsed = parse(Text, Rejected);
#define OT_OPTION(Member, Name, Default, Least, Most, Help)                    \
  ASSERT_LE(Parsed.Member - (Least), uint32_t{(Most) - (Least)}) << Text;
#include "options/Options.def"
  }
}

TEST_F(OptionsTest, TextKeepsItsColonsAndCommas) {
  for (int Round = 0; Round < 3000; ++Round) {
    std::string Value = "x" +
                        jumble({"A::b", "-[A b:c:]", ",", ";", "!", "*",
                                "(int, char)", "A::operator="},
                               6) +
                        "x";
    std::string Text = "leaks=0:Trace_Filter = ";
    const char *Quote = draw() % 2 ? "'" : "";
    Text.append(Quote).append(Value).append(Quote);
    Text += std::vector{":", ",", "\r\n", " : ", "::"}[draw() % 5];
    unsigned Rejected = 0;
    RuntimeOptions Parsed = parse(Text + "stack_depth=3", Rejected);
    ASSERT_EQ(Parsed.TraceFilter, Value) << Text;
    ASSERT_EQ(Parsed.StackDepth, 3U) << Text;
    ASSERT_EQ(Rejected, 0U) << Text;
  }
}

TEST_F(OptionsTest, BadTextIsRejected) {
  for (const std::string &Value : {std::string(1024, 'a'), std::string("'a")}) {
    unsigned Rejected = 0;
    RuntimeOptions Parsed = parse("trace_json=" + Value + ":leaks=0", Rejected);
    EXPECT_STREQ(Parsed.TraceJson, "");
    EXPECT_EQ(Parsed.Leaks, 0U);
    EXPECT_EQ(Rejected, 1U);
  }
}

TEST_F(OptionsTest, LongItemIsRejectedRatherThanCut) {
  unsigned Rejected = 0;
  EXPECT_EQ(parse("leaks=" + std::string(200, '0') + "1", Rejected).Leaks, 1U);
  EXPECT_EQ(Rejected, 1U);
}

} // namespace
