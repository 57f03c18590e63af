#include "report/Suppressions.h"
#include "ScratchFolder.h"
#include "report/Baseline.h"
#include "report/Formats.h"

#include <fnmatch.h>
#include <random>

using namespace ot;
using testing::ElementsAre;
using testing::HasSubstr;

static Stack in(const std::string &Function) {
  return {{Function, "src/list.c", 10, 1, "prog", 0, true}};
}

namespace {

class Suppressing : public InScratchFolder {
protected:
  Suppressing() {
    Found.Id = "f3a91c0e";
    Found.What = Kind::Leak;
    Found.Fault.Frames = in("ns::rows");
    Found.Related = {{"", in("{lambda()#1}")}};
    Found.Injected = {{"malloc", 1, in("one")}, {"malloc", 1, in("two")}};
  }

  bool suppresses(const std::string &Lines) {
    Suppressions Rules;
    Rules.load(put("s", Lines));
    Result = {};
    Result.Findings = {Found};
    Rules.apply(Result);
    EXPECT_EQ(Result.Findings.size() + Result.Suppressed.size(), 1U);
    return Result.Findings.empty();
  }

  Finding Found;
  Report Result;
};

using Baselines = InScratchFolder;

} // namespace

TEST_F(Suppressing, MatchesFramesAndIds) {
  for (const char *Lines :
       {"leak:ns::rows", "*:^src/*.c$", "leak:list.c:10$", "leak:^prog$",
        "leak:f3a91c0e", "leak:()#1", "leak:one\nleak:two",
        "\xEF\xBB\xBF# why\r\n\r\n LEAK : rows # why\r\n"}) {
    EXPECT_TRUE(suppresses(Lines)) << Lines;
    EXPECT_TRUE(Result.Notes.empty()) << Lines;
  }
  for (const char *Lines :
       {"", "crash:rows", "leak:^rows", "leak:f3a9", "leak:ROWS", "\nleak:one"})
    EXPECT_FALSE(suppresses(Lines)) << Lines;
  EXPECT_THAT(Result.Notes, ElementsAre("unused suppression s:2: leak:one"));
  Found.Fault.Frames[0].File = "here.c";
  for (const char *Line : {"leak:/here.c$", "leak:/here.c:10$", "leak:^here.c"})
    EXPECT_TRUE(suppresses(Line)) << Line;
  EXPECT_FALSE(suppresses("leak:^/here.c"));
  Found = {};
  EXPECT_FALSE(suppresses("crash:rows"));
  EXPECT_TRUE(suppresses("crash:*"));
}

TEST_F(Suppressing, ExplainsBadLines) {
  const std::pair<std::string, const char *> Cases[] = {
      {"\nrows", "s:2: expected KIND:PATTERN; write '*:rows'"},
      {"double_free:f", "did you mean 'double-free'?"},
      {"race:f", "one of crash, leak"},
      {"leak: # why", "write 'leak:*'"},
      {"# why\rleak:f\r", "CR alone"},
      {std::string("\xFF\xFEl\0", 4), "UTF-16"},
      {std::string((1 << 20) + 1, '#'), "1 MB"}};
  for (const auto &Case : Cases)
    EXPECT_THAT(errorOf([&] { suppresses(Case.first); }),
                HasSubstr(Case.second));
}

TEST_F(Suppressing, AgreesWithFnmatchAndSurvivesNoise) {
  std::mt19937 Random(1);
  auto Text = [&](std::string_view Letters) {
    std::string Made(1 + Random() % 6, ' ');
    for (char &Letter : Made)
      Letter = Letters[Random() % Letters.size()];
    return Made;
  };
  for (int Round = 0; Round < 500; ++Round) {
    std::string Name = Text("ab"), Middle = Text("ab*");
    bool AtStart = Random() % 2, AtEnd = Random() % 2;
    std::string Line = (AtStart ? "*:^" : "*:") + Middle + (AtEnd ? "$" : "");
    std::string Glob = (AtStart ? "" : "*") + Middle + (AtEnd ? "" : "*");
    Found = {};
    Found.Fault.Frames.emplace_back().Function = Name;
    ASSERT_EQ(suppresses(Line), fnmatch(Glob.c_str(), Name.c_str(), 0) == 0)
        << Line << " on " << Name;
    EXPECT_THAT(errorOf([&] { suppresses(Text("**::^$# \r\n\xFF")); }),
                testing::AnyOf("", testing::StartsWith("s:")));
  }
}

/// Each name is a letter for the id, and then the fingerprint.
static std::vector<Finding> findings(std::initializer_list<std::string> Names) {
  std::vector<Finding> Made;
  for (const std::string &Name : Names) {
    Made.emplace_back().Id = Name.substr(0, 1);
    Made.back().Fingerprint = Name.substr(1);
  }
  return Made;
}

static std::string idsOf(const std::vector<Finding> &Findings) {
  std::string Ids;
  for (const Finding &Each : Findings)
    Ids += Each.Id;
  return Ids;
}

TEST_F(Baselines, ExcuseOneFindingEach) {
  Report Old, New;
  Old.Findings = findings({"bX", "c", "dY", "sS"});
  Old.Known = findings({"eZ"});
  Old.Suppressed = findings({"gG"});
  New.Findings = findings({"aX", "bX", "cW", "dV", "fZ", "gG"});
  New.Suppressed = findings({"sS"});
  Baseline(put("old.json", writeJson(Old))).apply(New);
  EXPECT_EQ(idsOf(New.Known), "bcf");
  EXPECT_EQ(idsOf(New.Findings), "adg");
  EXPECT_THAT(New.Notes, ElementsAre("1 of the baseline's findings is gone"));
}
