/* Triggers: conditions, written by you, under which a plan fails a call.
 *
 * OT_TRIGGER and OT_C_TRIGGER need no constructor to run, so linking the file
 * in is enough. A trigger is made before main and before the static
 * initializers of its own file, so it keeps its state in itself. One evaluation
 * runs at a time, and no call that a trigger makes is intercepted. */
#ifndef OVERTHROW_TRIGGER_H
#define OVERTHROW_TRIGGER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): these are named as C names them.
 */

/* An element of a plan. It lasts as long as the process. */
typedef struct ot_element {
  const char *name;
  /* Without the spaces around it. For `args`, the element's XML. */
  const char *text;
  const struct ot_element *children;
  const struct ot_element *next;
  unsigned line;
} ot_element;

typedef struct ot_value {
  /* 'i' for an integer, 'p' for a pointer, 'd' for a floating-point number, or
   * '?' for one that cannot be shown. */
  char type;
  union {
    intptr_t integer;
    void *pointer;
    double real;
  } as;
} ot_value;

typedef struct ot_frame {
  /* What is unknown is empty or 0. */
  const char *function;
  const char *file;
  const char *module;
  unsigned line;
} ot_frame;

/* Valid during one evaluation. */
typedef struct ot_call {
  const char *function;
  const ot_value *arguments;
  unsigned argument_count;
  /* The plan's `argc`, or the count if it has none. */
  unsigned argc;
  /* The bytes to allocate, read or write; 0 for other calls. */
  size_t size;
  /* Counts the calls of this function in the process, from 1. */
  uint64_t number;
  /* The kernel's id of the thread. */
  long thread;
  ot_frame site;
  /* Sets the frame at that depth, 0 being the call's own, or returns 0 past the
   * end of the stack. Inlined calls are frames too. */
  int (*frame)(const struct ot_call *call, unsigned depth, ot_frame *result);
} ot_call;

/* Returns the trigger's state. To refuse its arguments it sets `*error`. */
typedef void *ot_trigger_init(const ot_element *args, const char **error);
typedef int ot_trigger_evaluate(void *state, const ot_call *call);

typedef struct ot_trigger_class {
  const char *name;
  ot_trigger_init *init;
  ot_trigger_evaluate *evaluate;
  /* Whether it is made at its first evaluation, and not at start. */
  intptr_t lazy;
} ot_trigger_class;

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#define OT_TRIGGER_SECTION "ot_triggers"

#if defined(__has_attribute) && __has_attribute(retain)
#define OT_RETAINED used, retain
#else
#define OT_RETAINED used
#endif

#define OT_REGISTER_TRIGGER(Name, Init, Evaluate, Lazy)                        \
  __attribute__((OT_RETAINED, aligned(8),                                      \
                 section(OT_TRIGGER_SECTION))) static ot_trigger_class         \
      ot_trigger_##Name = {#Name, Init, Evaluate, Lazy}

/* Registers a pair of C functions as the class `Name`. `Init` may be NULL. */
#define OT_C_TRIGGER(Name, Init, Evaluate)                                     \
  OT_REGISTER_TRIGGER(Name, Init, Evaluate, 0)

#ifdef __cplusplus
#include <cstdlib>
#include <cstring>
#include <new>

namespace overthrow {

/// An element under a trigger's `args`, or that element itself. One that is
/// missing is false, and has no text and no children.
class Arguments {
public:
  explicit Arguments(const ot_element *Element, const char **Error)
      : Element(Element), Error(Error) {}

  explicit operator bool() const { return Element != nullptr; }
  const char *text() const { return Element ? Element->text : ""; }

  /// The first child of that name, and the next element of this one's name.
  Arguments operator[](const char *Name) const {
    return find(Element ? Element->children : nullptr, Name);
  }
  Arguments next() const {
    return find(Element ? Element->next : nullptr,
                Element ? Element->name : "");
  }

  /// Decimal, or hexadecimal after 0x. Other text refuses the plan.
  long long integer(long long Default = 0) const {
    if (!Element)
      return Default;
    char *End = nullptr;
    long long Value =
        std::strtoll(text(), &End, std::strpbrk(text(), "xX") ? 16 : 10);
    if (End == text() || *End)
      refuse("an argument that should be a whole number is not");
    return Value;
  }

  /// Stops the run before main, with this message and the plan's line.
  void refuse(const char *Message) const { *Error = Message; }

private:
  Arguments find(const ot_element *From, const char *Name) const {
    while (From && std::strcmp(From->name, Name) != 0)
      From = From->next;
    return Arguments(From, Error);
  }

  const ot_element *Element;
  const char **Error;
};

class Call : public ot_call {
public:
  bool is(const char *Function) const {
    return std::strcmp(function, Function) == 0;
  }

  /// Zero for an argument that the call does not have.
  intptr_t integer(unsigned Index) const {
    return Index < argument_count ? arguments[Index].as.integer : 0;
  }
  template <typename T = void> T *pointer(unsigned Index) const {
    return Index < argument_count
               ? static_cast<T *>(arguments[Index].as.pointer)
               : nullptr;
  }
  double real(unsigned Index) const {
    return Index < argument_count ? arguments[Index].as.real : 0;
  }

  bool isCalledFrom(const char *Function) const {
    ot_frame Each;
    for (unsigned Depth = 0; frame(this, Depth, &Each); ++Depth)
      if (std::strcmp(Each.function, Function) == 0)
        return true;
    return false;
  }
};

/// A trigger defines `bool evaluate(const Call &)`, and may hide `init`.
struct Trigger {
  using Arguments = overthrow::Arguments;
  using Call = overthrow::Call;

  void init(const Arguments &) {}
};

namespace detail {

template <typename T>
void *makeTrigger(const ot_element *Given, const char **Error) {
  T *Made = new T();
  Made->init(Arguments(Given, Error));
  return Made;
}

template <typename T> int evaluateTrigger(void *State, const ot_call *Made) {
  return static_cast<T *>(State)->evaluate(*static_cast<const Call *>(Made));
}

} // namespace detail
} // namespace overthrow

/// `OT_TRIGGER(Name) { ... };` defines the class and registers it.
#define OT_TRIGGER(Name)                                                       \
  struct Name;                                                                 \
  OT_REGISTER_TRIGGER(Name, ::overthrow::detail::makeTrigger<Name>,            \
                      ::overthrow::detail::evaluateTrigger<Name>, 0);          \
  struct Name : ::overthrow::Trigger

#endif

#endif
