// Lets a signal or --time-limit end the tool while it reads a file, which may
// be a pipe that stays silent. For the main thread, while there is nothing to
// save.
#ifndef OT_SUPERVISOR_READINGINPUT_H
#define OT_SUPERVISOR_READINGINPUT_H

#include "support/Descriptor.h"

#include <thread>

namespace ot {

class ReadingInput {
public:
  explicit ReadingInput(const std::string &Path);
  ReadingInput(const ReadingInput &) = delete;
  ReadingInput &operator=(const ReadingInput &) = delete;
  ~ReadingInput();

  /// Counts from the start of the process.
  static void setTimeLimit(double Seconds);

  static constexpr int ExitStatus = 3;

private:
  Pipe Done;
  std::thread Watcher;
};

} // namespace ot

#endif
