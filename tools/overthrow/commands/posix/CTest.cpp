#include "commands/Commands.h"

#include "suite/BuildTargets.h"
#include "suite/Runners.h"
#include "suite/SuiteSweep.h"
#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/System.h"
#include "support/Text.h"

#include <filesystem>
#include <nlohmann/json.hpp>

namespace ot {

using Json = nlohmann::json;

static bool runsOverthrow(const Json &Test) {
  for (const Json &Each : Test.value("properties", Json::array()))
    if (const Json &Value = Each.at("value");
        Each.at("name") == "LABELS" &&
        std::count(Value.begin(), Value.end(), "overthrow"))
      return true;
  return Test.contains("command") &&
         fileName(Test["command"].at(0).get<std::string>()) == "overthrow";
}

/// Adds the option that leaves out the tests which run overthrow themselves,
/// and returns their names.
static std::vector<std::string> leaveOutSweeps(SweepOptions &Options) {
  std::vector<std::string> &Command = Options.Command;
  std::vector<std::string> Listing = Command, Sweeps;
  Listing.emplace_back("--show-only=json-v1");
  // Even a list empties the log of the last run.
  std::optional<std::string> Text =
      Options.NoSandbox ? runHelper(Listing).Output : runAndUndo(Listing);
  if (!Text)
    fail("ctest cannot list the tests: {}", runHelper(Listing).Complaint);
  try {
    // Other lines may come first.
    size_t Start = startsWith(*Text, "{") ? 0 : Text->find("\n{");
    Json Tests =
        Json::parse(Text->substr(std::min(Start, Text->size()))).at("tests");
    for (const Json &Each : Tests)
      if (runsOverthrow(Each))
        Sweeps.push_back(Each.at("name"));
    if (Tests.empty())
      fail("'{}' has no {}test", Command[2], Command.size() > 3 ? "such " : "");
    if (Tests.size() == Sweeps.size())
      fail("no test has anything to sweep, as each runs overthrow itself");
  } catch (const Json::exception &Error) {
    fail("ctest's list of tests makes no sense: {}", Error.what());
  }
  if (Sweeps.empty())
    return {};
  // CTest takes only the last of these.
  auto Users = std::find(Command.rbegin(), Command.rend(), "-E");
  std::string Pattern =
      regexFor(Sweeps) + (Users == Command.rend() ? "" : "|" + Users[-1]);
  Command.insert(Command.end(), {"-E", Pattern});
  return Sweeps;
}

Report sweepCTest(SweepOptions Options) {
  // Tests that run side by side could not be told apart.
  setOwnVariable("CTEST_PARALLEL_LEVEL", nullptr);
  Options.IsSurelySuite = true;
  std::vector<std::string> Sweeps = leaveOutSweeps(Options);
  Report Result = sweep(Options);
  if (!Sweeps.empty())
    Result.Notes.push_back("left out, as they run overthrow themselves: " +
                           listed(Sweeps));
  return Result;
}

int ctestCommand(const CTestRequest &Request) {
  if (std::error_code Ignored; !std::filesystem::exists(
          Request.Folder + "/CTestTestfile.cmake", Ignored))
    fail("'{}' has no CTestTestfile.cmake; name the build folder of a project "
         "that calls enable_testing()",
         Request.Folder);
  dropInput();
  return sweepAndPublish(Request, [&](SweepOptions Options) {
    Options.Command = {"ctest", "--test-dir", Request.Folder};
    Options.Command.insert(Options.Command.end(), Request.ForCTest.begin(),
                           Request.ForCTest.end());
    return sweepCTest(Options);
  });
}

} // namespace ot
