#ifndef OT_SUPERVISOR_BELL_H
#define OT_SUPERVISOR_BELL_H

#include "support/Descriptor.h"

#include <string>

namespace ot {

/// A pipe that descendants can open by name, for writing.
class Bell {
public:
  Bell();
  Bell(const Bell &) = delete;
  Bell &operator=(const Bell &) = delete;
  ~Bell();

  int descriptor() const { return Reader.get(); }
  const std::string &path() const { return Path; }

private:
  Descriptor Reader, Writer;
  std::string Path;
};

} // namespace ot

#endif
