#include "wrapper/Exec.h"

#include "support/Environment.h"
#include "support/Error.h"
#include "support/ProcessTree.h"
#include "support/System.h"
#include "wrapper/ResponseFile.h"

#include <unistd.h>

using namespace ot;

/// Returns errno if the exec fails.
static int tryExec(Arguments Words, const Arguments &Args) {
  append(Words, Args);
  execvp(Words.front().c_str(), nullTerminated(Words).data());
  return errno;
}

/// The file has no name on disk, since nothing could delete it after the exec.
static std::string writeResponseFile(const Arguments &Args) {
  std::string Path = inheritedFile(formatResponseFile(Args));
  if (Path.empty())
    failWithErrno("cannot write a response file for clang");
  return Path;
}

void ot::execCompiler(const Arguments &Compiler, const Arguments &Args) {
  int Error = tryExec(Compiler, Args);
  if (Error == E2BIG)
    Error = tryExec(Compiler, {"@" + writeResponseFile(Args)});
  errno = Error;
  failWithErrno("cannot run {}", Compiler.front());
}

std::string ot::parentsExecutable() { return executableOf(getppid()); }
