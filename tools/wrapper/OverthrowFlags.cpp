#include "wrapper/OverthrowFlags.h"

#include "overthrow/letters.h"
#include "wrapper/FunctionNames.h"

#include <stdexcept>

using namespace ot;

static std::string listFlags() {
  std::string List =
      "\n  --ot-modules=alloc,bounds,trace,vtable|all|none: choose the checks"
      "\n  --ot-intercept=NAME,...: let plans and sweeps fail these too"
      "\n  --ot-allocator=NAME,...: fail these as allocators"
      "\n  --ot-fuzz=afl: --ot-fuzz, with AFL++'s coverage and driver";
  for (const __ot::FeatureRow &Row : __ot::FeatureRows)
    List += std::string("\n  --ot-[no-]") + Row.Flag + ": " + Row.Help;
  return List;
}

void OverthrowFlags::parse(const std::string &Flag) {
  std::string Name = Flag.substr(0, Flag.find('='));
  std::string Value = Flag == Name ? "" : Flag.substr(Name.size() + 1);
  if (Name == "--ot-intercept" || Name == "--ot-allocator") {
    for (const std::string &Function : parseFunctionNames(Name, Value))
      ForPlugin.push_back(Name.substr(1) + "=" + Function);
    return;
  }
  if (Name == "--ot-fuzz" && Flag != Name) {
    if (!__ot::equalsIgnoringCase(Value, "afl") &&
        !__ot::equalsIgnoringCase(Value, "afl++"))
      throw std::runtime_error("--ot-fuzz: there is no engine '" + Value +
                               "'; give --ot-fuzz=afl for AFL++, or --ot-fuzz "
                               "-fsanitize=fuzzer for libFuzzer");
    WantsAfl = true;
    return parse(Name);
  }
  ForPlugin.push_back(Flag.substr(1));
  if (Name == "--ot-modules") {
    if (std::string Problem = Chosen.chooseModules(Value); !Problem.empty())
      throw std::runtime_error("--ot-modules: " + Problem);
    return;
  }
  for (const __ot::FeatureRow &Row : __ot::FeatureRows)
    for (bool On : {true, false})
      if (Flag == std::string(On ? "--ot-" : "--ot-no-") + Row.Flag)
        return Chosen.choose(Row.Id, On);
  throw std::runtime_error("unknown option '" + Flag +
                           "'; Overthrow's options are:" + listFlags());
}

bool OverthrowFlags::needsClassNames() const {
  using __ot::Feature;
  return features().hasAny(Feature::VTable, Feature::VcallTrace,
                           Feature::VTableDiag);
}

Arguments OverthrowFlags::forClang(const Arguments &SystemFolders) const {
  if (ForPlugin.empty())
    return {};
  Arguments Options = ForPlugin;
  for (const std::string &Folder : SystemFolders)
    Options.push_back("-ot-system-folder=" + Folder);
  // The plugin's warnings must not stop a -Werror build.
  Arguments Flags = {"-Wno-error=backend-plugin"};
  // Makes clang name the class at each virtual call. The pass takes the marks
  // out again, so nothing is assumed about the whole program.
  if (needsClassNames())
    append(Flags, {"-Xclang", "-fwhole-program-vtables"});
  // A bare -mllvm would also reach the assembler, which has no plugin.
  for (const std::string &Option : Options)
    append(Flags, {"-Xclang", "-mllvm", "-Xclang", Option});
  return Flags;
}
