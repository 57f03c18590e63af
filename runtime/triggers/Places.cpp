// The stock triggers that look at where a call is made, and at what is locked.
#include "core/State.h"
#include "platform/Handles.h"
#include "support/Print.h"
#include "support/System.h"
#include "triggers/Stock.h"
#include "triggers/TriggerCall.h"

#include <cerrno>
#include <cstdio>

namespace __ot {
namespace {

/// Whether the name is the wanted one, or ends in it after the separator.
bool endsIn(const char *Name, const char *Wanted, char Separator) {
  size_t Length = strlen(Name), Tail = strlen(Wanted);
  return Length >= Tail && strcmp(Name + Length - Tail, Wanted) == 0 &&
         (Length == Tail || Name[Length - Tail - 1] == Separator);
}

bool isSameFile(const char *Path, const char *Wanted) {
  while (strncmp(Wanted, "./", 2) == 0)
    Wanted += 2;
  return *Path && (endsIn(Path, Wanted, '/') || endsIn(Wanted, Path, '/'));
}

/// By the file's name alone, since a plan moves between machines.
bool isSameModule(const char *Path, const char *Wanted) {
  const char *Slash = strrchr(Wanted, '/');
  return endsIn(Path, Slash ? Slash + 1 : Wanted, '/');
}

/// LFI's plans attach some triggers to these, so that they can keep count.
bool locksOrUnlocks(const ot_call &Info) {
  return strncmp(Info.function, "pthread_mutex_", 14) == 0 ||
         strncmp(Info.function, "mtx_", 4) == 0;
}

struct CallStack {
  void init(const ot_element &Args) {
    allowOnly(Args, {"frame"});
    Frames = &required(Args, "frame");
    for (const ot_element *Each = Frames; Each; Each = Each->next) {
      allowOnly(*Each, {"module", "file", "line", "function"});
      if (!Each->children)
        refusePlan(*Each,
                   "<frame> needs one of module, file, line and function");
      integerOr(*Each, "line", 1, 1, INT32_MAX);
    }
  }

  static bool matches(const ot_element &Wanted, const ot_frame &At) {
    const ot_element *Module = childOf(Wanted, "module"),
                     *File = childOf(Wanted, "file"),
                     *Function = childOf(Wanted, "function");
    return (!Module || isSameModule(At.module, Module->text)) &&
           (!File || isSameFile(At.file, File->text)) &&
           (!Function || endsIn(At.function, Function->text, ':')) &&
           integerOr(Wanted, "line", At.line) == At.line;
  }

  static bool isOnStack(const ot_element &Wanted, const ot_call &Info) {
    ot_frame At;
    for (unsigned Depth = 0;
         Depth < protocol::MaxFrames && Info.frame(&Info, Depth, &At); ++Depth)
      if (matches(Wanted, At))
        return true;
    return false;
  }

  bool evaluate(const ot_call &Info) const {
    for (const ot_element *Wanted = Frames; Wanted; Wanted = Wanted->next) {
      if (!isOnStack(*Wanted, Info))
        return false;
    }
    return true;
  }

  const ot_element *Frames;
};

struct HoldsMutex {
  void init(const ot_element &Args) { allowOnly(Args, {}); }
  bool evaluate(const ot_call &Info) const {
    return ThisThread.LocksHeld && !locksOrUnlocks(Info);
  }
};

struct AfterUnlock {
  void init(const ot_element &Args) {
    allowOnly(Args, {"lines", "module"});
    Lines = integerOf(required(Args, "lines"), 0, INT32_MAX);
    Module = childOf(Args, "module");
  }

  bool evaluate(const ot_call &Info) const {
    if (!ThisThread.LastUnlock || locksOrUnlocks(Info) ||
        (Module && !isSameModule(Info.site.module, Module->text)))
      return false;
    char Text[1024];
    snprintf(Text, sizeof Text, "%s", ThisThread.LastUnlock);
    ot_frame Unlock = splitSite(Text);
    return Unlock.line && strcmp(Unlock.file, Info.site.file) == 0 &&
           Info.site.line - Unlock.line < Lines;
  }

  unsigned Lines;
  const ot_element *Module;
};

struct PrintStack {
  void init(const ot_element &Args) {
    allowOnly(Args, {"file"});
    const ot_element *Named = childOf(Args, "file");
    if (!Named)
      return;
    // It is opened anew each time, as the program may move or close
    // descriptors.
    char Folder[2048] = "";
    if (Named->text[0] != '/' && findCurrentFolder(Folder, sizeof Folder - 1))
      Folder[strlen(Folder)] = '/';
    snprintf(Path, sizeof Path, "%s%s", Folder, Named->text);
    if (closeDescriptor(openLog()) != 0)
      refusePlan(*Named, "cannot write '%s'; check that its folder exists",
                 Path);
  }

  int openLog() const {
    return Path[0] ? openForAppending(Path)
                   : duplicateDescriptor(ErrorDescriptor);
  }

  bool evaluate(const ot_call &Info) const {
    int Log = openLog();
    printLineTo(Log, "%s, call %llu:", Info.function,
                static_cast<unsigned long long>(Info.number));
    ot_frame At;
    for (unsigned Depth = 0;
         Depth < protocol::MaxFrames && Info.frame(&Info, Depth, &At); ++Depth)
      printLineTo(Log, "    #%u %s %s:%u", Depth,
                  *At.function ? At.function : "??",
                  *At.file ? At.file : At.module, At.line);
    closeDescriptor(Log);
    return true;
  }

  char Path[4096];
};

} // namespace

constexpr ot_trigger_class PlaceTriggers[] = {
    stockClass<CallStack>("CallStackTrigger"),
    stockClass<HoldsMutex>("SemTrigger"),
    stockClass<AfterUnlock>("AfterUnlockTrigger"),
    stockClass<PrintStack>("PrintStackTrigger"),
    {}};

} // namespace __ot
