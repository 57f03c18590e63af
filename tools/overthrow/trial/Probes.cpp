#include "trial/Probes.h"

#include "support/ProcessTree.h"

#include <thread>

namespace ot {

void probeThreads(const std::vector<ProcessId> &Processes, Stop Reason,
                  Channel &Shared) {
  // With this many, a loop that spends 2% of its time outside a callee is seen.
  constexpr unsigned Samples = 400;
  constexpr double MaxSeconds = 1;
  auto Probe = [&](bool OnlyRunning, const Stopwatch &Since) {
    protocol::Header &Common = Shared.header();
    Common.IsSampling = OnlyRunning;
    uint32_t Awaited = Common.Answers,
             Served = Common.ProbesServed + Common.Pollers;
    ++Common.Probes;
    for (ProcessId Each : Processes)
      Awaited += signalThreads(Each, protocol::ProbeSignal, OnlyRunning);
    do
      std::this_thread::sleep_for(std::chrono::microseconds(20));
    while ((Common.Answers < Awaited || Common.ProbesServed < Served) &&
           Since.seconds() < MaxSeconds);
  };
  Stopwatch Sampling;
  for (unsigned I = 0; Reason == Stop::Spinning && I != Samples &&
                       Sampling.seconds() < MaxSeconds;
       ++I)
    Probe(/*OnlyRunning=*/true, Sampling);
  // Last, since the signal may end a wait.
  Probe(/*OnlyRunning=*/false, Stopwatch());
}

} // namespace ot
