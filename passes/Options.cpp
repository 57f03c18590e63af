#include "Options.h"

#include "HostVersion.h"
#include "support/FunctionFilter.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

// An option is registered as the plugin loads, which could crash another LLVM.
[[maybe_unused]] static const bool HostMatches =
    (overthrow::exitUnlessHostMatches(), true);

static __ot::Choices Chosen;

static cl::list<std::string>
    InterceptedNames("ot-intercept", cl::CommaSeparated,
                     cl::value_desc("name,..."),
                     cl::desc("Further functions that Overthrow can fail"));

static cl::list<std::string>
    AllocatorNames("ot-allocator", cl::CommaSeparated,
                   cl::value_desc("name,..."),
                   cl::desc("Allocators that are not marked as such"));

static cl::list<std::string>
    SystemFolders("ot-system-folder", cl::value_desc("folder"),
                  cl::desc("Where Overthrow takes headers for the system's"),
                  cl::callback([](const std::string &Folder) {
                    overthrow::addSystemFolder(Folder);
                  }));

static cl::list<std::string>
    Modules("ot-modules", cl::value_desc("alloc,bounds,trace,vtable|all|none"),
            cl::desc("Overthrow's modules"),
            cl::callback([](const std::string &List) {
              const std::string Problem = Chosen.chooseModules(List);
              if (!Problem.empty())
                report_fatal_error(Twine("-ot-modules: ") + Problem,
                                   /*gen_crash_diag=*/false);
            }));

#define OT_FEATURE(Id, Flag, Global, Help)                                     \
  static cl::list<bool> With##Id("ot-" Flag, cl::desc("Overthrow: " Help),     \
                                 cl::callback([](const bool &On) {             \
                                   Chosen.choose(__ot::Feature::Id, On);       \
                                 }));                                          \
  static cl::list<bool> Without##Id("ot-no-" Flag,                             \
                                    cl::desc("The opposite of -ot-" Flag),     \
                                    cl::callback([](const bool &Off) {         \
                                      Chosen.choose(__ot::Feature::Id, !Off);  \
                                    }));
#include "overthrow/features.def"

const __ot::Choices &overthrow::choices() { return Chosen; }

std::vector<std::string> overthrow::interceptedNames() {
  return {InterceptedNames.begin(), InterceptedNames.end()};
}

std::vector<std::string> overthrow::allocatorNames() {
  return {AllocatorNames.begin(), AllocatorNames.end()};
}
