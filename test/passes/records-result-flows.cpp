// RUN: %clang -fpass-plugin=%plugin -g -c %s -o %t.out && %check-flows
// RUN: %clang -fpass-plugin=%plugin -g -O2 -c %s -o %t.out && %check-flows

#include <new>

struct Item {
  Item();
  ~Item();
  int Value;
};
void work();
bool attempt();

Item *make() {
  return new Item; // new: Returned
}

void implicitTests() {
  Item *One = new (std::nothrow) Item; // new: Dropped
  One->Value = 1;
  delete One;
}

void checkedArray() {
  Item *Many = new (std::nothrow) Item[2]; // new: Checked Reported
  if (!Many)
    throw 1;
}

Item returnsInMemory() {
  if (!attempt()) // attempt: Checked Reported
    work();
  return Item();
}

void catches() {
  Item Outer;
  work(); // work: None
  try {
    work(); // work: Caught
  } catch (const std::bad_alloc &) {
  }
  try {
    Item Inner;
    work(); // work: Caught
  } catch (...) {
  }
}

void terminates() noexcept {
  work(); // work: None
  Item Local;
  work(); // work: None
}
