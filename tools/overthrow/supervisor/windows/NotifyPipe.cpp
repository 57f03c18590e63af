// A mailslot, which unlike a named pipe takes any number of writers at once.
#include "supervisor/NotifyPipe.h"

#include "support/Error.h"
#include "support/windows/Win32.h"

#include <random>

namespace ot {

NotifyPipe::NotifyPipe() {
  std::random_device Random;
  Path =
      fmt::format(R"(\\.\mailslot\overthrow-{:08x}{:08x})", Random(), Random());
  Reader = adopt(CreateMailslotA(Path.c_str(), /*nMaxMessageSize=*/1,
                                 MAILSLOT_WAIT_FOREVER, nullptr));
  if (!Reader)
    failWithErrno("cannot make {}", Path);
}

NotifyPipe::~NotifyPipe() = default;

} // namespace ot
