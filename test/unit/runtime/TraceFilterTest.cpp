#include "trace/Filter.h"

#include "overthrow/internal/glob.h"

#include <gtest/gtest.h>

#include <fnmatch.h>
#include <random>

using namespace __ot;

static std::string jumble(std::mt19937 &Draw, std::string_view Letters) {
  std::string Text;
  for (unsigned Left = Draw() % 8; Left; --Left)
    Text += Letters[Draw() % Letters.size()];
  return Text;
}

TEST(GlobTest, AgreesWithFnmatch) {
  std::mt19937 Draw(1);
  for (int Round = 0; Round < 50000; ++Round) {
    std::string Glob = jumble(Draw, "ab*?"), Text = jumble(Draw, "ab*[");
    ASSERT_EQ(matchesGlob(Glob, Text),
              fnmatch(Glob.c_str(), Text.c_str(), 0) == 0)
        << Glob << " " << Text;
  }
}

TEST(GlobTest, LeavesOtherBytesLiteral) {
  EXPECT_TRUE(matchesGlob("*::operator[]", "A::operator[]"));
  EXPECT_TRUE(matchesGlob("[ab]\\?", "[ab]\\c"));
  EXPECT_TRUE(matchesGlob("a?*", "a?c", '*'));
  EXPECT_FALSE(matchesGlob("a?*", "abc", '*'));
}

TEST(TraceFilterTest, ExclusionIsTheOppositeOfChoice) {
  std::mt19937 Draw(1);
  for (int Round = 0; Round < 20000; ++Round) {
    std::string Pattern = "a" + jumble(Draw, "a*()<>[] :"),
                Name = jumble(Draw, "aa()<>[] :");
    ASSERT_NE(passesFilter(Pattern, Name), passesFilter("!" + Pattern, Name))
        << Pattern << " " << Name;
  }
}

TEST(TraceFilterTest, TakesNamesAsPeopleWriteThem) {
  EXPECT_TRUE(passesFilter("", "f"));
  EXPECT_TRUE(passesFilter("g, Tree::size", "Tree::size() const"));
  EXPECT_TRUE(passesFilter("f(int, char)", "f(int, char)"));
  EXPECT_TRUE(passesFilter("max", "int max<int>(int, int)"));
  EXPECT_TRUE(passesFilter("name", "name[abi:cxx11](int)"));
  EXPECT_TRUE(passesFilter("f", "(anonymous namespace)::f(void (*)(int))"));
  EXPECT_TRUE(passesFilter("A::operator();g", "A::operator()(int)"));
  EXPECT_TRUE(passesFilter("-[A b:*]", "-[A b:c:]"));
  EXPECT_FALSE(passesFilter("-[A b:]", "+[A b:]"));
  EXPECT_FALSE(passesFilter("*parse*", "f(parser*)"));
  EXPECT_FALSE(passesFilter("Tree::*,!*::size", "Tree::size() const"));
}
