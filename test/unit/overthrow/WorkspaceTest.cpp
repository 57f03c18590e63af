#include "sandbox/Workspace.h"
#include "ScratchFolder.h"

using namespace ot;
using testing::HasSubstr;
namespace fs = std::filesystem;

namespace {

class Restoring : public InScratchFolder {
protected:
  Writes wrote(std::initializer_list<const char *> Names) const {
    Writes Run;
    Run.Known = true;
    for (const char *Name : Names)
      Run.Paths.insert(path(Name));
    return Run;
  }
  Workspace bothWrote(std::initializer_list<const char *> Names) const {
    return {wrote(Names), wrote(Names)};
  }
};

} // namespace

TEST_F(Restoring, SharesOnlyWhatBothRunsUsed) {
  Writes First = wrote({"a"}), Second = wrote({"b"});
  First.Paths.insert(Folder);
  Second.Paths.insert(Folder);
  EXPECT_EQ(Workspace(First, Second).sharedResource(), "");
  First.Addresses = Second.Addresses = {"@name"};
  EXPECT_EQ(Workspace(First, Second).sharedResource(), "@name");
  EXPECT_EQ(bothWrote({"a"}).sharedResource(), path("a"));
}

TEST_F(Restoring, PutsBackFilesFoldersAndLinks) {
  fs::create_directory("d");
  put("d/f", "inner");
  fs::permissions(put("file", "old"), fs::perms(0640));
  fs::create_hard_link("file", "alias");
  fs::create_symlink("file", "link");
  Workspace Files = bothWrote({"d", "d/f", "file", "link", "lock"});
  for (int Trial = 0; Trial < 2; ++Trial) {
    fs::remove_all("d");
    fs::remove("link");
    fs::permissions(put("file", "new"), fs::perms(0400));
    fs::create_directories("lock/deep");
    put("other", "kept");
    Files.restore();
    EXPECT_EQ(textOf("d/f"), "inner");
    EXPECT_EQ(textOf("alias"), "old");
    EXPECT_EQ(fs::status("file").permissions(), fs::perms(0640));
    EXPECT_EQ(fs::read_symlink("link"), "file");
    EXPECT_FALSE(fs::exists("lock"));
    EXPECT_EQ(textOf("other"), "kept");
  }
}

TEST_F(Restoring, LeavesLogsAndLargeFiles) {
  Writes Run = wrote({"log", "large"});
  Run.Appended = {path(put("log", "1"))};
  fs::resize_file(put("large", ""), 65 << 20);
  Workspace Files(Run, Run);
  put("log", "12");
  put("large", "small");
  Files.restore();
  EXPECT_EQ(textOf("log"), "12");
  EXPECT_EQ(textOf("large"), "small");
}

TEST_F(Restoring, UndoesARenameInsteadOfRemoving) {
  fs::create_directory("data");
  put("data/precious", "text");
  Workspace Files = bothWrote({"backup", "data"});
  fs::rename("data", "backup");
  fs::create_directory("data");
  Files.restore();
  EXPECT_EQ(textOf("data/precious"), "text");
  EXPECT_FALSE(fs::exists("backup"));
}

TEST_F(Restoring, FollowsNoLink) {
  fs::create_directory("elsewhere");
  put("elsewhere/f", "theirs");
  put("soft", "ours");
  put("hard", "ours");
  Workspace Files = bothWrote({"soft", "hard", "lock", "lock/f"});
  fs::remove("soft");
  fs::remove("hard");
  fs::create_symlink("elsewhere/f", "soft");
  fs::create_hard_link("elsewhere/f", "hard");
  fs::create_symlink("elsewhere", "lock");
  Files.restore();
  EXPECT_EQ(textOf("elsewhere/f"), "theirs");
  EXPECT_EQ(textOf("soft") + textOf("hard"), "oursours");
  EXPECT_FALSE(fs::exists("lock"));
}

TEST_F(Restoring, SaysWhatItCannotRestore) {
  fs::create_directory("d");
  put("d/f", "old");
  Workspace Files = bothWrote({"d/f"});
  fs::rename("d", "moved");
  fs::create_symlink("moved", "d");
  put("moved/f", "new");
  EXPECT_THAT(errorOf([&] { Files.restore(); }),
              HasSubstr("d/f': a trial removed or replaced its folder"));
  EXPECT_EQ(textOf("moved/f"), "new");
}

TEST_F(Restoring, KeepsToTheWorkingAndTemporaryFolders) {
  EXPECT_EXIT(
      {
        fs::create_directory("work");
        fs::current_path("work");
        setenv("TMPDIR", path("work").c_str(), 1);
        Workspace Files = bothWrote({"workshop"});
        put(path("workshop"), "outside");
        Files.restore();
        _exit(0);
      },
      testing::ExitedWithCode(0), "");
  EXPECT_EQ(textOf("workshop"), "outside");
}
