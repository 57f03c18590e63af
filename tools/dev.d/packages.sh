# shellcheck shell=bash disable=SC2154 # tools/dev sets the variables.
# The Debian and Ubuntu packages that the project needs, and their installation.

# Formatting differs between versions, so this does not follow the plugin's.
lint_llvm=19
# The first to skip system headers, which took two thirds of its time.
tidy_llvm=22

packages_for() {
  case $1 in
  plugin) echo cmake ninja-build g++ "llvm-$llvm_version"{,-dev} "clang-$llvm_version" ;;
  tools) echo libcli11-dev libelf-dev libfmt-dev libseccomp-dev libutfcpp-dev libxml2-dev nlohmann-json3-dev python3 ;;
  plugin-tests) echo libgtest-dev libgmock-dev python3 python3-psutil "llvm-$llvm_version-tools" "lld-$llvm_version" ;;
  tests)
    echo afl++ autoconf automake ccache chromium chromium-driver dpkg-dev gdb git groff-base \
      "libclang-rt-$llvm_version-dev" libpython3-dev libtool make meson parallel pkg-config python3-selenium \
      catch2 check doctest-dev libboost-test-dev libcmocka-dev g++-mingw-w64-x86-64-win32 wine wine64
    ;;
  windows) echo cmake ninja-build g++-mingw-w64-x86-64-posix ;;
  package) echo dpkg-dev ;;
  bench) echo clang-14 libclang-rt-14-dev dpkg-dev gcc libgmock-dev libgtest-dev make meson python3 tcl ;;
  matrix)
    echo g++-aarch64-linux-gnu libjemalloc2 libtcmalloc-minimal4 "libc++-$llvm_version-dev" "libc++abi-$llvm_version-dev" \
      "libclang-rt-$llvm_version-dev" "libunwind-$llvm_version-dev" musl-dev qemu-user valgrind
    ;;
  format) echo git "clang-format-$lint_llvm" ;;
  lint) echo "clang-tidy-$tidy_llvm" flake8 mypy shellcheck libcjson-dev libsqlite3-dev ;;
  esac
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

is_available() {
  [[ $(LC_ALL=C apt-cache policy "$1") == *"Candidate: "[0-9]* ]]
}

# A conda environment brings its own libraries, which Debian's must not join.
can_install() {
  have apt-get && [[ ! -e ${CONDA_PREFIX:-/nowhere}/lib/cmake/llvm ]] && { [[ $EUID == 0 ]] || have sudo; }
}

apt_get() {
  local as_root=()
  [[ $EUID == 0 ]] || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet "$@"
}

update_package_lists() {
  if [[ -z ${lists_are_fresh:-} ]]; then
    # One broken source need not matter; the installation fails if it does.
    apt_get update || echo "tools/dev: going on with the package lists as they are" >&2
    lists_are_fresh=1
  fi
}

llvm_bound() {
  sed -n "s/^set(OVERTHROW_$1_LLVM \\(.*\\))$/\\1/p" "$tools_dir/cmake/ChooseLLVM.cmake"
}

# Sets llvm_version to that of the installed clang, or else to the distribution's
# default, or else to the newest that it has.
choose_packaged_llvm() {
  local oldest known
  oldest=$(llvm_bound OLDEST)
  known=$(seq "$(llvm_bound NEWEST)" -1 "$oldest")
  for llvm_version in "$(llvm_bound PREFERRED)" '' $known; do
    llvm_version=$("clang${llvm_version:+-$llvm_version}" -dumpversion 2>/dev/null) || continue
    llvm_version=${llvm_version%%.*}
    is_installed "llvm-$llvm_version-dev" || update_package_lists
    if ((llvm_version >= oldest)) && is_available "llvm-$llvm_version-dev"; then
      return
    fi
  done
  update_package_lists
  for llvm_version in $(LC_ALL=C apt-cache depends clang | sed -n 's/.*Depends: clang-//p') $known; do
    if ((llvm_version >= oldest)) && is_available "llvm-$llvm_version-dev"; then
      return
    fi
  done
  die "this distribution has no LLVM $oldest or later; docs/guides/building.md gives a conda-forge environment"
}

# install_packages GROUP...
install_packages() {
  # The build then names what it lacks.
  can_install || return 0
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
