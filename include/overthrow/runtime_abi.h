/* What instrumented code expects of the runtime. The pass derives each hook's
 * name and LLVM type from these declarations, and the runtime defines them.
 *
 * A hook takes the arguments of the call it replaces and then the site; the
 * site comes before a variadic part. Hooks may be called from any thread, at
 * any time. Within one ABI version they are only ever added. */
#ifndef OVERTHROW_RUNTIME_ABI_H
#define OVERTHROW_RUNTIME_ABI_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define OT_ABI_VERSION 1

/* Every instrumented object refers to this symbol. That pulls the runtime out
 * of its archive, and makes a link with another version's runtime fail. */
#define OT_ABI_SYMBOL __ot_requires_abi_v1

/* Objects that use the C++ library also refer to this one, which pulls in the
 * backstop for operator new and delete. */
#define OT_CXX_SYMBOL __ot_requires_cxx_runtime

/* The name of either, as a string. */
#define OT_SYMBOL_NAME(Symbol) OT_QUOTE(Symbol)
#define OT_QUOTE(Name) #Name

/* The most arguments of a call that `__ot_intercept` and triggers see. */
#define OT_MOST_ARGUMENTS 12

/* The sites of direct calls that can fail lie in this section, back to back, so
 * that a sweep can list those that it never reached. */
#define OT_SITE_SECTION "ot_sites"

/* The names that --ot-intercept gave lie in this section, each with its NUL. */
#define OT_INTERCEPT_SECTION "ot_intercepts"

#ifdef __cplusplus
extern "C" {
#endif

/* An interned string: "FILE:LINE:COLUMN", a tab, and the demangled name of the
 * function. Line and column are 0 where they are unknown. */
typedef const char *ot_site;

/* A shared library defines hooks of its own, which it does not export. */
#ifdef OT_HIDDEN_HOOKS
#pragma GCC visibility push(hidden)
#else
#pragma GCC visibility push(default)
#endif

extern const char OT_ABI_SYMBOL;
extern const char OT_CXX_SYMBOL;

void *__ot_malloc(size_t Size, ot_site Site);
void *__ot_calloc(size_t Count, size_t Size, ot_site Site);
void *__ot_realloc(void *Block, size_t Size, ot_site Site);
void *__ot_reallocarray(void *Block, size_t Count, size_t Size, ot_site Site);
void __ot_free(void *Block, ot_site Site);
int __ot_posix_memalign(void **Result, size_t Alignment, size_t Size,
                        ot_site Site);
void *__ot_aligned_alloc(size_t Alignment, size_t Size, ot_site Site);
void *__ot_memalign(size_t Alignment, size_t Size, ot_site Site);
void *__ot_valloc(size_t Size, ot_site Site);

char *__ot_strdup(const char *Text, ot_site Site);
char *__ot_strndup(const char *Text, size_t Limit, ot_site Site);
wchar_t *__ot_wcsdup(const wchar_t *Text, ot_site Site);
int __ot_asprintf(char **Result, const char *Format, ot_site Site, ...);
int __ot_asprintf_chk(char **Result, int Level, const char *Format,
                      ot_site Site, ...);
int __ot_vasprintf(char **Result, const char *Format, va_list Arguments,
                   ot_site Site);
int __ot_vasprintf_chk(char **Result, int Level, const char *Format,
                       va_list Arguments, ot_site Site);
ptrdiff_t __ot_getline(char **Line, size_t *Room, void *Stream, ot_site Site);
ptrdiff_t __ot_getdelim(char **Line, size_t *Room, int Delimiter, void *Stream,
                        ot_site Site);
char *__ot_realpath(const char *Path, char *Resolved, ot_site Site);

void *__ot_mmap(void *Address, size_t Size, int Protection, int Flags,
                int Descriptor, int64_t Offset, ot_site Site);
void *__ot_mremap(void *Address, size_t OldSize, size_t Size, int Flags,
                  ot_site Site, ...);
int __ot_munmap(void *Address, size_t Size, ot_site Site);
void *__ot_sbrk(intptr_t Increment, ot_site Site);
int __ot_brk(void *End, ot_site Site);

/* Only on Windows: the C library's _recalloc, _aligned_malloc and
 * _aligned_realloc, and the system's Heap and Virtual functions. */
void *__ot_recalloc(void *Block, size_t Count, size_t Size, ot_site Site);
void *__ot_aligned_malloc(size_t Size, size_t Alignment, ot_site Site);
void *__ot_aligned_realloc(void *Block, size_t Size, size_t Alignment,
                           ot_site Site);
void *__ot_heap_alloc(void *Heap, uint32_t Flags, size_t Size, ot_site Site);
void *__ot_heap_realloc(void *Heap, uint32_t Flags, void *Block, size_t Size,
                        ot_site Site);
int __ot_heap_free(void *Heap, uint32_t Flags, void *Block, ot_site Site);
int __ot_heap_destroy(void *Heap, ot_site Site);
void *__ot_virtual_alloc(void *Address, size_t Size, uint32_t Type,
                         uint32_t Protection, ot_site Site);
int __ot_virtual_free(void *Address, size_t Size, uint32_t Type, ot_site Site);

/* These never fail. They tell giving up from leaving main, and which frames
 * were live. The second stands for _exit and _Exit, and the third is Windows'.
 */
__attribute__((noreturn)) void __ot_exit(int Status, ot_site Site);
__attribute__((noreturn)) void __ot_exit_now(int Status, ot_site Site);
void __ot_exit_process(uint32_t Status, ot_site Site);

/* `Tag` is the std::nothrow_t reference. */
void *__ot_new(size_t Size, ot_site Site);
void *__ot_new_nothrow(size_t Size, const void *Tag, ot_site Site);
void *__ot_new_aligned(size_t Size, size_t Alignment, ot_site Site);
void *__ot_new_aligned_nothrow(size_t Size, size_t Alignment, const void *Tag,
                               ot_site Site);
void *__ot_new_array(size_t Size, ot_site Site);
void *__ot_new_array_nothrow(size_t Size, const void *Tag, ot_site Site);
void *__ot_new_array_aligned(size_t Size, size_t Alignment, ot_site Site);
void *__ot_new_array_aligned_nothrow(size_t Size, size_t Alignment,
                                     const void *Tag, ot_site Site);

void __ot_delete(void *Block, ot_site Site);
void __ot_delete_nothrow(void *Block, const void *Tag, ot_site Site);
void __ot_delete_sized(void *Block, size_t Size, ot_site Site);
void __ot_delete_aligned(void *Block, size_t Alignment, ot_site Site);
void __ot_delete_aligned_nothrow(void *Block, size_t Alignment, const void *Tag,
                                 ot_site Site);
void __ot_delete_sized_aligned(void *Block, size_t Size, size_t Alignment,
                               ot_site Site);
void __ot_delete_array(void *Block, ot_site Site);
void __ot_delete_array_nothrow(void *Block, const void *Tag, ot_site Site);
void __ot_delete_array_sized(void *Block, size_t Size, ot_site Site);
void __ot_delete_array_aligned(void *Block, size_t Alignment, ot_site Site);
void __ot_delete_array_aligned_nothrow(void *Block, size_t Alignment,
                                       const void *Tag, ot_site Site);
void __ot_delete_array_sized_aligned(void *Block, size_t Size, size_t Alignment,
                                     ot_site Site);

/* While the flag is not 0, calls to the functions of watched.def are told to
 * the hook, which must keep errno and must not throw. `Call` is the row.
 * `Argument` is the one that the row names; it is 0 if there is none or it is a
 * constant string. Integers are sign-extended. */
extern char __ot_watching;
void __ot_watch(int Call, intptr_t Argument, intptr_t Result, ot_site Site);
/* For a row that names more than one argument. */
void __ot_watch_arguments(int Call, intptr_t First, intptr_t Second,
                          intptr_t Third, intptr_t Result, ot_site Site);
/* For a call through a pointer that has the type of a function that opens or
 * closes: after the call in the first case, and before it in the second. */
void __ot_watch_pointer(const void *Callee, int IsAfter, intptr_t Argument,
                        intptr_t Result, ot_site Site);

/* While the flag is not 0, this hook is asked before each call to a function of
 * fallible.def, or to one from --ot-intercept, whose `Row` is -1. If it returns
 * other than 0, `*Result` stands in for the call, converted as a number to the
 * call's type. It must not throw.
 *
 * `Words` holds the first arguments. `Types` has a letter for the result and
 * one for each word: i (integer), p (pointer), d (a double's bits) or ? (any
 * other, given as 0). A result can also be v (void) or b (bool). The hook may
 * lower `Words[2]`, the size, of a row that Reads or Writes. */
int __ot_intercept(int Row, const char *Name, const char *Types,
                   intptr_t *Words, intptr_t *Result, ot_site Site);

/* While the flag is not 0, this hook is asked whether one of the program's own
 * allocators is to fail: in its body, or else before a call of it. `Size` is
 * SIZE_MAX if it is unknown, and `Way` is an ot_shortage. It must not throw. */
enum ot_shortage {
  OT_NO_ALLOCATOR,
  OT_CALL_GIVES_NULL,
  OT_RETURNS_NULL,
  OT_THROWS
};
int __ot_own_allocation(const char *Name, size_t Size, int Way, ot_site Site);
/* If the hook above was asked in a body, allocations fail until that call ends,
 * and this one says that a test for room is to find none. `Site` is null. */
int __ot_lacks_room(ot_site Site);

/* While the flag is not 0, this hook is told before 1 or -1 is added to what
 * looks like an object's count of references. */
void __ot_count_reference(const void *Object, int Change, ot_site Site);

/* Bounds. An access is in bounds, as far as the table knows, unless
 *   (uint32_t)(address - entry.Start) + size + entry.NotSize
 * needs more than 32 bits. The entry for a base is at the table's byte
 * `(base >> 1) & mask`. In any other case the hook decides. */
struct ot_extent {
  uint32_t Start, NotSize;
};
extern struct ot_extent *__ot_bounds_table;
extern uintptr_t __ot_bounds_mask;
/* A read whose result is only ever masked may run past the end. */
enum ot_use { OT_READ, OT_WRITE, OT_MASKED_READ };
void __ot_check_bounds(const void *Base, const void *Address, size_t Size,
                       int Use, ot_site Site);

/* A local array or struct is known until a drop whose `Limit` is above it.
 * Adding one first drops those below `Limit`. `Name` may be empty. */
void __ot_stack_add(const void *Start, size_t Size, const void *Limit,
                    const char *Name, ot_site Site);
void __ot_stack_drop(const void *Limit, ot_site Site);

/* For malloc_usable_size: the slack after a block is out of bounds. */
size_t __ot_usable_size(void *Block, ot_site Site);

/* Trace. A function that calls the first leaves through one of the others,
 * unless a longjmp skips it. The last is for an exception. */
void __ot_trace_enter(ot_site Site);
void __ot_trace_exit_void(ot_site Site);
void __ot_trace_exit_int(int64_t Result, ot_site Site);
void __ot_trace_exit_pointer(const void *Result, ot_site Site);
void __ot_trace_exit_float(double Result, ot_site Site);
void __ot_trace_exit_other(ot_site Site);
void __ot_trace_exit_unwind(ot_site Site);
/* In place of __ot_trace_exit_int, where the type is known to be such. */
void __ot_trace_exit_unsigned(uint64_t Result, ot_site Site);
void __ot_trace_exit_bool(int Result, ot_site Site);
/* After a call that can return twice. `Jumped` is 1 after a longjmp. */
void __ot_trace_land(int Jumped, ot_site Site);

/* Before a virtual call reads its object. `Slot` counts from the vtable's
 * address point. `StaticType` is empty if it is unknown. `Features` has the
 * bits of features.def that the calling code was built with. */
void __ot_vcall(const void *Object, size_t Slot, const char *StaticType,
                uint32_t Features, ot_site Site);

/* Autofree. These allocate as the plain hooks do, and hand the block at once to
 * the matching hook below. The result must not be used. */
void *__ot_malloc_unreachable(size_t Size, ot_site Site);
void *__ot_calloc_unreachable(size_t Count, size_t Size, ot_site Site);
void *__ot_aligned_alloc_unreachable(size_t Alignment, size_t Size,
                                     ot_site Site);
void *__ot_memalign_unreachable(size_t Alignment, size_t Size, ot_site Site);
void *__ot_valloc_unreachable(size_t Size, ot_site Site);
char *__ot_strdup_unreachable(const char *Text, ot_site Site);
char *__ot_strndup_unreachable(const char *Text, size_t Limit, ot_site Site);
wchar_t *__ot_wcsdup_unreachable(const wchar_t *Text, ot_site Site);
void *__ot_new_unreachable(size_t Size, ot_site Site);
void *__ot_new_nothrow_unreachable(size_t Size, const void *Tag, ot_site Site);
void *__ot_new_aligned_unreachable(size_t Size, size_t Alignment, ot_site Site);
void *__ot_new_aligned_nothrow_unreachable(size_t Size, size_t Alignment,
                                           const void *Tag, ot_site Site);
void *__ot_new_array_unreachable(size_t Size, ot_site Site);
void *__ot_new_array_nothrow_unreachable(size_t Size, const void *Tag,
                                         ot_site Site);
void *__ot_new_array_aligned_unreachable(size_t Size, size_t Alignment,
                                         ot_site Site);
void *__ot_new_array_aligned_nothrow_unreachable(size_t Size, size_t Alignment,
                                                 const void *Tag, ot_site Site);

/* These count a block as leaked, and release it. They do neither for null, or
 * while autofree is off. `Site` is the allocation's. They keep errno. */
void __ot_free_lost(void *Block, ot_site Site);
void __ot_delete_lost(void *Block, ot_site Site);
void __ot_delete_array_lost(void *Block, ot_site Site);
void __ot_delete_aligned_lost(void *Block, size_t Alignment, ot_site Site);
void __ot_delete_array_aligned_lost(void *Block, size_t Alignment,
                                    ot_site Site);
/* The counting alone, for a block from operator new. Unless it returns 0, the
 * caller has to delete the block. */
int __ot_claim_lost_new(const void *Block, ot_site Site);

/* After a message that makes an Objective-C object. `Object` may be nil, a
 * tagged pointer, or one that has been told before. */
void __ot_objc_track(const void *Object, ot_site Site);

/* At the start of a function that uses a test framework, while __ot_watching is
 * not 0. `Site` is null. */
void __ot_enter_test(ot_site Site);

/* Stands for LLVMFuzzerTestOneInput, whose body it runs once or more. `Site` is
 * null. */
typedef int (*ot_harness)(const uint8_t *Data, size_t Size);
int __ot_fuzz(ot_harness Harness, const uint8_t *Data, size_t Size,
              ot_site Site);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
