// In the layout of Microsoft's, over the functions of vcruntime140.dll.
#pragma once
#include <bits/c++config.h>

extern "C" {
void __std_exception_copy(const void *, void *);
void __std_exception_destroy(void *);
}

namespace std {
class exception {
public:
  exception() noexcept {}
  exception(const exception &Other) noexcept {
    __std_exception_copy(&Other.Text, &Text);
  }
  virtual ~exception() { __std_exception_destroy(&Text); }
  virtual const char *what() const { return Text ? Text : "Unknown exception"; }

protected:
  const char *Text = nullptr;
  bool IsOwned = false;
};
} // namespace std
