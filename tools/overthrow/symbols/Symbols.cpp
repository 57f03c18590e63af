#include "symbols/Symbols.h"

#include "overthrow/flows.h"
#include "overthrow/internal/names.h"
#include "overthrow/internal/origins.h"
#include "overthrow/runtime_abi.h"
#include "support/Files.h"
#include "support/Text.h"
#include "symbols/SystemCode.h"

#include <algorithm>
#include <cxxabi.h>

namespace ot {

namespace origin = __ot::origin;

void Symbols::addModules(const ModuleMap &More) {
  Modules.insert(More.begin(), More.end());
}

void Symbols::preserve(const std::string &Path) {
  if (auto [Copy, IsNew] = Copies.try_emplace(Path, "overthrow-program"); IsNew)
    writeAll(Copy->second.descriptor(), readFile(Path).value_or(""));
}

const std::string &Symbols::sourceOf(const std::string &Path) const {
  auto Copy = Copies.find(Path);
  return Copy == Copies.end() ? Path : Copy->second.path();
}

const ObjectFile &Symbols::fileOf(const std::string &Path) {
  return Files.try_emplace(Path, sourceOf(Path)).first->second;
}

void Symbols::readFlows(const std::string &Path) {
  if (!FlowsRead.insert(Path).second)
    return;
  std::string_view Words = fileOf(Path).section(OT_FLOW_SECTION);
  for (uint64_t Word; Words.size() >= sizeof Word;
       Words.remove_prefix(sizeof Word)) {
    Words.copy(reinterpret_cast<char *>(&Word), sizeof Word);
    Flows[Word & ~__ot::FlowMask] |= Word & __ot::FlowMask;
  }
}

uint16_t Symbols::flowsOf(const Frame &Call) const {
  auto Found =
      Flows.find(__ot::flowKey(fileName(Call.File), Call.Line, Call.Column));
  return Found == Flows.end() ? 0 : Found->second;
}

static std::string demangle(const std::string &Symbol) {
  std::unique_ptr<char, decltype(&free)> Name(
      startsWith(Symbol, "_Z")
          ? abi::__cxa_demangle(Symbol.c_str(), nullptr, nullptr, nullptr)
          : nullptr,
      free);
  return Name ? Name.get() : Symbol;
}

const Stack &Symbols::callsAt(uint64_t Address) {
  static const Stack Unknown(1);
  auto Owner = Modules.find(protocol::moduleOf(Address));
  if (Owner == Modules.end())
    return Unknown;
  if (auto Known = Cache.find(Address); Known != Cache.end())
    return Known->second;

  const std::string &Path = Owner->second.Path;
  uint64_t Offset = protocol::offsetOf(Address);
  Stack Calls;
  // Their debug information, where it is installed, takes long to load, and
  // would make reports differ between machines.
  if (!origin::is(origin::System, origin::Module, fileName(Path)))
    Calls = Lines.lookUp(sourceOf(Path), fileOf(Path).base() + Offset);
  // Without lines, the symbolizer would name the nearest symbol, right or
  // wrong.
  if (Calls.empty() || (Calls.size() == 1 && Calls[0].File.empty())) {
    Calls.assign(1, Frame());
    Calls[0].Function =
        __ot::shortFunctionName(demangle(fileOf(Path).functionAt(Offset)));
  }
  bool Instrumented = Owner->second.Instrumented ||
                      !fileOf(Path).section(OT_SITE_SECTION).empty();
  readFlows(Path);
  for (Frame &Each : Calls) {
    Each.Flows = flowsOf(Each);
    Each.Module = fileName(Path);
    Each.Offset = Offset;
    // In a test program, an installed header works for whoever calls it.
    Each.IsUsers = Instrumented && !isSystemCode(Each) &&
                   !Tests.isFrameworks(Each) &&
                   (Tests.empty() ||
                    !origin::is(origin::Installed, origin::File, Each.File));
    Each.IsTest = Each.IsUsers && Tests.contains(Each);
  }
  return Cache[Address] = std::move(Calls);
}

static void applySite(Stack &Frames, std::string_view Text) {
  if (!contains(Text, "\t") || (!Frames.empty() && Frames[0].Line))
    return;
  Frame Site = parseSite(Text);
  if (!Frames.empty()) {
    Site.Module = Frames[0].Module;
    Site.Offset = Frames[0].Offset;
    // Another name means that the site's function was inlined there.
    if (Frames[0].Function.empty() || Frames[0].Function == Site.Function)
      Frames.erase(Frames.begin());
  }
  Frames.insert(Frames.begin(), Site);
}

Stack Symbols::resolveWhole(const std::vector<uint64_t> &Addresses) {
  Stack Frames;
  for (uint64_t Address : Addresses)
    if (const Stack &Calls = callsAt(Address);
        !origin::is(origin::Overthrow, origin::Function, Calls.back().Function))
      Frames.insert(Frames.end(), Calls.begin(), Calls.end());
  return Frames;
}

Stack Symbols::resolve(const std::vector<uint64_t> &Addresses,
                       std::string_view Site) {
  Stack Frames = resolveWhole(Addresses);
  // Where the user's code has lines, code without is a library linked into it.
  if (std::any_of(Frames.begin(), Frames.end(),
                  [](const Frame &Each) { return Each.IsUsers && Each.Line; }))
    for (Frame &Each : Frames)
      Each.IsUsers &= !Each.File.empty();
  applySite(Frames, Site);
  if (!Frames.empty()) {
    Frames[0].Flows = flowsOf(Frames[0]);
    Frames[0].IsTest = Frames[0].IsUsers && Tests.contains(Frames[0]);
  }

  auto Outermost = std::find_if(Frames.rbegin(), Frames.rend(),
                                [](const Frame &Each) { return Each.IsUsers; });
  if (Outermost != Frames.rend())
    Frames.erase(Outermost.base(), Frames.end());
  return Frames;
}

} // namespace ot
