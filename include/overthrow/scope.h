/* Marks where one test of a suite starts and ends, so that a trial can end with
 * its test. In a program that does so, a sweep tries only the points in tests.
 *
 * One test runs at a time, in any number of threads. The macros and the class
 * do nothing in a program that is built without Overthrow. */
#ifndef OVERTHROW_SCOPE_H
#define OVERTHROW_SCOPE_H

#ifndef OT_SCOPE_API
#define OT_SCOPE_API __attribute__((weak, visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The name is copied; its first 255 bytes count. */
OT_SCOPE_API void ot_begin_test(const char *Name);

/* Call it once the test has released all that it should. If a call was failed
 * during the test, this checks for leaks and does not return. */
OT_SCOPE_API void ot_end_test(int Failed);

/* The same, for a test whose function is about to return. The check waits for
 * that, or for the next test. */
OT_SCOPE_API void ot_leave_test(int Failed);

/* Keeps a C++ test framework's own allocations from failing: those that
 * functions of this top-level namespace make. Call it before the first test. */
OT_SCOPE_API void ot_spare_namespace(const char *Name);

#ifdef __cplusplus
}
#endif

#define OT_BEGIN_TEST(Name) (ot_begin_test ? ot_begin_test(Name) : (void)0)
#define OT_END_TEST(Failed) (ot_end_test ? ot_end_test(Failed) : (void)0)

#define OT_LEAVE_TEST(Failed) (ot_leave_test ? ot_leave_test(Failed) : (void)0)

#ifdef __cplusplus
#include <exception>

namespace overthrow {

/// A test that lasts as long as this object. An exception that leaves it has
/// failed it.
class TestScope {
public:
  // Inlined, so that the runtime sees the test's own file and frame.
  __attribute__((always_inline)) explicit TestScope(const char *Name) {
    OT_BEGIN_TEST(Name);
  }
  TestScope(const TestScope &) = delete;
  TestScope &operator=(const TestScope &) = delete;
  __attribute__((always_inline)) ~TestScope() {
    OT_LEAVE_TEST(Failed || isUnwinding());
  }

  void fail() { Failed = true; }

private:
  static bool isUnwinding() {
#if __cplusplus >= 201703L
    return std::uncaught_exceptions() > 0;
#else
    return std::uncaught_exception();
#endif
  }

  bool Failed = false;
};

} // namespace overthrow
#endif

#endif
