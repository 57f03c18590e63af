// Which functions a sweep fails, and in which ways.
#ifndef OT_EXECUTION_CALLS_H
#define OT_EXECUTION_CALLS_H

#include "records/Log.h"

namespace ot {

class Symbols;

class CallChoice {
public:
  /// "alloc", "all" and functions' names, between commas. Fails on other text.
  void chooseCalls(std::string_view List);
  /// Likewise "error", "short" and "interrupt".
  void chooseManners(std::string_view List);

  void applyTo(protocol::RunConfig &Config) const;
  bool isDefault() const { return Calls == "alloc"; }
  /// As they would be typed, after a space; empty for the default.
  std::string options() const;

  /// Fails on a name that no program in the clean runs was built to intercept.
  void requireIntercepted(const std::vector<Log> &CleanLogs,
                          Symbols &Names) const;

private:
  std::string Calls = "alloc";
  std::string Manners;
};

} // namespace ot

#endif
