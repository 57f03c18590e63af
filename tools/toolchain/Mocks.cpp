#include "toolchain/Mocks.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Subprocess.h"
#include "support/System.h"
#include "support/Text.h"
#include "toolchain/Programs.h"

#include <cstdlib>
#include <filesystem>
#include <set>

using namespace ot;

static bool isInBackstop(std::string_view Symbol) {
  return isOneOf(Symbol, {
#define OT_BACKSTOP(Result, Name, Parameters) #Name,
#include "overthrow/backstop.def"
                         });
}

bool ot::isMockable(const std::string &Symbol) {
  return isInBackstop(Symbol) || isOneOf(Symbol, {
#define OT_MOCKABLE(Id, Name) #Name,
#include "overthrow/mockable.def"
                                                 });
}

/// Returns the path of the output, which lasts until the link ends. A scratch
/// file is needed because llvm-objcopy cannot write an archive to a pipe.
static std::string runObjcopy(std::vector<std::string> Command) {
  std::string Scratch =
      std::filesystem::temp_directory_path() / "overthrow-XXXXXX";
  int File = mkstemp(Scratch.data());
  if (File < 0)
    failWithErrno("cannot create {}", Scratch);
  closeDescriptor(File);
  Command.push_back(Scratch);
  Printed Copied = runHelper(Command);
  std::optional<std::string> Bytes = readFile(Scratch);
  std::remove(Scratch.c_str());
  if (!Copied.Succeeded || !Bytes)
    fail("cannot keep the runtime from calling the mocks of --wrap: {}",
         Copied.Complaint);
  std::string Path = inheritedFile(*Bytes);
  if (Path.empty())
    failWithErrno("cannot hand the linker a copy of the runtime");
  return Path;
}

std::string ot::runtimeBypassingMocks(const std::string &Archive,
                                      const std::vector<std::string> &Mocked) {
  if (Mocked.empty())
    return Archive;
  std::string Bytes = readFile(Archive).value_or("");
  std::vector<std::string> Command;
  for (const std::string &Symbol : std::set(Mocked.begin(), Mocked.end()))
    // Skip what the runtime defines itself: the backstop and the operators. A
    // search of the bytes is enough, as a false match only costs a copy.
    if (!isInBackstop(Symbol) && !startsWith(Symbol, "_Z") &&
        contains(Bytes, Symbol + '\0'))
      Command.push_back(fmt::format("--redefine-sym={0}=__real_{0}", Symbol));
  if (Command.empty())
    return Archive;
  Command.insert(Command.begin(), objcopyPath());
  Command.push_back(Archive);
  return runObjcopy(std::move(Command));
}
