#include "calls/WatchTable.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace overthrow;

const WatchedCall *overthrow::findWatchedCall(StringRef Symbol) {
  static constexpr WatchedCall Rows[] = {
#define OT_WATCH(Id, Name, Effect, Symbol) {WatchId::Id, WatchEffect::Effect},
#include "overthrow/watched.def"
  };
  static const StringMap<const WatchedCall *> Index = {
#define OT_WATCH(Id, Name, Effect, Symbol) OT_WATCH_ALIAS(Id, Symbol)
#define OT_WATCH_ALIAS(Id, Symbol)                                             \
  {Symbol, &Rows[static_cast<size_t>(WatchId::Id)]},
#include "overthrow/watched.def"
  };
  return Index.lookup(Symbol);
}

bool WatchedCall::isToldBefore() const {
  return Effect == WatchEffect::ClosesDescriptor ||
         Effect == WatchEffect::ClosesStream ||
         Effect == WatchEffect::ClosesFolder || Effect == WatchEffect::Unlocks;
}

bool WatchedCall::returnsPointer() const {
  return Effect == WatchEffect::OpensStream ||
         Effect == WatchEffect::OpensFolder;
}

StringRef WatchedCall::parameters() const {
  switch (Id) {
  case WatchId::InotifyInit:
  case WatchId::Tmpfile:
    return "";
  case WatchId::Dup:
  case WatchId::EpollCreate:
  case WatchId::EpollCreate1:
  case WatchId::InotifyInit1:
  case WatchId::Fdopendir:
  case WatchId::Close:
    return "i";
  case WatchId::Eventfd:
  case WatchId::TimerfdCreate:
    return "ii";
  case WatchId::Socket:
    return "iii";
  case WatchId::Socketpair:
    return "iiip";
  case WatchId::Fdopen:
    return "ip";
  case WatchId::Openat:
    return "ipi?";
  case WatchId::Accept:
    return "ipp";
  case WatchId::Accept4:
    return "ippi";
  case WatchId::Mkstemp:
  case WatchId::Pipe:
  case WatchId::Opendir:
  case WatchId::Fclose:
  case WatchId::Pclose:
  case WatchId::Closedir:
  case WatchId::PthreadMutexLock:
  case WatchId::PthreadMutexTrylock:
  case WatchId::PthreadMutexUnlock:
  case WatchId::MtxLock:
  case WatchId::MtxTrylock:
  case WatchId::MtxUnlock:
    return "p";
  case WatchId::Creat:
  case WatchId::Mkstemps:
  case WatchId::Mkostemp:
  case WatchId::MemfdCreate:
  case WatchId::Pipe2:
    return "pi";
  case WatchId::Open:
  case WatchId::ShmOpen:
    return "pi?";
  case WatchId::Mkostemps:
    return "pii";
  case WatchId::Fmemopen:
  case WatchId::PthreadMutexClocklock:
    return "pip";
  case WatchId::Fopen:
  case WatchId::Popen:
  case WatchId::OpenMemstream:
  case WatchId::PthreadMutexTimedlock:
  case WatchId::MtxTimedlock:
    return "pp";
  }
  llvm_unreachable("not a row of watched.def");
}
