// The runtime's own memory, which never comes from the program's allocator.
#ifndef OT_CORE_STORAGE_H
#define OT_CORE_STORAGE_H

#include "core/Mutex.h"
#include "platform/Memory.h"

#include <cstring>

namespace __ot {

/// Zeroed memory that is never given back; null if there is none. Thread-safe.
void *allocateForever(size_t Size);
/// Null if the text is, or if there is no memory.
const char *copyForever(const char *Text);
/// Visits the parts of the span that hold none of that memory. Takes no lock.
void visitOutsideStorage(Range Span, FunctionRef<void(Range)> Visit);
void visitStorageMutexes(MutexVisitor Visit);

/// A growing array of plain values that is valid when zero. Not thread-safe.
template <typename T> class Array {
public:
  [[nodiscard]] bool push(const T &Value) {
    if (Count == Room && !reserve(Room ? 2 * Room : 4096 / sizeof(T) + 1))
      return false;
    Items[Count++] = Value;
    return true;
  }

  [[nodiscard]] OT_NOINLINE bool reserve(size_t Wanted) {
    if (Wanted <= Room)
      return true;
    T *Larger = static_cast<T *>(mapStorage(Wanted * sizeof(T)));
    if (!Larger)
      return false;
    size_t Kept = Count;
    if (Kept)
      memcpy(Larger, Items, Kept * sizeof(T));
    release();
    Items = Larger;
    Count = Kept;
    Room = Wanted;
    return true;
  }

  void release() {
    if (Items)
      unmapStorage(Items, Room * sizeof(T));
    Items = nullptr;
    Count = Room = 0;
  }

  void clear() { Count = 0; }
  T pop() { return Items[--Count]; }
  size_t size() const { return Count; }
  T &operator[](size_t Index) const { return Items[Index]; }
  T *begin() const { return Items; }
  T *end() const { return Items + Count; }

private:
  T *Items = nullptr;
  size_t Count = 0;
  size_t Room = 0;
};

/// An Array for locals, which gives its memory back.
template <typename T> class ScopedArray : public Array<T> {
public:
  ScopedArray() = default;
  ScopedArray(const ScopedArray &) = delete;
  ScopedArray &operator=(const ScopedArray &) = delete;
  ~ScopedArray() { this->release(); }
};

} // namespace __ot

#endif
