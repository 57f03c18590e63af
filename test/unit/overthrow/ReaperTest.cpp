#include "supervisor/Reaper.h"
#include "ScratchFolder.h"

#include <sys/wait.h>

using namespace ot;

static Launch shell(const std::string &Script, double LingerSeconds = 0) {
  Launch Command;
  Command.Arguments = {"sh", "-c", Script};
  Command.Variables = {"PATH=/usr/bin:/bin"};
  Command.LingerSeconds = LingerSeconds;
  return Command;
}

using Lingering = InScratchFolder;

TEST_F(Lingering, KillsOrphansWhenTheirTimeIsUp) {
  Reaper Parent;
  for (double Seconds : {0.0, 0.05}) {
    Parent.start(shell("sleep 1000 & exit 3", Seconds));
    Termination Ended = Parent.finish();
    EXPECT_EQ(WEXITSTATUS(Ended.Status), 3);
    EXPECT_TRUE(Ended.HadOrphans && Ended.KilledOrphans);
  }
  Parent.start(shell("true", 1000));
  EXPECT_FALSE(Parent.finish().HadOrphans);
}

static const std::string AfterParent =
    "while [ -e /proc/$$ ]; do sleep 0.01; done; ";

TEST_F(Lingering, LetsOrphansFinish) {
  Reaper Parent;
  Parent.start(shell("(" + AfterParent + "echo late >out) &", 1000));
  EXPECT_FALSE(Parent.finish().KilledOrphans);
  EXPECT_EQ(textOf("out"), "late\n");
}

TEST_F(Lingering, EndsOnRequest) {
  Reaper Parent;
  Pipe Output;
  Launch Command = shell("(" + AfterParent + "echo; sleep 1000) &", 1000);
  Command.Streams[1] = Output.Writer.get();
  Parent.start(Command);
  char Byte;
  ASSERT_TRUE(readAll(Output.Reader.get(), &Byte, 1));
  Parent.kill();
  EXPECT_TRUE(Parent.finish().KilledOrphans);
}
