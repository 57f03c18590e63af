// What stands between the C++ library and a function of the C library's.
#ifndef OT_BACKSTOP_CXXPROXY_H
#define OT_BACKSTOP_CXXPROXY_H

#include "hooks/Intercept.h"

#include <optional>
#include <utility>

namespace __ot {

/// Whether the C++ library makes the call for instrumented code. Each system
/// defines it.
bool isForInstrumentedCode(Frame Caller);

constexpr std::optional<WatchId> watchOf(FallibleId Id) {
  switch (Id) {
  case FallibleId::Fopen:
    return WatchId::Fopen;
  case FallibleId::Fclose:
    return WatchId::Fclose;
  case FallibleId::PthreadCreate:
    return WatchId::PthreadCreate;
  default:
    return std::nullopt;
  }
}

/// Takes the place of one function in the library's table of imports.
template <FallibleId Id, typename Result, typename... Parameters> struct Proxy {
  static inline Result (*Next)(Parameters...);

  static Result call(Parameters... Values) {
    Frame Caller = OT_CALLER;
    if (!isForInstrumentedCode(Caller))
      return Next(Values...);
    static constexpr char Types[] = {
        'i', (std::is_pointer_v<Parameters> ? 'p' : 'i')..., '\0'};
    intptr_t Words[] = {(intptr_t)Values...}, Returned = 0;
    if (intercept(FallibleCalls[static_cast<unsigned>(Id)], Types, Words,
                  Returned, nullptr, Caller))
      return (Result)Returned;
    constexpr std::optional<WatchId> Watched = watchOf(Id);
    auto Watch = [&](bool IsAfter) {
      const intptr_t Ends[] = {Words[0], Words[sizeof...(Parameters) - 1]};
      if (Watched && releases(effectOf(watchedCall(*Watched))) != IsAfter)
        watch({watchedCall(*Watched), nullptr, 0, Caller}, Ends, Returned);
    };
    Watch(/*IsAfter=*/false);
    Returned =
        (intptr_t)forward(Words, std::index_sequence_for<Parameters...>());
    Watch(/*IsAfter=*/true);
    return (Result)Returned;
  }

  /// The size among the words may have been lowered.
  template <size_t... Place>
  static Result forward(const intptr_t *Words, std::index_sequence<Place...>) {
    return Next((Parameters)Words[Place]...);
  }
};

} // namespace __ot

#endif
