# All that the build needs, for a system without apt or root.
name: overthrow
channels: [conda-forge]
dependencies:
  - clangxx 20.*
  - llvmdev 20.*
  - llvm-tools 20.*
  - cxx-compiler
  - sysroot_linux-64 2.28
  - kernel-headers_linux-64
  - cmake
  - ninja
  - python
  - cli11
  - elfutils
  - fmt
  - libseccomp
  - libxml2-devel
  - nlohmann_json
  - utfcpp
  - zlib
