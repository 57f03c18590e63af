#include "execution/Calls.h"

#include "execution/TrialOptions.h"
#include "overthrow/fallible.h"
#include "overthrow/runtime_abi.h"
#include "support/Error.h"
#include "support/Text.h"
#include "symbols/Symbols.h"

#include <algorithm>

namespace ot {

void CallChoice::chooseCalls(std::string_view List) {
  Calls.clear();
  for (std::string_view Item : split(List, ',')) {
    std::string Name(trim(Item)), Lower = lowercase(Name);
    if (Name.empty())
      fail("it takes alloc, all or names of functions, between commas");
    bool IsOurs = Lower == "alloc" || Lower == "all" ||
                  __ot::isInterceptedByDefault(Lower.c_str());
    Calls += (Calls.empty() ? "" : ",") + (IsOurs ? Lower : Name);
  }
  if (constexpr size_t Longest =
          sizeof(protocol::RunConfig::Named) - sizeof ",,stdout,";
      Calls.size() > Longest)
    fail("the list may be {} characters long; --calls all has every function",
         Longest);
}

void CallChoice::chooseManners(std::string_view List) {
  Manners.clear();
  for (std::string_view Item : split(List, ',')) {
    std::string Name = lowercase(trim(Item));
    if (!std::count(std::begin(__ot::MannerNames), std::end(__ot::MannerNames),
                    Name))
      fail("it takes error, short and interrupt, between commas");
    Manners += (Manners.empty() ? "" : ",") + Name;
  }
}

void CallChoice::applyTo(protocol::RunConfig &Config) const {
  std::vector<std::string_view> Words = split(Calls, ',');
  Config.AllCalls = isOneOf("all", Words);
  Config.Allocations = Config.AllCalls || isOneOf("alloc", Words);
  // A call that writes nowhere else fails when the standard output does.
  bool NamesOutput = std::any_of(
      std::begin(__ot::FallibleCalls), std::end(__ot::FallibleCalls),
      [&](const __ot::FallibleCall &Each) {
        return Each.Stream == __ot::StandardOutput && isOneOf(Each.Name, Words);
      });
  if (!isDefault())
    snprintf(Config.Named, sizeof Config.Named, ",%s,%s", Calls.c_str(),
             NamesOutput ? "stdout," : "");
  for (size_t Bit = 0; Bit < __ot::MannerCount && !Manners.empty(); ++Bit)
    if (!isOneOf(__ot::MannerNames[Bit], split(Manners, ',')))
      Config.Manners &= ~(1U << Bit);
}

std::string CallChoice::options() const {
  return (isDefault() ? "" : typedOption("--calls", Calls)) +
         (Manners.empty() ? "" : " --manners " + Manners);
}

void CallChoice::requireIntercepted(const std::vector<Log> &CleanLogs,
                                    Symbols &Names) const {
  if (isDefault())
    return;
  std::vector<std::string_view> Known{"alloc", "all"};
  auto AddFrom = [&](const std::string &Path) {
    for (std::string_view Name :
         split(Names.fileOf(Path).section(OT_INTERCEPT_SECTION), '\0'))
      Known.push_back(Name);
  };
  for (const Log &Clean : CleanLogs) {
    for (const ProcessLog &Each : Clean.Processes)
      AddFrom(Each.Executable);
    for (const auto &[Key, Module] : Clean.Modules)
      AddFrom(Module.Path);
  }
  for (std::string_view Name : split(Calls, ','))
    if (!isOneOf(Name, Known) &&
        !__ot::isInterceptedByDefault(std::string(Name).c_str()))
      fail("--calls: the program was not built to intercept '{0}'; check the "
           "name, or compile "
           "it with --ot-intercept={0}",
           printable(Name));
}

} // namespace ot
