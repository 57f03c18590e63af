#include "commands/Commands.h"

#include "git/Git.h"
#include "project/BuildSystem.h"
#include "suite/SuiteSweep.h"
#include "support/Files.h"
#include "support/System.h"
#include "trial/Setup.h"

namespace ot {

int checkCommand(const CheckRequest &Request) {
  std::error_code Error;
  std::filesystem::path Source =
      std::filesystem::canonical(Request.Folder, Error);
  if (Error || !is_directory(Source))
    fail("there is no folder '{}'", Request.Folder);
  for (const std::string &Argument : Request.ForConfigure)
    if (contains(Argument, "OVERTHROW_TARGET"))
      fail("'overthrow check' builds only for this system; for another, "
           "configure with the toolchain file and give each program to "
           "'overthrow sweep'");
  const BuildSystem &System = findBuildSystem(Source, Request.System);
  ownCommand();
  dropInput();
  // A build inside the user's own must not take that one's settings.
  for (const char *Name : {"MAKEFLAGS", "MAKELEVEL", "MFLAGS"})
    setOwnVariable(Name, nullptr);
  SweepRequest Sweeping = Request;
  if (Sweeping.Reports.SourceRoot.empty() && !workTreeOf(Source))
    Sweeping.Reports.SourceRoot = Source;
  return sweepAndPublish(Sweeping, [&](SweepOptions Options) {
    BuildFolder Folder(Source, Request.BuildPath,
                       joined({System.Name}, Request.ForConfigure));
    if (!Folder.isConfigured())
      System.Configure(Folder, Request.ForConfigure);
    Folder.markConfigured();
    Folder.allowWarnings(true);
    Options.IsSurelySuite = true;
    Options.Command = System.Build(Folder, Request.ForConfigure);
    try {
      return &System == &CMake ? sweepCTest(Options) : sweep(Options);
    } catch (const NothingToSweep &Nothing) {
      fail("{}\nThe build's log is {}. If the project has no tests of its own, "
           "write a small driver and give it to overthrow sweep",
           Nothing.what(), displayPath(Folder.Root / "build.log"));
    }
  });
}

} // namespace ot
