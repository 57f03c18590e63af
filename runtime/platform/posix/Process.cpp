#include "platform/Process.h"

#include <pthread.h>
#include <unistd.h>

namespace __ot {

bool leadsSession() { return getsid(0) == getpid(); }
int parentId() { return getppid(); }

void watchForks(void (*Before)(), void (*InParent)(), void (*InChild)()) {
  pthread_atfork(Before, InParent, InChild);
}

} // namespace __ot
