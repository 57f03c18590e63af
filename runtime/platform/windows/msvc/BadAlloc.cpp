// Microsoft's headers define std::bad_alloc inline, so no library has it. The
// linker keeps one copy of each member, and these act as the program's do.
#include "platform/NewHandler.h"

// NOLINTBEGIN(readability-identifier-naming,bugprone-std-*): Microsoft's names
struct __std_exception_data {
  const char *What;
  bool IsOwned;
};

extern "C" {
void __std_exception_copy(const __std_exception_data *, __std_exception_data *);
void __std_exception_destroy(__std_exception_data *);
int _callnewh(size_t);
}

namespace std {

class exception {
public:
  exception(const char *Literal, int) noexcept : Data{Literal, false} {}
  exception(const exception &Other) noexcept : Data{} {
    __std_exception_copy(&Other.Data, &Data);
  }
  virtual ~exception() { __std_exception_destroy(&Data); }
  virtual const char *what() const {
    return Data.What ? Data.What : "Unknown exception";
  }

private:
  __std_exception_data Data;
};

class bad_alloc : public exception {
public:
  bad_alloc() noexcept : exception("bad allocation", 1) {}
};

} // namespace std
// NOLINTEND(readability-identifier-naming,bugprone-std-*)

// std::set_new_handler installs its handler there too.
bool __ot::runNewHandler(size_t Size) { return _callnewh(Size); }

void __ot::throwBadAlloc() { throw std::bad_alloc(); }
