// The time, random bytes and addresses decide which of many contexts allocates.
// RUN: rm -rf %t && mkdir %t && cd %t && %cxx -O1 -pthread %s -o chance && exec < /dev/null
// RUN: for source in time chrono getrandom device stream random_device; do for engine in fork rerun; do \
// RUN:   %exits 1 %overthrow sweep --engine $engine -- ./chance $source > $source && grep -q '3 points tried: .*, 1 faulty. 1 finding' $source || exit 1; \
// RUN: done; done

// RUN: for source in time getrandom; do sed -n 's/^ *replay: //p' $source > replay.sh && grep -- --start replay.sh && PATH=%{build}/bin:$PATH %exits 1 sh replay.sh 2>&1 | grep '^leak' || exit 1; done
// RUN: %exits 2 %overthrow replay --start 1-1 -- ./chance time 2>&1 | grep 'replay line'

// A program that uses neither has no need of the option.
// RUN: %exits 1 %overthrow sweep -- ./chance nothing | not grep -- --start

// Time passes, and deadlines and the times of new files agree with it.
// RUN: sed 's/ --start [0-9]*/ --start 1500000000/; s/getrandom$/agrees/; s/--point [^ ]*//' replay.sh > old.sh
// RUN: PATH=%{build}/bin:$PATH sh old.sh | grep -x '1500000000 waited 1 1 age 0'

// The files that stay come from real random bytes, which no replay gives away.
// RUN: %exits 1 %overthrow sweep -- ./chance saves > saves && cp key kept
// RUN: sed -n 's/^ *replay: //p' saves > replay.sh && PATH=%{build}/bin:$PATH %exits 1 sh replay.sh && not cmp key kept

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <future>
#include <random>
#include <string_view>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

using Clock = std::chrono::system_clock;

static unsigned draw(std::string_view Source) {
  unsigned Value = 0;
  if (Source == "time")
    return time(nullptr);
  if (Source == "chrono")
    return Clock::now().time_since_epoch().count();
  if (Source == "getrandom" || Source == "saves")
    getrandom(&Value, sizeof Value, 0);
  if (Source == "device")
    read(open("/dev/urandom", O_RDONLY), &Value, sizeof Value);
  if (Source == "stream") {
    FILE *Device = fopen("/dev/urandom", "r");
    if (!Device)
      exit(1);
    fread(&Value, sizeof Value, 1, Device);
    fclose(Device);
  }
  if (Source == "saves")
    write(open("key", O_WRONLY | O_CREAT, 0600), &Value, sizeof Value);
  return Source == "random_device" ? std::random_device()() : Value;
}

static int agree() {
  constexpr auto Wait = std::chrono::milliseconds(20);
  time_t First = time(nullptr);
  std::mutex Mutex;
  std::unique_lock Lock(Mutex);
  std::condition_variable Never;
  auto Deadline = Clock::now() + Wait;
  Never.wait_until(Lock, Deadline);
  bool Waited = Clock::now() >= Deadline;
  std::promise<int> Unkept;
  Unkept.get_future().wait_until(Deadline = Clock::now() + Wait);
  bool WaitedToo = Clock::now() >= Deadline;
  struct stat File;
  fstat(open("new", O_WRONLY | O_CREAT | O_TRUNC, 0600), &File);
  printf("%ld waited %d %d age %ld\n", First, Waited, WaitedToo,
         (time(nullptr) - File.st_mtime) / 60);
  return 0;
}

template <unsigned Depth>
__attribute__((noinline)) static int descend(unsigned Way) {
  if constexpr (Depth != 0) {
    volatile int Status =
        Way & 1 ? descend<Depth - 1>(Way / 2) : -descend<Depth - 1>(Way / 2);
    return Status != 0;
  }
  void *volatile First = malloc(1);
  if (!First)
    return 1;
  void *Second = malloc(1);
  if (!Second)
    return 1;
  free(First);
  free(Second);
  return 0;
}

int main(int, char **Words) {
  std::string_view Source = Words[1];
  if (Source == "agrees")
    return agree();
  // As many points as the fopen is.
  if (Source != "stream")
    free(malloc(1));
  return descend<12>(draw(Source));
}
