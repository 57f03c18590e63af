#include "wrapper/Exec.h"

#include "support/Environment.h"
#include "support/Error.h"
#include "support/System.h"
#include "wrapper/ResponseFile.h"

#include <unistd.h>

using namespace ot;

/// Returns the error number.
static int tryExec(Arguments Words, const Arguments &Given) {
  append(Words, Given);
  execvp(Words.front().c_str(), nullTerminated(Words).data());
  return errno;
}

/// Nobody is left to delete a file after the exec.
static std::string writeResponseFile(const Arguments &Given) {
  std::string Path = inheritedFile(formatResponseFile(Given));
  if (Path.empty())
    failWithErrno("cannot write a response file for clang");
  return Path;
}

void ot::execCompiler(const Arguments &Compiler, const Arguments &Given) {
  int Error = tryExec(Compiler, Given);
  if (Error == E2BIG)
    Error = tryExec(Compiler, {"@" + writeResponseFile(Given)});
  errno = Error;
  failWithErrno("cannot run {}", Compiler.front());
}
