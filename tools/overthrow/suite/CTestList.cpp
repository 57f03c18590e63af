#include "suite/CTestList.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <set>

namespace ot {

using Json = nlohmann::json;

static Json propertyOf(const Json &Test, const char *Name) {
  for (const Json &Each : Test.value("properties", Json::array()))
    if (Each.at("name") == Name)
      return Each.at("value");
  return {};
}

/// Takes NAME=OPERATION:VALUE. `Usual` is what the test has without any.
static void modify(ListedTest &Test, const ListedTest &Usual,
                   std::string_view Text) {
  std::string Name(Text.substr(0, Text.find('=')));
  Text.remove_prefix(std::min(Text.size(), Name.size() + 1));
  std::string Operation(Text.substr(0, Text.find(':')));
  std::string Value(Text.substr(std::min(Text.size(), Operation.size() + 1)));
  if (Operation == "reset") {
    Test.Variables.erase(Name);
    if (Usual.Variables.count(Name))
      Test.Variables[Name] = Usual.Variables.at(Name);
    return;
  }
  const char *Inherited = getenv(Name.c_str());
  std::optional<std::string> &Now =
      Test.Variables.try_emplace(Name, Inherited ? Inherited : "")
          .first->second;
  std::string Old = Operation == "set" ? "" : Now.value_or("");
  const char *Between = Old.empty()                           ? ""
                        : startsWith(Operation, "path_list")  ? ":"
                        : startsWith(Operation, "cmake_list") ? ";"
                                                              : "";
  Now = contains(Operation, "prepend") ? Value + Between + Old
                                       : Old + Between + Value;
  if (Operation == "unset")
    Now.reset();
}

static ListedTest describe(const Json &Listed, const std::string &BuildFolder) {
  ListedTest Test;
  Test.Name = Listed.at("name");
  Test.Command = Listed.value("command", Test.Command);
  Json Folder = propertyOf(Listed, "WORKING_DIRECTORY");
  Test.Folder = std::filesystem::path(BuildFolder) /
                (Folder.is_null() ? "" : Folder.get<std::string>());
  for (const std::string Setting : propertyOf(Listed, "ENVIRONMENT")) {
    size_t Equals = Setting.find('=');
    Test.Variables[Setting.substr(0, Equals)] =
        Equals == std::string::npos ? std::nullopt
                                    : std::optional(Setting.substr(Equals + 1));
  }
  const ListedTest Usual = Test;
  for (const std::string Change :
       propertyOf(Listed, "ENVIRONMENT_MODIFICATION"))
    modify(Test, Usual, Change);
  Test.IsJudgedByOutput =
      !propertyOf(Listed, "PASS_REGULAR_EXPRESSION").empty() ||
      !propertyOf(Listed, "FAIL_REGULAR_EXPRESSION").empty();
  Test.IsFixture = !propertyOf(Listed, "FIXTURES_SETUP").empty() ||
                   !propertyOf(Listed, "FIXTURES_CLEANUP").empty();
  Test.WillFail = propertyOf(Listed, "WILL_FAIL") == true;
  if (Json Status = propertyOf(Listed, "SKIP_RETURN_CODE"); Status.is_number())
    Test.SkipStatus = Status.get<int>();
  if (Json Seconds = propertyOf(Listed, "TIMEOUT");
      Seconds.is_number() && Seconds > 0)
    Test.Timeout = Seconds.get<double>();
  Json Labels = propertyOf(Listed, "LABELS");
  Test.IsSweep =
      std::count(Labels.begin(), Labels.end(), "overthrow") ||
      (!Test.Command.empty() && fileName(Test.Command[0]) == "overthrow");
  return Test;
}

static std::vector<ListedTest> inOrder(const Json &Tests,
                                       const std::string &BuildFolder) {
  std::multimap<std::string, const Json *> ByName;
  for (const Json &Each : Tests)
    ByName.emplace(Each.at("name"), &Each);
  std::vector<ListedTest> Ordered;
  std::set<const Json *> Visited;
  // Fixtures are listed as dependencies too.
  std::function<void(const Json &)> Visit = [&](const Json &Test) {
    if (!Visited.insert(&Test).second)
      return;
    for (const std::string Name : propertyOf(Test, "DEPENDS"))
      for (auto [Each, End] = ByName.equal_range(Name); Each != End; ++Each)
        Visit(*Each->second);
    if (propertyOf(Test, "DISABLED") != true)
      Ordered.push_back(describe(Test, BuildFolder));
  };
  for (const Json &Each : Tests)
    Visit(Each);
  return Ordered;
}

std::vector<ListedTest> listTests(const std::string &BuildFolder,
                                  const std::vector<std::string> &Options) {
  std::string Folder = fullPath(BuildFolder);
  if (std::error_code Ignored;
      !std::filesystem::exists(Folder + "/CTestTestfile.cmake", Ignored))
    fail("'{}' has no CTestTestfile.cmake; name the build folder of a project "
         "that calls enable_testing()",
         BuildFolder);
  std::vector<std::string> Command = {"ctest", "--test-dir", Folder,
                                      "--show-only=json-v1"};
  Command.insert(Command.end(), Options.begin(), Options.end());
  Printed Listing = runHelper(Command);
  if (!Listing.Succeeded)
    fail("ctest cannot list the tests: {}", Listing.Complaint);
  try {
    // Other lines may come first.
    size_t Start =
        startsWith(Listing.Output, "{") ? 0 : Listing.Output.find("\n{");
    return inOrder(Json::parse(Listing.Output.substr(
                                   std::min(Start, Listing.Output.size())))
                       .at("tests"),
                   Folder);
  } catch (const Json::exception &Error) {
    fail("ctest's list of tests makes no sense: {}", Error.what());
  }
}

} // namespace ot
