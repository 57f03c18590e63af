#include "stack/Contexts.h"

#include "channel/Channel.h"
#include "core/Storage.h"
#include "overthrow/hash.h"
#include "platform/Modules.h"
#include "platform/Process.h"
#include "stack/FoldedStack.h"
#include "stack/Frameworks.h"
#include "stack/OperatorNew.h"
#include "stack/TestCode.h"

#include <algorithm>
#include <utility>

namespace __ot {

Cache<32768> detail::ContextCache;

constexpr unsigned ChunkSize = 4096;
constexpr unsigned MaxContexts = 1U << detail::ContextIdBits;
constexpr unsigned MaxBuckets = 1 << 16;

static Mutex ContextsMutex;
static Context *Chunks[MaxContexts / ChunkSize];
static uint32_t LastId;
/// Starts small, since a forked copy pays for each page that it touches.
static uint32_t BucketCount = 256;
static uint32_t Buckets[MaxBuckets];
static Context Empty;

Context &contextById(uint32_t Id) {
  return Id ? Chunks[Id / ChunkSize][Id % ChunkSize] : Empty;
}

void encodeFrames(uintptr_t *Stack, unsigned Depth) {
  for (unsigned I = 0; I < Depth; ++I) {
    const Module *Owner = findModule(Stack[I] - 1);
    Stack[I] = Owner ? Owner->Key << protocol::OffsetBits |
                           protocol::offsetOf(Stack[I] - 1 - Owner->Bias)
                     : 0;
  }
}

static uint64_t stableHash(CallId Id, bool InRegion, const uintptr_t *Stack,
                           unsigned Depth) {
  uint64_t Hash = mixHash(static_cast<uint64_t>(Id), InRegion);
  const Module *Owner = nullptr;
  for (unsigned I = 0; I < Depth; ++I) {
    if (!Owner || !Owner->Span.contains(Stack[I] - 1))
      Owner = findModule(Stack[I] - 1);
    // The system's libraries differ between machines that run the same build.
    if (Owner && (Owner->Role == ModuleRole::Executable ||
                  Owner->Role == ModuleRole::Other))
      Hash = mixHash(Hash, Owner->NameHash + Stack[I] - Owner->Bias);
  }
  return Hash;
}

static bool isFromLoader(const Call &Info, const uintptr_t *Stack,
                         unsigned Depth) {
  // A static program is its own loader, and keeps ended threads' storage.
  if (!Info.Site && isStaticProgram())
    return std::any_of(Stack, Stack + std::min(4U, Depth), [](uintptr_t Pc) {
      return startsThreads(functionStart(Pc - 1));
    });
  // A sanitizer's own frames come first.
  unsigned Near = Process.Accounts == protocol::Backstop::Sanitizer ? 5 : 1;
  return !Info.Site &&
         std::any_of(Stack, Stack + std::min(Near, Depth), isLoaderAddress);
}

/// A library's initializer may keep a block for good, though the library can be
/// unloaded. The C++ library does so with its reserve for exceptions.
static bool isFromInitializer(const Call &Info, const uintptr_t *Stack,
                              unsigned Depth) {
  return !Info.Site && Info.Id == CallId::Malloc && Depth > 1 &&
         isLoaderAddress(Stack[1]);
}

/// No code of the program's could handle a failure there.
static bool isLibrarysStartup(const uintptr_t *Stack, unsigned Depth) {
  return std::any_of(Stack, Stack + Depth, isLoaderAddress) &&
         std::none_of(Stack, Stack + Depth, [](uintptr_t Pc) {
           const Module *Home = findModule(Pc - 1);
           return Home && Home->Instrumented;
         });
}

static bool isForExitHandler(const uintptr_t *Stack, unsigned Depth) {
  return std::any_of(Stack, Stack + std::min(Depth, 4U), [](uintptr_t Pc) {
    return registersExitHandler(functionStart(Pc - 1));
  });
}

/// Exception objects, and the loader's and atexit's blocks, never fail.
static protocol::Libraries whenFailed(const Call &Info, const uintptr_t *Stack,
                                      unsigned Depth) {
  using protocol::Libraries;
  const Module *Caller = Info.Site ? nullptr : findModule(Stack[0] - 1);
  if (!Caller || Caller->Role == ModuleRole::Loader ||
      Caller->Role == ModuleRole::CxxLibrary)
    return Libraries::None;
  if (Caller->Role != ModuleRole::CLibrary && !isStaticProgram())
    return Libraries::Others;
  if (Process.AlsoFail != Libraries::All)
    return Libraries::None;
  return isForExitHandler(Stack, Depth) ? Libraries::None : Libraries::All;
}

static bool isKnown(uint64_t Key) {
  const protocol::KnownContexts &Known = channel().Known;
  return std::binary_search(
      Known.Keys, Known.Keys + std::min<uint64_t>(Known.Count, Known.Capacity),
      Key);
}

static uint32_t addContext(const Call &Info, bool InRegion, bool InNew,
                           protocol::Libraries FailsWith, StackRole Whose,
                           uint64_t Hash, uintptr_t *Stack, unsigned Depth) {
  uint32_t Id = LastId + 1;
  if (Id == MaxContexts)
    return 0;
  Context *&Chunk = Chunks[Id / ChunkSize];
  if (!Chunk)
    Chunk = static_cast<Context *>(allocateForever(ChunkSize * sizeof *Chunk));
  auto *Frames = static_cast<uintptr_t *>(allocateForever(Depth * 8));
  if (!Chunk || !Frames)
    return 0;
  Context &Added = contextById(Id);
  Added.Id = Id;
  Added.Hash = Hash;
  Added.Site = copyForever(Info.Site);
  Added.Call = InNew ? CallId::New : Info.Id;
  Added.InRegion = InRegion;
  Added.FromLoader =
      isFromLoader(Info, Stack, Depth) || isFromInitializer(Info, Stack, Depth);
  // MinGW's then drops the destructor of a thread_local object.
  Added.IsVital =
      !Info.Site && isOperatorNew(Added.Call) && isForExitHandler(Stack, Depth);
  Added.FailsWith = FailsWith;
  Added.IsSpared =
      isFrameworksCall(Info.Site, Stack, Depth) ||
      (!Info.Site && Process.AlsoFail == protocol::Libraries::None &&
       isLibrarysStartup(Stack, Depth));
  if (Process.Tests != protocol::TestMode::None) {
    Added.IsSpared |= Whose.Maker != Role::UnderTest &&
                      (Whose.Maker != Role::Test ||
                       Process.Tests != protocol::TestMode::WithTests);
    if (Whose.Maker == Role::UnderTest)
      Added.SharedHash =
          mixHash(Whose.SharedHash, static_cast<uint64_t>(Added.Call)) | 1;
  }
  Added.IsNew = hasChannel() && runConfig().Explores && !isKnown(Added.key());
  Added.Depth = Depth;
  encodeFrames(Stack, Depth);
  Added.Frames = Frames;
  std::copy_n(Stack, Depth, Frames);
  LastId = Id;
  uint32_t First = Id;
  if (Id > 2 * BucketCount && BucketCount < MaxBuckets) {
    std::fill_n(Buckets, BucketCount *= 4, 0);
    First = 1;
  }
  for (uint32_t Each = First; Each <= Id; ++Each)
    contextById(Each).NextInBucket =
        std::exchange(Buckets[contextById(Each).Hash % BucketCount], Each);
  return Id;
}

/// The frames that start a thread are in every stack, and are the slowest to
/// walk. Returns whether it has just found where they begin.
static bool learnRoot(const uintptr_t *Stack, unsigned Depth) {
  auto IsLibc = [&](unsigned I) {
    const Module *Home = findModule(Stack[I] - 1);
    return Home && Home->Role == ModuleRole::CLibrary;
  };
  // Those are two of the C library's, and in the first thread the entry point.
  unsigned Count = Depth > 3 && !IsLibc(Depth - 1) ? 3 : 2;
  if (Depth <= Count || !IsLibc(Depth - Count) || !IsLibc(Depth - Count + 1) ||
      IsLibc(Depth - Count - 1) || ThisThread.RootPc == Stack[Depth - Count])
    return false;
  ThisThread.RootPc = Stack[Depth - Count];
  return true;
}

/// A recursion that allocates at every level would take time in the square of
/// its depth, so each thread may walk this far past WholeStack in all.
static __thread int64_t DeepStepsLeft = 1 << 24;

uint32_t detail::internContext(const Call &Info, unsigned Limit,
                               uint64_t RawHash) {
  uintptr_t Stack[protocol::MaxFrames];
  constexpr unsigned StartFrames = 4;
  unsigned Room = std::min<unsigned>(Limit + StartFrames, protocol::MaxFrames);
  unsigned Depth = captureStack(Info.Caller, Stack, Room);
  bool HashIsStale = Depth < Room && learnRoot(Stack, Depth);
  FoldedStack Folded(Stack, 0);
  if (Depth < Room || Limit < WholeStack) {
    for (unsigned I = 0; I < std::min(Depth, Limit); ++I)
      Folded.push(Stack[I]);
  } else {
    size_t Steps =
        Folded.pushAll(Info.Caller, DeepStepsLeft > 0 ? SIZE_MAX : WholeStack);
    // The hash covers only a part of such a stack.
    HashIsStale = Steps > WholeStack;
    DeepStepsLeft -= HashIsStale ? Steps : 0;
    HashIsStale |= Steps != WholeStack && learnRoot(Stack, Folded.depth());
  }
  Depth =
      std::find(Stack + 1, Stack + Folded.depth(), ThisThread.RootPc) - Stack;
  // The walk has looked up the module of every frame but the last.
  if (!findModule(Stack[Depth - 1] - 1))
    noticeModuleChanges();
  bool InRegion = inRegion();
  uint64_t Hash = stableHash(Info.Id, InRegion, Stack, Depth);
  if (isFromLoader(Info, Stack, Depth))
    Hash = ~Hash;
  else if (Process.AlsoFail == protocol::Libraries::All && !Info.Site)
    Hash = mixHash(Hash, Stack[0] % pageSize());

  protocol::Libraries FailsWith = whenFailed(Info, Stack, Depth);
  bool InNew = !Info.Site && !isOperatorNew(Info.Id) &&
               isInsideOperatorNew(Stack, Depth);
  // The hash leaves out the C++ library's frames, which alone tell this call
  // from the allocation of an exception.
  if (InNew && FailsWith == protocol::Libraries::None)
    Hash = mixHash(Hash, InNew);

  StackRole Whose = Process.Tests == protocol::TestMode::None
                        ? StackRole()
                        : roleOfStack(Stack, Depth);

  Lock Guard(ContextsMutex);
  uint32_t Id = Buckets[Hash % BucketCount];
  while (Id && contextById(Id).Hash != Hash)
    Id = contextById(Id).NextInBucket;
  if (!Id)
    Id =
        addContext(Info, InRegion, InNew, FailsWith, Whose, Hash, Stack, Depth);
  ContextCache.noteInsertion();
  if (!HashIsStale)
    ContextCache.slot(RawHash).store(RawHash >> ContextIdBits << ContextIdBits |
                                         Id,
                                     std::memory_order_release);
  return Id;
}

void noticeModuleChanges() {
  Process.ModulesMayChange.store(false, std::memory_order_relaxed);
  if (!refreshModules())
    return;
  forgetFrameRules();
  forgetRoles();
  detail::ContextCache.clear();
}

void expectModuleChanges() {
  Process.ModulesMayChange.store(true, std::memory_order_relaxed);
}

void visitContextMutexes(MutexVisitor Visit) { Visit(ContextsMutex); }

} // namespace __ot
