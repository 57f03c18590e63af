#ifndef OT_TEST_UNIT_OVERTHROW_SCRATCHFOLDER_H
#define OT_TEST_UNIT_OVERTHROW_SCRATCHFOLDER_H

#include "support/Files.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

/// Runs each test in an empty working folder of its own.
class InScratchFolder : public testing::Test {
protected:
  void SetUp() override {
    Folder = std::filesystem::canonical(testing::TempDir()) / "ot-XXXXXX";
    ASSERT_TRUE(mkdtemp(Folder.data()));
    std::filesystem::current_path(Folder);
  }
  void TearDown() override {
    std::filesystem::current_path(Previous);
    std::filesystem::remove_all(Folder);
  }

  std::string path(const std::string &Name) const {
    return Folder + "/" + Name;
  }
  static std::string put(const std::string &Name, const std::string &Text) {
    std::ofstream(Name) << Text;
    return Name;
  }
  static std::string textOf(const std::string &Name) {
    return ot::readFile(Name).value_or("<missing>");
  }
  template <typename Action> static std::string errorOf(Action Try) {
    try {
      Try();
    } catch (const std::runtime_error &Error) {
      return Error.what();
    }
    return "";
  }

  std::string Folder;
  std::filesystem::path Previous = std::filesystem::current_path();
};

#endif
