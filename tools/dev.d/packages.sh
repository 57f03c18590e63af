# shellcheck shell=bash disable=SC2154 # tools/dev sets the variables.
# The Debian and Ubuntu packages that the project needs, and their installation.

# Formatting differs between versions, so this does not follow the plugin's.
lint_llvm=19

packages_for() {
  case $1 in
  plugin) echo cmake ninja-build g++ "llvm-$llvm_version"{,-dev} "clang-$llvm_version" ;;
  tools) echo libcli11-dev libelf-dev libfmt-dev libseccomp-dev libutfcpp-dev libxml2-dev nlohmann-json3-dev python3 ;;
  plugin-tests) echo libgtest-dev libgmock-dev python3 python3-psutil "llvm-$llvm_version-tools" "lld-$llvm_version" ;;
  tests)
    echo afl++ autoconf automake ccache chromium chromium-driver dpkg-dev gdb git groff-base \
      "libclang-rt-$llvm_version-dev" libpython3-dev libtool make meson parallel pkg-config python3-selenium \
      catch2 check doctest-dev libboost-test-dev libcmocka-dev
    ;;
  package) echo dpkg-dev ;;
  bench) echo clang-14 libclang-rt-14-dev dpkg-dev gcc libgmock-dev libgtest-dev make meson python3 tcl ;;
  matrix)
    echo g++-aarch64-linux-gnu libjemalloc2 libtcmalloc-minimal4 "libc++-$llvm_version-dev" "libc++abi-$llvm_version-dev" \
      "libclang-rt-$llvm_version-dev" "libunwind-$llvm_version-dev" musl-dev qemu-user valgrind
    ;;
  format) echo git "clang-format-$lint_llvm" ;;
  lint) echo "clang-tidy-$lint_llvm" flake8 mypy shellcheck libcjson-dev libsqlite3-dev ;;
  esac
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

is_available() {
  [[ $(LC_ALL=C apt-cache policy "$1") == *"Candidate: "[0-9]* ]]
}

apt_get() {
  local as_root=()
  if [[ $EUID != 0 ]]; then
    have sudo || die "there is no sudo; run as root: apt-get $*"
    as_root=(sudo)
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet "$@"
}

update_package_lists() {
  if [[ -z ${lists_are_fresh:-} ]]; then
    # One broken source need not matter; the installation fails if it does.
    apt_get update || echo "tools/dev: going on with the package lists as they are" >&2
    lists_are_fresh=1
  fi
}

# Sets llvm_version to the most preferred version that the distribution has.
choose_packaged_llvm() {
  local supported
  supported=$(sed -n 's/^set(OVERTHROW_SUPPORTED_LLVM \(.*\))$/\1/p' "$tools_dir/cmake/ChooseLLVM.cmake")
  for llvm_version in $supported; do
    if is_installed "llvm-$llvm_version-dev"; then
      return
    fi
    update_package_lists
    if is_available "llvm-$llvm_version-dev"; then
      return
    fi
  done
  die "this distribution packages no supported LLVM ($supported); install one and use 'tools/dev build -DLLVM_DIR=...'"
}

# install_packages GROUP...
install_packages() {
  if ! have apt-get; then
    echo "tools/dev: there is no apt-get, so nothing is installed; docs/internals/development.md lists what is needed" >&2
    return
  fi
  local group package missing=()
  for group in "$@"; do
    for package in $(packages_for "$group"); do
      if is_installed "$package"; then
        continue
      fi
      update_package_lists
      # Older releases ship the sanitizers' runtimes with clang itself.
      if [[ $package != libclang-rt-* ]] || is_available "$package"; then
        missing+=("$package")
      fi
    done
  done
  if ((${#missing[@]})); then
    echo "tools/dev: installing ${missing[*]}"
    apt_get install --yes --no-install-recommends "${missing[@]}"
  fi
}
