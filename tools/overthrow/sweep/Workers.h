// Runs a piece of work in one thread for each worker.
#ifndef OT_SWEEP_WORKERS_H
#define OT_SWEEP_WORKERS_H

#include "supervisor/Supervisor.h"

#include <atomic>
#include <deque>
#include <future>

namespace ot {

/// If one of them throws, it sets `Halted` so that the others end too.
inline void onAllWorkers(size_t Count, std::atomic<Stop> &Halted,
                         const std::function<void(size_t Worker)> &Work) {
  std::deque<std::future<void>> Threads;
  for (size_t Worker = 0; Worker < Count; ++Worker)
    Threads.push_back(std::async(std::launch::async, [&, Worker] {
      try {
        Work(Worker);
      } catch (...) {
        Halted = Stop::Interrupted;
        throw;
      }
    }));
  for (std::future<void> &Each : Threads)
    Each.get();
}

} // namespace ot

#endif
