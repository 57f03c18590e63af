// What runs the programs of another system, for one runner: Wine.
#ifndef OT_TRIAL_EMULATOR_H
#define OT_TRIAL_EMULATOR_H

#include "records/Log.h"
#include "support/Environment.h"
#include "support/Files.h"

#include <memory>

namespace ot {

class Emulator {
public:
  Emulator() = default;
  Emulator(const Emulator &) = delete;
  Emulator &operator=(const Emulator &) = delete;
  virtual ~Emulator() = default;

  /// For the process that is about to become the reaper. The emulator's
  /// processes are not its descendants, and end when it does.
  virtual void start() const = 0;
  /// Where it keeps what is its own.
  virtual const std::vector<std::string> &folders() const = 0;
  /// Makes the modules' paths outlast it.
  virtual void resolvePaths(Log &Facts) const = 0;
  /// The status that the program would have had if it ran by itself.
  virtual int translateStatus(int Status, const Log &Facts) const = 0;
};

bool startsEmulator(const std::vector<std::string> &Command);
bool runsWindowsPrograms(const std::vector<std::string> &Command);
bool needsEmulator(const std::string &Executable);

/// Null unless the command starts one, which the variables then name.
std::unique_ptr<Emulator> makeEmulator(const std::vector<std::string> &Command,
                                       Environment &Variables);

/// As the command has it, behind any emulator.
inline const std::string &programName(const std::vector<std::string> &Command) {
  return Command[startsEmulator(Command) ? 1 : 0];
}

/// The file of the program that the command runs, itself or through one.
inline std::string programOf(const std::vector<std::string> &Command) {
  return startsEmulator(Command) ? Command[1] : findProgram(Command[0]);
}

} // namespace ot

#endif
