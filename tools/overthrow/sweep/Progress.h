#ifndef OT_SWEEP_PROGRESS_H
#define OT_SWEEP_PROGRESS_H

#include "support/Clock.h"

#include <string>

namespace ot {

/// One line on a terminal, redrawn as the sweep goes. In a log, only a suite
/// has it, now and then.
class Progress {
public:
  Progress();
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress() { clear(); }

  void show(const std::string &Line);
  void clear() const;
  void count(size_t Done, size_t Total, size_t Findings);
  /// From here on, the counts are those of this one of a suite's processes.
  void beginPart(size_t Index, size_t Total, const std::string &Name,
                 size_t Findings);

private:
  bool Visible;
  Stopwatch SinceStart, SinceDrawn, SinceLogged, SinceFirstPart;
  std::string Prefix;
  size_t EarlierFindings = 0;
  /// For the parts after this one.
  double LaterSeconds = 0;
};

} // namespace ot

#endif
