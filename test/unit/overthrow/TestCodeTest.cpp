#include "symbols/TestCode.h"
#include "overthrow/internal/test_paths.h"

#include <gtest/gtest.h>

using namespace ot;

namespace {

std::string testFiles(std::set<std::string> Files,
                      const TestCodeRules &Rules = {{}, {}, true},
                      std::set<std::string> WithTests = {}) {
  SourceList Sources{std::move(Files), WithTests, WithTests, {}};
  std::string Text;
  for (const auto &[File, Why] : TestCode(Sources, Rules).Files)
    Text += File + " ";
  return Text;
}

TEST(TestCode, KnowsTheUsualNames) {
  for (const char *Path :
       {"tests/a.c", "src/Test/a.c", "a_test.cc", "FooTests.cpp", "xmltest.cpp",
        "testapi.c", "unittests/a.c", "t/a.c"})
    EXPECT_TRUE(__ot::isTestPath(Path)) << Path;
  for (const char *Path :
       {"src/latest.c", "attestation/a.c", "src/a.c", "t.c", "statestore.c"})
    EXPECT_FALSE(__ot::isTestPath(Path)) << Path;
}

TEST(TestCode, TheFoldersAboveTheProjectDoNotCount) {
  EXPECT_EQ(testFiles({"/no/test/p/src/a.c", "/no/test/p/tests/b.c"}),
            "/no/test/p/tests/b.c ");
}

TEST(TestCode, ADriverAloneIsJudgedWhole) {
  EXPECT_EQ(testFiles({"/no/src/a.c", "/no/tests/b.c"}, {}), "");
  EXPECT_EQ(testFiles({"/no/src/a.c", "/no/b.c"}, {}, {"/no/b.c"}), "/no/b.c ");
}

TEST(TestCode, SomethingIsAlwaysUnderTest) {
  EXPECT_EQ(testFiles({"/no/a_test.c"}), "");
  EXPECT_EQ(testFiles({"/no/src/selftest.c", "/no/tests/a.c"}),
            "/no/tests/a.c ");
  EXPECT_EQ(testFiles({"/no/a.c"}, {}, {"/no/a.c"}), "");
}

TEST(TestCode, RulesOverruleTheRest) {
  EXPECT_EQ(testFiles({"/no/a.c", "/no/b_test.c", "/no/c.c"},
                      {{"a.c"}, {"b_*"}, true}),
            "/no/a.c ");
}

} // namespace
