#include "suite/BuildTargets.h"

#include "execution/RunnerPool.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <filesystem>
#include <nlohmann/json.hpp>

namespace ot {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// By each source's path within the project: whether only tests have it.
using SourceUses = std::map<std::string, bool>;

std::string folderWith(const std::string &Program, const char *File) {
  std::error_code Ignored;
  for (fs::path Folder = fs::path(Program).parent_path();
       Folder.has_relative_path(); Folder = Folder.parent_path())
    if (fs::exists(Folder / File, Ignored))
      return Folder;
  return "";
}

std::optional<std::string> runAndUndo(const std::vector<std::string> &Command,
                                      const std::function<void()> &Inspect) {
  TrialOptions Options;
  Options.Command = Command;
  Options.InSuite.emplace();
  RunConditions How;
  How.KeepsAllOutput = true;
  How.KeepsFiles = [&](const Observation &Run) {
    if (Inspect && !Run.Ended.Status && Run.Stopped == Stop::None)
      Inspect();
    return false;
  };
  Observation Run =
      RunnerPool(Options).run(RunnerPool::Alone, {protocol::Mode::Suite}, How);
  return Run.Ended.Status ? std::nullopt : Run.Out.whole();
}

static Json readJsonFile(const fs::path &Path) {
  return Json::parse(readFile(Path).value_or(""));
}

static void addUse(SourceUses &Uses, const std::string &Path, bool IsTest) {
  Uses.try_emplace(Path, true).first->second &= IsTest;
}

static void readCMakeTargets(const std::string &Build, SourceUses &Uses) {
  fs::path Api = fs::path(Build) / ".cmake/api/v1";
  // CMake answers a query only as it configures.
  runAndUndo({"sh", "-c",
              R"(mkdir -p "$0" && : > "$0/codemodel-v2" && cmake "$1")",
              Api / "query", Build},
             [&] {
               std::error_code Ignored;
               for (const auto &Entry :
                    fs::directory_iterator(Api / "reply", Ignored)) {
                 const fs::path &Each = Entry.path();
                 if (!startsWith(Each.filename().native(), "target-"))
                   continue;
                 Json Target =
                     Json::parse(readFile(Each).value_or(""), nullptr, false);
                 for (const Json &Source :
                      Target.is_object() ? Target["sources"] : Json())
                   addUse(Uses, Source.value("path", ""),
                          Target["type"] == "EXECUTABLE" &&
                              !Target.contains("install"));
               }
             });
}

static void readMesonTargets(const std::string &Build, SourceUses &Uses) {
  fs::path Info = fs::path(Build) / "meson-info";
  std::string Root =
      readJsonFile(Info / "meson-info.json").at("directories").at("source");
  for (const Json &Target : readJsonFile(Info / "intro-targets.json"))
    for (const Json &Group : Target.at("target_sources"))
      for (const std::string Path : Group.value("sources", Json::array()))
        addUse(Uses, fs::path(Path).lexically_relative(Root),
               Target.at("type") == "executable" &&
                   Target.at("installed") == false);
}

std::set<std::string> findTestSources(const std::set<std::string> &Programs,
                                      const SourceList &Sources) {
  SourceUses Uses;
  std::set<std::string> Done{""}, Found;
  for (const std::string &Program : Programs)
    for (auto [Sign, Read] : {std::pair("meson-info", readMesonTargets),
                              {"CMakeCache.txt", readCMakeTargets}})
      if (std::string Build = folderWith(Program, Sign);
          Done.insert(Build).second)
        try {
          Read(Build, Uses);
        } catch (const Json::exception &Error) {
          fail("cannot read the targets of '{}': {}", Build, Error.what());
        }
  // The compiler may have been told another name for the project's folder.
  for (const std::string &File : Sources.Files)
    for (size_t At = 0; At < File.size();
         At = std::min(File.find('/', At), File.size()) + 1)
      if (auto Known = Uses.find(File.substr(At)); Known != Uses.end()) {
        if (Known->second)
          Found.insert(File);
        break;
      }
  return Found;
}

} // namespace ot
