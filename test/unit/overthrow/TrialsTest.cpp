#include "execution/TrialOptions.h"
#include "supervisor/NotifyPipe.h"
#include "symbols/Symbols.h"

#include <gtest/gtest.h>

using namespace ot;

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
