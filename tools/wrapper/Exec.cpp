#include "wrapper/Exec.h"
#include "wrapper/ResponseFile.h"

#include <cerrno>
#include <fstream>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>

using namespace ot;

/// Returns the error number.
static int tryExec(Arguments Words, const Arguments &Given) {
  append(Words, Given);
  std::vector<char *> Pointers;
  for (std::string &Argument : Words)
    Pointers.push_back(Argument.data());
  Pointers.push_back(nullptr);
  execvp(Pointers.front(), Pointers.data());
  return errno;
}

/// The file lives in memory, since nobody is left to delete it after the exec.
static std::string writeResponseFile(const Arguments &Given) {
  int Descriptor = memfd_create("overthrow-arguments", 0);
  std::string Path = "/proc/self/fd/" + std::to_string(Descriptor);
  if (Descriptor < 0 ||
      !(std::ofstream(Path) << formatResponseFile(Given) << std::flush))
    throw std::system_error(errno, std::generic_category(),
                            "cannot write a response file for clang");
  return Path;
}

void ot::execCompiler(const Arguments &Compiler, const Arguments &Given) {
  int Error = tryExec(Compiler, Given);
  if (Error == E2BIG)
    Error = tryExec(Compiler, {"@" + writeResponseFile(Given)});
  throw std::system_error(Error, std::generic_category(),
                          "cannot run " + Compiler.front());
}
