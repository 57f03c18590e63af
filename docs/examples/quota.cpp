#include <overthrow/trigger.h>

// Fails each write once the program has written more than a quota.
OT_TRIGGER(QuotaTrigger) {
  void init(const Arguments &args) {
    if (!args["bytes"])
      args.refuse("it needs <bytes>");
    left = args["bytes"].integer();
  }

  bool evaluate(const Call &call) {
    left -= call.integer(2);
    return left < 0;
  }

  long long left;
};
