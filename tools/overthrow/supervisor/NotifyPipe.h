#ifndef OT_SUPERVISOR_NOTIFYPIPE_H
#define OT_SUPERVISOR_NOTIFYPIPE_H

#include "support/Descriptor.h"

#include <string>

namespace ot {

/// A pipe that descendants can open by name, for writing.
class NotifyPipe {
public:
  NotifyPipe();
  NotifyPipe(const NotifyPipe &) = delete;
  NotifyPipe &operator=(const NotifyPipe &) = delete;
  ~NotifyPipe();

  int descriptor() const { return Reader.get(); }
  int writer() const { return Writer.get(); }
  const std::string &path() const { return Path; }

private:
  Descriptor Reader, Writer;
  std::string Path;
};

} // namespace ot

#endif
