#include "judge/Findings.h"
#include "supervisor/NotifyPipe.h"
#include "sweep/Replay.h"

#include <gtest/gtest.h>

using namespace ot;

TEST(Findings, ShowTheSameStartWhicheverTrialEndsFirst) {
  for (auto Places : {std::array{1, 2}, std::array{2, 1}}) {
    Findings Gathered;
    for (int Place : Places) {
      // An unrolled loop has one call at several addresses.
      Charge Found;
      Found.Dropper = {parseSite("a.c:7:3\tfill")};
      Found.Dropper[0].Offset = Place;
      Gathered.add(Found, {}, Place);
    }
    std::vector<Finding> List = Gathered.list([](const auto &) { return ""; });
    EXPECT_EQ(List.at(0).Start.at(0).Offset, 1U);
  }
}

TEST(Symbols, DoNotWaitForAModuleThatIsAPipe) {
  NotifyPipe Silent;
  Symbols Names;
  Names.addModules({{1, {Silent.path()}}});
  Stack Frames =
      Names.resolve(std::vector{uint64_t{1} << protocol::OffsetBits});
  ASSERT_EQ(Frames.size(), 1U);
  EXPECT_EQ(Frames[0].Function, "");
}

TEST(ReplayLine, KeepsATinyTimeoutAboveZero) {
  TrialOptions Options;
  Options.Timeout = 0.0001;
  Options.Command = {"a"};
  EXPECT_EQ(trialArguments(Options), " --timeout 0.001 -- a");
}
