#ifndef OT_SWEEP_PROGRESS_H
#define OT_SWEEP_PROGRESS_H

#include "support/Clock.h"

#include <string>

namespace ot {

/// A line on standard error that is redrawn, if that is a terminal, and gone at
/// the end. For one thread at a time.
class Progress {
public:
  Progress();
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress() { show(""); }

  void show(const std::string &Line);
  void count(size_t Done, size_t Total, size_t Findings);

private:
  bool Visible;
  Stopwatch SinceStart, SinceDrawn;
};

} // namespace ot

#endif
