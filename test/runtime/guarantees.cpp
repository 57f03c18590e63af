// RUN: for flags in '-O0 -std=c++11' '-O2 -std=c++20'; do %cxx $flags -pthread -Wall -Wextra -Werror -I%{source}/include %s -o %t && %t | FileCheck %s || exit 1; done

// A sweep leaves a check's allocations to the check.
// RUN: %overthrow sweep -- %t only < /dev/null | grep '^1 allocation, 1 point tried'

// RUN: %clangxx -std=c++11 -pthread -I%{source}/include %s -o %t && %t | FileCheck %s --check-prefix=PLAIN
// RUN: not %cxx -std=c++14 -fsyntax-only -DMISTAKES -I%{source}/include %s 2>&1 | FileCheck %s --check-prefix=MISTAKES
// MISTAKES: error: {{.*}}has to return nothing, or a bool
// MISTAKES-COUNT-2: error: {{.*}}has to take the object by reference
// PLAIN: push_back: 1 The operation ran once, and no allocation was failed

#include <overthrow/guarantee.h>

#include <cstdlib>
#include <cstring>
#include <iostream>
#include <map>
#include <memory>
#include <thread>
#include <vector>

using overthrow::basicGuarantee;
using overthrow::strongGuarantee;
using Numbers = std::vector<int>;

static void show(const char *Title, const overthrow::GuaranteeResult &Result) {
  std::cout << Title << ": " << bool(Result) << ' ' << Result << '\n';
}

struct Table {
  std::vector<std::string> Names;
  Numbers Ages;

  __attribute__((noinline)) void add(const char *Name, int Age) {
    Names.emplace_back(Name);
    Ages.push_back(Age);
  }
};

static Numbers pair() { return {1, 2}; }
static void append(Numbers &List) { List.push_back(3); }
static bool always(const Numbers &) { return true; }

static void appendTwice(Numbers &List) {
  for (int Number : {3, 4}) {
    List.reserve(List.size() + 1);
    List.push_back(Number);
  }
}

__attribute__((noinline)) static void leak(Numbers &List) {
  int *volatile Scratch = new int;
  List.push_back(3);
  delete Scratch;
}

static bool remember(Numbers &) {
  static std::string *Cache, LastError;
  void *Block = malloc(1);
  if (!Block) {
    Cache = Cache ? Cache : new std::string(100, 'c');
    std::string(100, 'e').swap(LastError);
  }
  free(Block);
  return Block != nullptr;
}

int main(int Count, char **) {
  if (Count > 1) {
    free(malloc(1));
    const ot_guarantee Callbacks = {[](void *) { return malloc(1); },
                                    [](void *, void *) {
                                      void *Block = malloc(1);
                                      free(Block);
                                      return int(!Block);
                                    },
                                    [](void *Block, void *) { free(Block); },
                                    nullptr,
                                    nullptr,
                                    nullptr,
                                    nullptr};
    return ot_check_guarantee(&Callbacks).failures != 1;
  }

  // CHECK: push_back: 1 The strong guarantee holds, with 1 allocation failed in turn.
  show("push_back", strongGuarantee(pair, append));

  // CHECK-NEXT: parallel: 0 The invariant does not hold.
  // CHECK-NEXT: when allocation 2 of 2 fails: operator new(4)
  // CHECK: Table::add
  // CHECK-NOT: main (
  show("parallel", basicGuarantee([] { return Table(); },
                                  [](Table &People) { People.add("Ada", 36); },
                                  [](const Table &People) {
                                    return People.Names.size() ==
                                           People.Ages.size();
                                  }));

  // CHECK: basic: 1 The basic guarantee holds, with 2 allocations
  // CHECK-NEXT: strong: 0 The failed operation has changed the object.
  // CHECK-NEXT: expected: {1, 2}
  // CHECK-NEXT: found: {1, 2, 3}
  // CHECK-NEXT: when allocation 2 of 2 fails
  show("basic", basicGuarantee(pair, appendTwice, always));
  show("strong", strongGuarantee(pair, appendTwice));

  // CHECK: leak: 0 4 bytes in 1 block leaked.
  // CHECK-NEXT: the first is from operator new at {{.*}}guarantees.cpp:
  // CHECK-NEXT: #0 {{.*}}leak
  // CHECK: when allocation 2 of 2 fails
  show("leak", basicGuarantee(pair, leak, always));

  // CHECK: kept: 1 The strong guarantee holds
  show("kept", strongGuarantee(pair, remember));

  // CHECK-NEXT: silent: 0 The operation reports success, but
  // CHECK-NEXT: expected: {a: 1}
  // CHECK-NEXT: found: {}
  using Map = std::map<std::string, int>;
  show("silent", strongGuarantee([] { return Map(); },
                                 [](Map &Entries) {
                                   try {
                                     Entries["a"] = 1;
                                   } catch (const std::bad_alloc &) {
                                     return;
                                   }
                                 }));

  // CHECK: stuck: 0 The operation fails again when there is memory.
  show("stuck", basicGuarantee(
                    pair,
                    [](Numbers &List) {
                      if (List.front()-- != 1)
                        return false;
                      List.push_back(3);
                      return true;
                    },
                    always));

  // CHECK: fallback: 0 The failed operation has changed the object.
  // CHECK: when allocation 1 of 1 fails and memory stays short
  show("fallback", strongGuarantee(pair, [](Numbers &List) {
         void *Block = malloc(100);
         ++List.front();
         Block = Block ? Block : malloc(1);
         free(Block);
         return Block != nullptr;
       }));

#ifdef MISTAKES
  basicGuarantee(pair, [](Numbers &) { return -1; }, always);
  basicGuarantee(pair, [](Numbers List) { append(List); }, always);
  basicGuarantee(pair, [](auto List) { append(List); }, always);
#endif

  // CHECK: unequal: 0 Two fresh objects are not equal
  auto Owner = [] { return std::unique_ptr<Numbers>(new Numbers); };
  auto Grow = [](std::unique_ptr<Numbers> &List) { append(*List); };
  using Owned = const std::unique_ptr<Numbers> &;
  show("unequal", strongGuarantee(Owner, Grow));
  // CHECK: move-only: 1 The strong guarantee holds
  show("move-only",
       strongGuarantee(Owner, Grow, [](Owned A, Owned B) { return *A == *B; }));

  // CHECK-NEXT: large: 0 The operation makes 10001 allocations, and a check takes at most 10000.
  show("large", basicGuarantee(
                    pair,
                    [](Numbers &) {
                      for (int Turn = 0; Turn != 10001; ++Turn)
                        delete new int;
                    },
                    always));

  // CHECK-NEXT: thrown: 7
  try {
    show("thrown",
         basicGuarantee(pair, append, [](Numbers &) -> bool { throw 7; }));
  } catch (int Thrown) {
    std::cout << "thrown: " << Thrown << '\n';
  }

  // CHECK-NEXT: threads: 200 200
  int Right[2] = {0, 0};
  auto Work = [&](int Index) {
    for (int Turn = 0; Turn != 200; ++Turn)
      Right[Index] += strongGuarantee(pair, append).failures() == 1 &&
                      !basicGuarantee(pair, leak, always);
  };
  std::thread Other(Work, 1);
  Work(0);
  Other.join();
  std::cout << "threads: " << Right[0] << ' ' << Right[1] << '\n';
}
