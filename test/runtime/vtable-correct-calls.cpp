// The library hides its symbols, and so has its own copy of Plugin's type_info.
// RUN: %cxx --ot-vtable-diag -DLIBRARY -shared -fPIC -fvisibility=hidden \
// RUN:   %s -o %t.so
// RUN: %cxx --ot-vtable-diag -O2 -pthread %s -o %t -ldl
// RUN: %t %t.so 2>&1 | count 0
// RUN: %cxx --ot-vcall-trace -pthread %s -o %t -ldl
// RUN: %t %t.so 2>&1 | FileCheck %s

// CHECK: static type Plugin, dynamic type Loaded)
// CHECK: static type std::exception, dynamic type std::{{.*}}failure
// CHECK: static type unknown, dynamic type (anonymous namespace)::Local)

struct Plugin {
  virtual int run() = 0;
  virtual ~Plugin() = default;
};

#ifdef LIBRARY
struct Loaded : Plugin {
  int run() override { return 0; }
};
extern "C" __attribute__((visibility("default"))) Plugin *make() {
  return new Loaded;
}
#else
#include <dlfcn.h>
#include <fstream>
#include <memory>
#include <thread>

namespace {
struct Local : Plugin {
  int run() override { return 0; }
};
} // namespace

int main(int, char **argv) {
  int failures = 0;
  for (int round = 0; round < 2; ++round) {
    void *library = dlopen(argv[1], RTLD_NOW);
    Plugin *plugin = ((Plugin * (*)()) dlsym(library, "make"))();
    failures += plugin->run();
    delete plugin;
    dlclose(library);
  }
  try {
    std::ifstream missing("");
    missing.exceptions(std::ios::failbit);
  } catch (const std::exception &error) {
    failures += !error.what();
  }
  std::thread([&] { failures += std::make_shared<Local>()->run(); }).join();
  return failures;
}
#endif
