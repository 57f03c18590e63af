#include "backstop/StartCalls.h"

#include "platform/linux/Imports.h"
#include "platform/linux/Lookup.h"
#include "trials/Start.h"

#include <cstring>
#include <string_view>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>

namespace __ot {
namespace {

/// Any of these functions can be called so, as all its arguments are words.
using Function = long (*)(long, long, long, long, long, long);
using Words = long (&)[6];
using Adapter = long (*)(Function Real, Words, unsigned Place);

long callWith(Function Real, Words Given) {
  return Real(Given[0], Given[1], Given[2], Given[3], Given[4], Given[5]);
}

template <typename T> T *pointerAt(Words Given, unsigned Place) {
  return reinterpret_cast<T *>(Given[Place]);
}

int (*RealClock)(clockid_t, timespec *);

timespec now() {
  timespec Real{};
  RealClock(CLOCK_REALTIME, &Real);
  return toRunsTime(Real);
}

long givesSeconds(Function, Words Given, unsigned) {
  time_t Now = now().tv_sec;
  if (auto *Result = pointerAt<time_t>(Given, 0))
    *Result = Now;
  return Now;
}

long givesTimeval(Function Real, Words Given, unsigned) {
  long Status = callWith(Real, Given);
  if (auto *Result = pointerAt<timeval>(Given, 0)) {
    timespec Now = now();
    *Result = {Now.tv_sec, Now.tv_nsec / 1000};
  }
  return Status;
}

long givesTimespec(Function Real, Words Given, unsigned Place) {
  long Status = callWith(Real, Given);
  // clock_gettime has it second and gives 0, and timespec_get gives its base.
  if (static_cast<int>(Status) == (Place ? 0 : TIME_UTC))
    *pointerAt<timespec>(Given, Place) =
        toRunsTime(*pointerAt<timespec>(Given, Place));
  return Status;
}

long givesFileTimes(Function Real, Words Given, unsigned Place) {
  long Status = callWith(Real, Given);
  if (auto *File = pointerAt<struct stat>(Given, Place);
      static_cast<int>(Status) == 0 && !S_ISFIFO(File->st_mode))
    for (timespec *Each : {&File->st_atim, &File->st_mtim, &File->st_ctim})
      *Each = toRunsFileTime(*Each);
  return Status;
}

long takesDeadline(Function Real, Words Given, unsigned Place) {
  timespec Moved;
  if (const auto *Deadline = pointerAt<timespec>(Given, Place))
    Given[Place] = reinterpret_cast<long>(&(Moved = toRealDeadline(*Deadline)));
  return callWith(Real, Given);
}

long takesTimer(Function Real, Words Given, unsigned Place) {
  itimerspec Moved;
  if (const auto *Timer = pointerAt<itimerspec>(Given, Place))
    Given[Place] = reinterpret_cast<long>(
        &(Moved = {Timer->it_interval, toRealDeadline(Timer->it_value)}));
  return callWith(Real, Given);
}

long fillsBuffer(Function, Words Given, unsigned GivesSize) {
  fillWithRandomBytes(pointerAt<void>(Given, 0), Given[1]);
  return GivesSize ? Given[1] : 0;
}

long givesRandomWord(Function, Words Given, unsigned IsBounded) {
  uint64_t Word;
  fillWithRandomBytes(&Word, sizeof Word);
  auto Bound = static_cast<uint32_t>(Given[0]);
  return !IsBounded ? static_cast<uint32_t>(Word) : Bound ? Word % Bound : 0;
}

struct Row {
  std::string_view Symbol;
  Adapter Adapt;
  unsigned Detail;
};

constexpr Row Rows[] = {
    {"getrandom", fillsBuffer, true},
    {"getentropy", fillsBuffer, false},
    {"arc4random_buf", fillsBuffer, false},
    {"arc4random", givesRandomWord, false},
    {"arc4random_uniform", givesRandomWord, true},
    // That of std::random_device, which may use an instruction.
    {"_ZNSt13random_device9_M_getvalEv", givesRandomWord, false},
    {"time", givesSeconds, 0},
    {"gettimeofday", givesTimeval, 0},
    {"clock_gettime", givesTimespec, 1},
    {"timespec_get", givesTimespec, 0},
    {"stat", givesFileTimes, 1},
    {"stat64", givesFileTimes, 1},
    {"lstat", givesFileTimes, 1},
    {"lstat64", givesFileTimes, 1},
    {"fstat", givesFileTimes, 1},
    {"fstat64", givesFileTimes, 1},
    {"fstatat", givesFileTimes, 2},
    {"fstatat64", givesFileTimes, 2},
    {"clock_nanosleep", takesDeadline, 2},
    {"cnd_timedwait", takesDeadline, 2},
    {"mtx_timedlock", takesDeadline, 1},
    {"mq_timedreceive", takesDeadline, 4},
    {"mq_timedsend", takesDeadline, 4},
    {"pthread_cond_clockwait", takesDeadline, 3},
    {"pthread_cond_timedwait", takesDeadline, 2},
    {"pthread_mutex_clocklock", takesDeadline, 2},
    {"pthread_mutex_timedlock", takesDeadline, 1},
    {"pthread_rwlock_clockrdlock", takesDeadline, 2},
    {"pthread_rwlock_clockwrlock", takesDeadline, 2},
    {"pthread_rwlock_timedrdlock", takesDeadline, 1},
    {"pthread_rwlock_timedwrlock", takesDeadline, 1},
    {"pthread_clockjoin_np", takesDeadline, 3},
    {"pthread_timedjoin_np", takesDeadline, 2},
    {"sem_clockwait", takesDeadline, 2},
    {"sem_timedwait", takesDeadline, 1},
    {"timer_settime", takesTimer, 2},
    {"timerfd_settime", takesTimer, 2},
};

Function RealFunctions[std::size(Rows)];

template <size_t Index>
long proxy(long A, long B, long C, long D, long E, long F) {
  long Given[] = {A, B, C, D, E, F};
  return Rows[Index].Adapt(RealFunctions[Index], Given, Rows[Index].Detail);
}

template <size_t... Index>
Function proxyAt(size_t Chosen, std::index_sequence<Index...>) {
  static constexpr Function All[] = {proxy<Index>...};
  return All[Chosen];
}

/// A std::future waits for the time of day with a system call of its own.
long (*RealSystemCall)(long, ...);

long cxxSystemCall(long Number, long A, long Operation, long C, long D, long E,
                   long F) {
  constexpr long ByTimeOfDay = 256;
  timespec Moved;
  if (Number == SYS_futex && (Operation & ByTimeOfDay) && D)
    D = reinterpret_cast<long>(
        &(Moved = toRealDeadline(*reinterpret_cast<timespec *>(D))));
  return RealSystemCall(Number, A, Operation, C, D, E, F);
}

bool isProgramsOwn(const Module &Each) {
  return Each.Role == ModuleRole::Executable ||
         (Each.Role == ModuleRole::Other && !strstr(Each.Path, "linux-vdso"));
}

/// Null if a mock, a sanitizer or a preloaded library has taken its place.
void *systemsOwn(const char *Symbol) {
  void *Found = lookUpSymbol(RTLD_DEFAULT, Symbol);
  const Module *Home = findModule(reinterpret_cast<uintptr_t>(Found));
  return Home && !isProgramsOwn(*Home) ? Found : nullptr;
}

bool MovesClock;

void *findProxy(const char *Symbol) {
  std::string_view Wanted = Symbol;
  for (size_t Index = 0; Index != std::size(Rows); ++Index) {
    const Row &Each = Rows[Index];
    if (Each.Symbol != Wanted)
      continue;
    bool IsRandom = Each.Adapt == fillsBuffer || Each.Adapt == givesRandomWord;
    // Once the clock is moved, deadlines have to be, whoever takes them.
    void *Real = IsRandom     ? systemsOwn(Symbol)
                 : MovesClock ? lookUpSymbol(RTLD_DEFAULT, Symbol)
                              : nullptr;
    RealFunctions[Index] = reinterpret_cast<Function>(Real);
    return Real ? reinterpret_cast<void *>(proxyAt(
                      Index, std::make_index_sequence<std::size(Rows)>()))
                : nullptr;
  }
  return nullptr;
}

void *findCxxProxy(const char *Symbol) {
  if (!MovesClock || strcmp(Symbol, "syscall") != 0)
    return findProxy(Symbol);
  RealSystemCall = reinterpret_cast<decltype(RealSystemCall)>(
      lookUpSymbol(RTLD_DEFAULT, Symbol));
  return reinterpret_cast<void *>(cxxSystemCall);
}

} // namespace

void redirectStartCalls() {
  if (isStaticProgram())
    return;
  RealClock =
      reinterpret_cast<decltype(RealClock)>(systemsOwn("clock_gettime"));
  MovesClock = RealClock && systemsOwn("time") && systemsOwn("gettimeofday");
  visitModules([](Module &Each) {
    if (isProgramsOwn(Each))
      redirectImports(Each, findProxy);
    else if (Each.Role == ModuleRole::CxxLibrary)
      redirectImports(Each, findCxxProxy);
  });
}

} // namespace __ot
