// Turns C++ callables into the callbacks of an ot_guarantee. It is C++11, and
// part of <overthrow/guarantee.h>, which is the header to include.
#ifndef OVERTHROW_GUARANTEE_ADAPTER_H
#define OVERTHROW_GUARANTEE_ADAPTER_H

#include "check.h"

#include <exception>
#include <iterator>
#include <sstream>
#include <string>
#include <type_traits>
#include <utility>

namespace overthrow {

/// True if the guarantee holds. Printing it says what happened.
class GuaranteeResult {
public:
  explicit GuaranteeResult(const ot_guarantee_result &Result)
      : Passed(Result.passed != 0), Failures(Result.failures),
        Text(Result.text) {}

  explicit operator bool() const { return Passed; }
  /// How many allocations were failed.
  unsigned failures() const { return Failures; }
  const std::string &text() const { return Text; }

  friend std::ostream &operator<<(std::ostream &Out,
                                  const GuaranteeResult &Result) {
    return Out << Result.Text;
  }

private:
  bool Passed;
  unsigned Failures;
  std::string Text;
};

namespace detail {

struct Equal {
  template <typename T> bool operator()(T &First, T &Second) const {
    return First == Second;
  }
};

/// Of the overloads that fit, the one with the highest rank is chosen.
template <unsigned N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

/// Each returns whether it could show the value.
struct Printer {
  template <typename T> static bool show(std::ostream &Out, const T &Value) {
    return show(Out, Value, Rank<2>());
  }

  template <typename T>
  static auto show(std::ostream &Out, const T &Value, Rank<2>)
      -> decltype(void(Out << Value), true) {
    Out << Value;
    return true;
  }

  template <typename T>
  static auto show(std::ostream &Out, const T &Range, Rank<1>)
      -> decltype(void(std::begin(Range)), true) {
    const char *Separator = "";
    Out << '{';
    for (const auto &Element : Range) {
      show(Out << Separator, Element);
      Separator = ", ";
    }
    Out << '}';
    return true;
  }

  template <typename Key, typename T>
  static bool show(std::ostream &Out, const std::pair<Key, T> &Entry, Rank<1>) {
    show(Out, Entry.first);
    return show(Out << ": ", Entry.second);
  }

  template <typename T>
  static bool show(std::ostream &Out, const T &, Rank<0>) {
    Out << '?';
    return false;
  }
};

template <typename Result, typename Object, typename Callable>
auto takesValue(Rank<2>)
    -> decltype(void(static_cast<Result (Callable::*)(Object) const>(
                    &Callable::operator())),
                std::true_type());
template <typename Result, typename Object, typename Callable>
std::is_same<Callable, Result (*)(Object)> takesValue(Rank<0>);

template <typename T>
auto isHandle(Rank<1>)
    -> decltype(void(*std::declval<T &>()), std::true_type());
template <typename T> std::false_type isHandle(Rank<0>);

/// `Test` is the invariant or the equality.
template <typename Maker, typename Operation, typename Test> class Subject {
public:
  Subject(Maker &Make, Operation &Operate, Test &Check)
      : Make(Make), Operate(Operate), Check(Check) {}

  GuaranteeResult checkBasic() {
    return check({make, operate, destroy, holds, nullptr, describe, this});
  }

  GuaranteeResult checkStrong() {
    return check({make, operate, destroy, nullptr, equals, describe, this});
  }

private:
  using Object = typename std::decay<decltype(std::declval<Maker &>()())>::type;

  static Subject &of(void *Data) { return *static_cast<Subject *>(Data); }
  static Object &at(void *Address) { return *static_cast<Object *>(Address); }

  GuaranteeResult check(const ot_guarantee &Callbacks) {
    const ot_guarantee_result Result = ot_check_guarantee(&Callbacks);
    if (Escaped)
      std::rethrow_exception(Escaped);
    return GuaranteeResult(Result);
  }

  /// No exception may pass through the runtime. One from outside the operation,
  /// such as a test framework's, is thrown again after the check.
  template <typename Body> bool attempt(Body Run, bool IsOperation = false) {
#ifdef __cpp_exceptions
    try {
      return Run();
    } catch (...) {
      if (!IsOperation && !Escaped)
        Escaped = std::current_exception();
      return false;
    }
#else
    return (void)IsOperation, Run();
#endif
  }

  bool succeeds(Object &Target, std::true_type /*GivesBool*/) {
    return Operate(Target);
  }
  bool succeeds(Object &Target, std::false_type) {
    Operate(Target);
    return true;
  }

  static void *make(void *Data) {
    Object *Made = nullptr;
    of(Data).attempt(
        [&] { return (Made = new Object(of(Data).Make())) != nullptr; });
    return Made;
  }

  static int operate(void *Target, void *Data) {
    using Result = decltype(of(Data).Operate(at(Target)));
    using GivesBool = std::is_same<Result, bool>;
    static_assert(GivesBool::value || std::is_void<Result>::value,
                  "the operation has to return nothing, or a bool that is true "
                  "for success");
    static_assert(
        decltype(isHandle<Object>(Rank<1>()))::value ||
            !decltype(takesValue<Result, Object, Operation>(Rank<2>()))::value,
        "the operation has to take the object by reference, or it changes only "
        "a copy");
    return !of(Data).attempt(
        [&] { return of(Data).succeeds(at(Target), GivesBool()); },
        /*IsOperation=*/true);
  }

  static void destroy(void *Target, void *) {
    delete static_cast<Object *>(Target);
  }

  static int holds(void *Target, void *Data) {
    return of(Data).attempt(
        [&] { return static_cast<bool>(of(Data).Check(at(Target))); });
  }

  static int equals(void *First, void *Second, void *Data) {
    return of(Data).attempt([&] {
      return static_cast<bool>(of(Data).Check(at(First), at(Second)));
    });
  }

  static void describe(void *Target, char *Text, size_t Room, void *Data) {
    of(Data).attempt([&] {
      std::ostringstream Out;
      if (Printer::show(Out, at(Target)))
        Text[Out.str().copy(Text, Room - 1)] = '\0';
      return true;
    });
  }

  Maker &Make;
  Operation &Operate;
  Test &Check;
  std::exception_ptr Escaped;
};

} // namespace detail
} // namespace overthrow

#endif
