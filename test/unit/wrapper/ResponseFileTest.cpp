#include "wrapper/ResponseFile.h"

#include <gtest/gtest.h>
#include <random>

using namespace ot;

static std::string awkwardText(std::mt19937 &Random, size_t Size) {
  constexpr std::string_view Alphabet = "ab-@#\\\"' \t\r\n\xff";
  std::string Text;
  while (Text.size() < Size)
    Text += Alphabet[Random() % Alphabet.size()];
  return Text;
}

TEST(ResponseFile, SplitsAtWhiteSpace) {
  EXPECT_EQ(parseResponseFile(" a\tb\r\n\nc"), (Arguments{"a", "b", "c"}));
  EXPECT_EQ(parseResponseFile(" \n"), Arguments{});
}

TEST(ResponseFile, QuotesGroup) {
  EXPECT_EQ(parseResponseFile(R"(-D"a b"c 'say "x"' "" "open end)"),
            (Arguments{"-Da bc", "say \"x\"", "open end"}));
}

TEST(ResponseFile, BackslashEscapesEverywhereButAtTheEnd) {
  EXPECT_EQ(parseResponseFile(R"(a\ b 'c\'d' \\ e\)"),
            (Arguments{"a b", "c'd", "\\", "e\\"}));
}

TEST(ResponseFile, ReadsBackWhatItWrites) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 2000; ++Round) {
    Arguments Written(Random() % 5);
    for (std::string &Argument : Written)
      Argument = awkwardText(Random, 1 + Random() % 8);
    ASSERT_EQ(parseResponseFile(formatResponseFile(Written)), Written);
  }
}

TEST(ResponseFile, AnyTextGivesArgumentsThatSurviveRewriting) {
  std::mt19937 Random(2);
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Text = awkwardText(Random, Random() % 30);
    Arguments Parsed = parseResponseFile(Text);
    ASSERT_EQ(parseResponseFile(formatResponseFile(Parsed)), Parsed) << Text;
  }
}
