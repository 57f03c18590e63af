#include "supervisor/Reaper.h"
#include "ScratchFolder.h"
#include "supervisor/WriteWatch.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/un.h>
#include <sys/wait.h>

using namespace ot;
using testing::ElementsAre;
using testing::IsEmpty;

static Launch shell(const std::string &Script, double LingerSeconds = 0) {
  Launch Command;
  Command.Arguments = {"sh", "-c", Script};
  Command.Variables = {"PATH=/usr/bin:/bin"};
  Command.LingerSeconds = LingerSeconds;
  return Command;
}

namespace {

class Watching : public InScratchFolder {
protected:
  void watchShell(const std::string &Script) {
    Reaper Parent;
    WriteWatch Watch;
    Launch Command = shell(Script);
    Command.Watcher = Watch.descriptor();
    Parent.start(Command);
    EXPECT_EQ(Parent.finish().Status, 0);
    finish(Watch);
  }

  template <typename Action> void watchChild(Action Calls) {
    WriteFilter Filter;
    WriteWatch Watch;
    pid_t Child = fork();
    if (Child == 0)
      _exit(Filter.install(Watch.descriptor()) && Calls() ? 0 : 1);
    int Status = -1;
    waitpid(Child, &Status, 0);
    EXPECT_EQ(Status, 0);
    finish(Watch);
  }

  void finish(WriteWatch &Watch) {
    Seen = Watch.finish();
    if (!Seen.Known)
      GTEST_SKIP() << "this system refuses seccomp notification";
  }

  Writes Seen;
};

using Lingering = InScratchFolder;

} // namespace

TEST_F(Watching, SeesEveryWayToWrite) {
  put("input", "");
  watchShell("cat input >a; mkdir d; (cd d; echo >>../b; touch c); mv a e; "
             "ln -s input f; ln input g; echo text >f; rm -r d");
  if (IsSkipped())
    return;
  EXPECT_THAT(Seen.Paths,
              ElementsAre(path("a"), path("b"), path("d"), path("d/c"),
                          path("e"), path("f"), path("g"), path("input")));
  EXPECT_THAT(Seen.Appended, ElementsAre(path("b")));
  EXPECT_EQ(textOf("input"), "text\n");
}

TEST_F(Watching, LeavesOutReadsDevicesAndProc) {
  put("input", "");
  std::filesystem::create_symlink("/dev/null", "quiet");
  watchShell("exec >/dev/null; cat input >/dev/stdout; echo >/proc/$$/fd/1; "
             "echo >quiet");
  EXPECT_THAT(Seen.Paths, IsEmpty());
}

TEST_F(Watching, KeepsResultsAndBoundsItsSets) {
  watchChild([] {
    for (int I = 0; I < 10010; ++I)
      if (unlink(std::to_string(I).c_str()) == 0 || errno != ENOENT)
        return false;
    return unlink(reinterpret_cast<char *>(1)) != 0 && errno == EFAULT;
  });
  EXPECT_EQ(Seen.Paths.size(), IsSkipped() ? 0U : 10000U);
}

TEST_F(Watching, SeesSocketsButNotPortZero) {
  sockaddr_in Port{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}}, AnyPort = Port;
  auto *Bound = reinterpret_cast<sockaddr *>(&Port);
  socklen_t Size = sizeof Port;
  Descriptor Server(socket(AF_INET, SOCK_STREAM, 0));
  ASSERT_EQ(bind(Server.get(), Bound, Size), 0);
  ASSERT_EQ(listen(Server.get(), 1), 0);
  ASSERT_EQ(getsockname(Server.get(), Bound, &Size), 0);
  watchChild([&] {
    sockaddr_un Local{AF_UNIX, "socket"};
    close(open(".", O_TMPFILE | O_WRONLY, 0600));
    return !bind(socket(AF_UNIX, SOCK_STREAM, 0),
                 reinterpret_cast<sockaddr *>(&Local), sizeof Local) &&
           !bind(socket(AF_INET, SOCK_STREAM, 0),
                 reinterpret_cast<sockaddr *>(&AnyPort), Size) &&
           !connect(socket(AF_INET, SOCK_STREAM, 0), Bound, Size);
  });
  if (IsSkipped())
    return;
  EXPECT_THAT(Seen.Paths, ElementsAre(path("socket")));
  EXPECT_THAT(Seen.Addresses,
              ElementsAre("127.0.0.1:" + std::to_string(ntohs(Port.sin_port))));
}

TEST_F(Watching, KnowsNothingIfNothingStarted) {
  EXPECT_FALSE(WriteWatch().finish().Known);
}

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
