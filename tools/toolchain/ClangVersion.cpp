#include "toolchain/ClangVersion.h"

#include <cerrno>
#include <charconv>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>
#include <vector>

/// The program may itself be a wrapper, which would ask again without end.
static std::vector<char *> environmentWithoutOverride() {
  std::string Prefix = std::string(ot::ClangVariable) + "=";
  std::vector<char *> Environment;
  for (char **Entry = environ; *Entry; ++Entry)
    if (std::string_view(*Entry).substr(0, Prefix.size()) != Prefix)
      Environment.push_back(*Entry);
  Environment.push_back(nullptr);
  return Environment;
}

/// Returns 0 or an error number.
static int spawnVersionQuery(std::string Program, int Output, pid_t &Child) {
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_adddup2(&Actions, Output, STDOUT_FILENO);
  // Standard input may hold the source that is about to be compiled.
  posix_spawn_file_actions_addopen(&Actions, STDIN_FILENO, "/dev/null",
                                   O_RDONLY, 0);
  char Flag[] = "--version";
  char *Arguments[] = {Program.data(), Flag, nullptr};
  int Error = posix_spawn(&Child, Program.c_str(), &Actions, nullptr, Arguments,
                          environmentWithoutOverride().data());
  posix_spawn_file_actions_destroy(&Actions);
  return Error;
}

/// Stops early, so that a program which prints for ever cannot hang a build.
static std::string readBanner(int Input) {
  std::string Text(4096, '\0');
  size_t Size = 0;
  while (Size < Text.size()) {
    ssize_t Count = read(Input, &Text[Size], Text.size() - Size);
    if (Count > 0)
      Size += Count;
    else if (Count == 0 || errno != EINTR)
      break;
  }
  Text.resize(Size);
  return Text;
}

std::optional<unsigned> ot::parseClangMajor(std::string_view Banner) {
  constexpr std::string_view Marker = "clang version ";
  size_t Start = Banner.find(Marker);
  if (Start == std::string_view::npos)
    return std::nullopt;
  Banner.remove_prefix(Start + Marker.size());
  unsigned Major = 0;
  if (std::from_chars(Banner.data(), Banner.data() + Banner.size(), Major).ec !=
      std::errc())
    return std::nullopt;
  return Major;
}

std::optional<unsigned> ot::queryClangMajor(const std::string &Program) {
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category(),
                            "cannot run " + Program);
  pid_t Child = 0;
  int Error = spawnVersionQuery(Program, Pipe[1], Child);
  close(Pipe[1]);
  std::string Banner = readBanner(Pipe[0]);
  close(Pipe[0]);
  if (Error != 0)
    throw std::system_error(Error, std::generic_category(),
                            "cannot run " + Program);
  while (waitpid(Child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return parseClangMajor(Banner);
}
