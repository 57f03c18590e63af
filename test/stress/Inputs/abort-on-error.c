// The sanitizers' own exit status is 1, which would pass for a sweep's findings.
// Variables would reach the programs under test as well.

// NOLINTBEGIN(readability-identifier-naming): the sanitizers' names
const char *__asan_default_options(void) { return "abort_on_error=1"; }
const char *__ubsan_default_options(void) {
  return "abort_on_error=1:print_stacktrace=1";
}
// NOLINTEND(readability-identifier-naming)
