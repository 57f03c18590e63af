#include "sandbox/linux/Journal.h"
#include "ScratchFolder.h"
#include "sandbox/VaryingNames.h"

#include <fcntl.h>
#include <random>

using namespace ot;
namespace fs = std::filesystem;

namespace {

class Undoing : public InScratchFolder {
protected:
  /// Names, modes, contents, times, and which names are one file.
  std::string describeFiles() const {
    std::set<std::string> Paths;
    for (const auto &Each : fs::recursive_directory_iterator(path("top")))
      Paths.insert(Each.path());
    std::map<FileId, std::string> FirstNames;
    std::string Text;
    for (const std::string &Path : Paths) {
      FileNode Node(Path);
      Text += Path + " " + std::to_string(Node.Status.st_mode) + " " +
              FirstNames.emplace(Node.id(), Path).first->second + " " +
              FileState::read(Path).Head;
      if (S_ISREG(Node.Status.st_mode))
        Text += std::to_string(modificationTime(Node.Status).tv_nsec);
      Text += "\n";
    }
    return Text;
  }

  std::string anyPath() {
    std::string Path = path("top");
    do
      Path += std::string("/") + "abc"[Random() % 3];
    while (S_ISDIR(FileNode(Path).Status.st_mode) && Random() % 3);
    return Path;
  }

  /// Tells the journal as the monitor would. Many of the calls then fail.
  void changeAtRandom(Journal &Log) {
    std::string Path = anyPath(), Other = anyPath();
    FileNode Node(Path), Target(Other);
    bool Flag = Random() % 2;
    switch (Random() % 6) {
    case 0:
      if (Node.Exists && !S_ISREG(Node.Status.st_mode))
        return;
      Node.Exists ? Log.beforeWrite(Path, Flag) : Log.beforeCreate(Path);
      std::ofstream(Path, Flag ? std::ios::app : std::ios::trunc) << Random();
      return;
    case 1:
      if (Node.Exists)
        return;
      Log.beforeCreate(Path);
      std::ignore =
          Flag ? mkdir(Path.c_str(), 0700) : symlink("nowhere", Path.c_str());
      return;
    case 2:
      if (Node.Exists)
        Log.beforeRemove(Path);
      Flag ? unlink(Path.c_str()) : rmdir(Path.c_str());
      return;
    case 3:
      if (!Node.Exists || (Target.Exists && Node.id() == Target.id()))
        return;
      Flag &= Target.Exists;
      Log.beforeRename(Path, Other, Flag);
      std::ignore = Flag ? exchangeFiles(Path, Other)
                         : rename(Path.c_str(), Other.c_str());
      return;
    case 4:
      if (!Target.Exists)
        Log.beforeCreate(Other, /*IsEmpty=*/false);
      std::ignore = link(Path.c_str(), Other.c_str());
      return;
    default:
      if (!Node.Exists || S_ISLNK(Node.Status.st_mode))
        return;
      Log.beforeAttributes(Path, /*WithTime=*/false);
      chmod(Path.c_str(), 0700 | Random() % 64);
    }
  }

  void undoRandomChanges(Stash &Kept) {
    Journal::Registry Known;
    Journal Run(Kept, Known), Copy(Kept, Known);
    for (int Round = 0; Round < 300; ++Round) {
      fs::remove_all("top");
      fs::create_directory("top");
      auto Change = [&](Journal &Log) {
        for (int Left = Random() % 30; Left; --Left)
          changeAtRandom(Log);
      };
      Change(Run);
      Run.forget();
      Known.clear();
      std::string Start = describeFiles();
      Change(Run);
      std::string AtFork = describeFiles();
      Change(Copy);
      Copy.undo();
      ASSERT_EQ(describeFiles(), AtFork) << "round " << Round;
      Change(Run);
      Run.undo();
      ASSERT_EQ(describeFiles(), Start) << "round " << Round;
      Known.clear();
    }
  }

  std::mt19937 Random{1};
};

} // namespace

TEST_F(Undoing, PutsBackAnyChangesByLinking) {
  Stash Kept;
  undoRandomChanges(Kept);
  EXPECT_TRUE(fs::is_empty(Kept.path()));
}

TEST_F(Undoing, PutsBackAnyChangesFromCopiesOnAnotherMount) {
  std::string Other = "/dev/shm/ot-XXXXXX";
  if (!mkdtemp(Other.data()))
    GTEST_SKIP() << "there is no /dev/shm";
  Stash Kept(Descriptor(open(Other.c_str(), O_RDONLY)));
  undoRandomChanges(Kept);
  EXPECT_EQ(fs::remove_all(Other), 1U);
}

TEST_F(Undoing, LeavesWhatSomeoneElseHasSaved) {
  Stash Kept;
  Journal::Registry Known;
  Journal Log(Kept, Known);
  Log.beforeWrite(path(put("source", "old")), /*OnlyAppends=*/false);
  Log.beforeRemove(path(put("removed", "old")));
  Log.beforeCreate(path("folder"));
  fs::create_directory("folder");
  for (const char *Name : {"source", "removed", "folder/theirs"})
    fs::rename(put("saving", "edited"), Name);
  Log.undo();
  for (const char *Name : {"source", "removed", "folder/theirs"})
    EXPECT_EQ(textOf(Name), "edited") << Name;
}

TEST_F(Undoing, LeavesWhatSomeoneElseDoesOnceTheRunHasClosedTheFile) {
  Stash Kept;
  Journal::Registry Known;
  Journal Log(Kept, Known);
  auto Append = [](const char *Line) {
    std::ofstream("log", std::ios::app) << Line;
  };
  Log.beforeWrite(path(put("opened", "old")), /*OnlyAppends=*/false);
  Log.beforeWrite(path(put("log", "old ")), /*OnlyAppends=*/true);
  Append("trial ");
  Log.beforeCreate(path("made"));
  put("made", "trial");
  while (Log.wantsLook())
    Log.look([](const struct stat &) { return false; });
  put("opened", "edited");
  Append("theirs");
  fs::rename(put("saving", "edited"), "made");
  Log.undo();
  EXPECT_EQ(textOf("opened"), "edited");
  EXPECT_EQ(textOf("log"), "old theirs");
  EXPECT_EQ(textOf("made"), "edited");
}

TEST(VaryingNames, KeepOnlyWholeWordsThatAgree) {
  auto RunWith = [](const std::vector<std::string> &Paths) {
    Effects Run;
    for (const std::string &Path : Paths)
      Run.Files[Path].First.Step = Run.Files.size();
    return Run;
  };
  std::set<std::string> Globs =
      varyingNames(RunWith({"/w/fixed", "/w/jar.a1B2c3", "/t/test-1234.d",
                            "/t/test-1234.d/x"}),
                   RunWith({"/w/fixed", "/w/jar.a9Z8c3", "/t/test-1236.d",
                            "/t/test-1236.d/x"}));
  EXPECT_THAT(Globs, testing::ElementsAre("/t/test-*.d", "/w/jar.*"));
  EXPECT_TRUE(matchingGlob(Globs, "/t/test-9.d/inner/file"));
  EXPECT_FALSE(matchingGlob(Globs, "/t/test-9/file.d"));
  EXPECT_FALSE(matchingGlob(Globs, "/w/fixed"));
}
