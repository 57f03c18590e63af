// The folder in which `overthrow check` builds a project: a copy of its source,
// compilers that stand in for the usual ones, and a log.
#ifndef OT_PROJECT_BUILDFOLDER_H
#define OT_PROJECT_BUILDFOLDER_H

#include "support/Descriptor.h"

#include <filesystem>
#include <string>
#include <vector>

namespace ot {

using Words = std::vector<std::string>;

class BuildFolder {
public:
  /// Without `Chosen`, it lies in the user's cache. It starts afresh if
  /// `Settings` or Overthrow itself has changed. This process's variables then
  /// name its compilers.
  BuildFolder(const std::filesystem::path &Source, const std::string &Chosen,
              const Words &Settings);

  bool isConfigured() const;
  void markConfigured() const;
  /// Configuration tests the compiler by its warnings, but nothing later may
  /// stop at one.
  void allowWarnings(bool Allows) const;

  /// Runs it in the copy, with its output in the log.
  bool tryRun(const Words &Command) const;
  /// Fails with the end of the log and the advice. `Doing` is a word such as
  /// "building".
  void run(const char *Doing, const Words &Command,
           const std::string &Advice) const;

  std::filesystem::path Root, Copy;
  /// For a build system that builds outside the source.
  std::filesystem::path Objects;
  std::string Jobs;

private:
  void claim(const std::string &Stamp);
  void addCompilers() const;

  Descriptor Lock, Log;
};

} // namespace ot

#endif
