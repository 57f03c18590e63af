// Lets triggers that were written for LFI, the library fault injector, compile
// as they are. Programs that use this header, and only those, need libxml2:
// add `$(pkg-config --cflags --libs libxml-2.0)`.
#ifndef OVERTHROW_LFI_TRIGGER_H
#define OVERTHROW_LFI_TRIGGER_H

#include "overthrow/trigger.h"

#if __has_include(<libxml/parser.h>)
#include <libxml/parser.h>
#include <libxml/tree.h>
#else
#error                                                                         \
    "LFI's triggers need libxml2: install libxml2-dev, and add -I/usr/include/libxml2"
#endif

#include <cstdarg>
#include <cstdio>
#include <iostream>
#include <map>
#include <string>
#include <vector>

// NOLINTBEGIN: the names and the manners are LFI's.
using namespace std;

class Trigger {
public:
  virtual ~Trigger() {}
  virtual void Init(xmlNodePtr) {}
  virtual bool Eval(const string *, ...) = 0;
};
// NOLINTEND

namespace overthrow {
namespace detail {

template <typename T>
void *makeLfiTrigger(const ot_element *Given, const char **) {
  // A trigger may print before any file's initializers have run.
  static std::ios_base::Init Streams;
  ::Trigger *Made = new T();
  // The document stays, as the trigger may keep its nodes.
  xmlDocPtr Document =
      xmlReadMemory(Given->text, static_cast<int>(std::strlen(Given->text)),
                    "args", "UTF-8", XML_PARSE_NONET);
  Made->Init(Document ? xmlDocGetRootElement(Document) : nullptr);
  return Made;
}

/// Arguments are passed as words, and those beyond `argc` as zero.
inline int evaluateLfiTrigger(void *State, const ot_call *Made) {
  intptr_t Words[12] = {};
  for (unsigned I = 0; I < Made->argc && I < Made->argument_count && I < 12;
       ++I)
    Words[I] = Made->arguments[I].as.integer;
  const std::string Name(Made->function);
  return static_cast<::Trigger *>(State)->Eval(
      &Name, Words[0], Words[1], Words[2], Words[3], Words[4], Words[5],
      Words[6], Words[7], Words[8], Words[9], Words[10], Words[11]);
}

} // namespace detail
} // namespace overthrow

/// `DEFINE_TRIGGER(Name) { ... };` defines the class and registers it. As in
/// LFI, it is made at its first evaluation.
#define DEFINE_TRIGGER(Name)                                                   \
  class Name;                                                                  \
  OT_REGISTER_TRIGGER(Name, ::overthrow::detail::makeLfiTrigger<Name>,         \
                      ::overthrow::detail::evaluateLfiTrigger, 1);             \
  class Name : public Trigger

#endif
