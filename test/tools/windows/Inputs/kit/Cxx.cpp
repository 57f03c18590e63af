// What the compiler and the inline parts of libstdc++ call. It has no operator
// new, so a test that links shows that the runtime has each form.
#include <cstdlib>
#include <new>

// Wine's _set_new_handler drops the handler that it is given.
static std::new_handler Current;
extern "C" int _callnewh(size_t) { return Current ? Current(), 1 : 0; }

extern const void *const TypeInfoTable[1] __asm__("??_7type_info@@6B@") = {};

namespace std {
const nothrow_t nothrow{};

new_handler set_new_handler(new_handler Wanted) noexcept {
  new_handler Before = Current;
  Current = Wanted;
  return Before;
}

void __throw_bad_alloc() { throw bad_alloc(); }
void __throw_bad_array_new_length() { throw bad_alloc(); }
void __throw_length_error(const char *) { abort(); }
void __throw_logic_error(const char *) { abort(); }
void __throw_out_of_range_fmt(const char *, ...) { abort(); }
} // namespace std
