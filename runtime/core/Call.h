#ifndef OT_CORE_CALL_H
#define OT_CORE_CALL_H

#include "overthrow/calls.h"
#include "overthrow/runtime_abi.h"
#include "platform/Machine.h"

#include <type_traits>

namespace __ot {

constexpr unsigned MaxArguments = OT_MOST_ARGUMENTS;

/// What triggers see of a call.
struct Arguments {
  /// A letter of trigger.h for each word.
  const char *Types;
  const intptr_t *Words;
  /// For a call that is in no table of calls.h.
  const char *Name = nullptr;
  ot_shortage Shortage = OT_NO_ALLOCATOR;
};

template <typename... Values> struct ArgumentList : Arguments {
  explicit ArgumentList(Values... All)
      : Arguments{Letters, Storage}, Storage{(intptr_t)All...} {}
  ArgumentList(const ArgumentList &) = delete;
  ArgumentList &operator=(const ArgumentList &) = delete;
  const Arguments *get() const { return this; }

  static constexpr char Letters[] = {(std::is_pointer_v<Values> ? 'p' : 'i')...,
                                     '\0'};
  intptr_t Storage[sizeof...(Values)];
};

/// One call of an intercepted function.
struct Call {
  CallId Id;
  /// Null when it came through the backstop.
  ot_site Site;
  /// The bytes asked for, or UnknownSize.
  size_t Size;
  Frame Caller;
  /// Null where the size is the only argument that is known.
  const Arguments *Args = nullptr;
};

inline const char *nameOf(const Call &Info) {
  return Info.Args && Info.Args->Name ? Info.Args->Name : callName(Info.Id);
}

/// In a hook, and in a function of the backstop: the call that it is serving.
#define OT_HOOKED_CALL(Id, Size)                                               \
  (::__ot::Call{::__ot::CallId::Id, Site, Size, OT_CALLER})
/// The call lasts to the end of the expression.
#define OT_HOOKED_CALL_WITH(Id, Size, ...)                                     \
  (::__ot::Call{::__ot::CallId::Id, Site, Size, OT_CALLER,                     \
                ::__ot::ArgumentList(__VA_ARGS__).get()})
#define OT_LIBRARY_CALL(Id, Size)                                              \
  (::__ot::Call{::__ot::CallId::Id, nullptr, Size, OT_CALLER})

constexpr size_t UnknownSize = SIZE_MAX;

/// Which function has to release a block.
enum class Family : uint8_t { Any, Malloc, New, NewArray };

enum class Owner : uint8_t {
  /// Asked for by instrumented code.
  Program,
  /// Asked for by other code, which may keep it for good.
  Library,
  /// The loader's, or from a pause: never a leak, nor is what it points to.
  Exempt,
};

/// What is known of a block apart from where it is and how large.
struct Label {
  uint32_t Context;
  /// The count of allocations when it was made.
  uint32_t Number;
  Family Kind;
  Owner Holder;
  /// Whether deactivateOverthrower counts it if it is not freed.
  bool Counted;
  /// Whether guard bytes follow it.
  bool Guarded;
};

} // namespace __ot

#endif
