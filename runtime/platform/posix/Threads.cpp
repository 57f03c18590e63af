#include "platform/Threads.h"

#include <pthread.h>

namespace __ot {

uintptr_t ownThreadHandle() { return (uintptr_t)pthread_self(); }

void ThreadEndHandler::arm() {
  if (pthread_key_t Made; !Key && pthread_key_create(&Made, Run) == 0)
    if (uintptr_t None = 0; !Key.compare_exchange_strong(None, Made + 1))
      pthread_key_delete(Made);
  if (Key)
    pthread_setspecific(Key - 1, this);
}

} // namespace __ot
