# shellcheck shell=bash disable=SC2154 # tools/dev sets the variables.
# The format and lint commands.

# Fills `files` with the files given, or else with all that git does not ignore,
# relative to the checkout, and moves there.
select_files() {
  local file
  files=()
  for file in "$@"; do
    [[ -f $file ]] || die "there is no file '$file'"
    files+=("$(realpath --relative-to="$source_dir" "$file")")
  done
  cd "$source_dir" || exit
  if (($# == 0)); then
    while IFS= read -r -d '' file; do
      if [[ -f $file ]]; then
        files+=("$file")
      fi
    done < <(git ls-files -z --cached --others --exclude-standard)
    ((${#files[@]})) || die "git lists no files in $source_dir; name the files to check"
  fi
}

is_c_or_cxx() {
  [[ $1 == *.c || $1 == *.cpp || $1 == *.h ]]
}

# Lit tests and examples are input for Overthrow, and faulty on purpose.
is_project_code() {
  case $1 in
  test/unit/* | test/bench/* | test/stress/fuzz/*) is_c_or_cxx "$1" ;;
  test/* | docs/examples/*) false ;;
  */unity_*.cxx) true ;;
  # Only a build for macOS has their headers.
  */darwin/*) false ;;
  runtime/*/windows/* | tools/*/windows/*) false ;;
  *) is_c_or_cxx "$1" ;;
  esac
}

is_translation_unit() {
  is_project_code "$1" && [[ $1 != *.h ]]
}

is_for_windows() {
  [[ $1 == runtime/*/windows/*.cpp ]] && ! is_for_msvc "$1"
}

is_for_msvc() {
  [[ $1 == runtime/*/windows/msvc/*.cpp ]]
}

is_windows_tool() {
  [[ $1 == tools/*/windows/*.cpp ]]
}

has_interpreter() {
  local first_line=
  IFS= read -r -n 100 first_line <"$1" || true
  [[ $first_line =~ ^#!.*[/\ ]($2)(\ |$) ]]
}

is_shell() {
  [[ $1 == *.sh ]] || has_interpreter "$1" 'sh|bash'
}

is_python() {
  [[ $1 == *.py ]] || has_interpreter "$1" 'python3?'
}

is_typed_python() {
  [[ $1 != test/* || $1 == test/bench/* || ($1 == test/matrix/* && $1 != */Inputs/*) ]] && is_python "$1"
}

# run_on PREDICATE FILES_PER_RUN COMMAND...: runs COMMAND on the selected files
# that PREDICATE accepts, and adds it to `failed` if any run fails.
run_on() {
  local predicate=$1 files_per_run=$2 file chosen=()
  shift 2
  for file in "${files[@]}"; do
    if "$predicate" "$file"; then
      chosen+=("$file")
    fi
  done
  if ((${#chosen[@]})); then
    echo "$1: ${#chosen[@]} file(s)"
    printf '%s\0' "${chosen[@]}" |
      xargs --null --max-procs="$jobs" --max-args="$files_per_run" "$@" || failed+=("$1")
  fi
}

# Replaces each of `files` with the unit that it is built in, if it has one.
use_units() {
  local units
  mapfile -t units < <(grep -o '"file": "[^"]*/unity_[^"]*' "$build_dir/compile_commands.json" | cut -c10-)
  mapfile -t files < <(
    for file in "${files[@]}"; do
      grep -lF "$source_dir/$file\"" /dev/null "${units[@]}" || echo "$file"
    done | sort -u
  )
}

# tidy_windows_tool COMMAND...: its files are in two units of its own build.
tidy_windows_tool() {
  local file headers folder=$build_dir/windows/tool
  for file in "${files[@]}"; do
    if is_windows_tool "$file"; then
      [[ -e $folder/compile_commands.json ]] || configure_for_windows
      # Clang would take the headers of MinGW's other compiler.
      headers=$("$mingw-g++-posix" -print-file-name=include/c++)
      mapfile -t files < <(find "$folder" -name unity_windows_cxx.cxx)
      run_on true 1 "$@" -p "$folder" --extra-arg={-nostdinc++,-isystem"$headers"{,/"$mingw"}}
      return
    fi
  done
}

report_failures() {
  if ((${#failed[@]})); then
    echo "tools/dev: failed: ${failed[*]}" >&2
    exit 1
  fi
}

format() {
  local failed=()
  install_packages format
  select_files "$@"
  run_on is_c_or_cxx 1000 "clang-format-$lint_llvm" -i
  report_failures
}

lint() {
  local failed=() tidied=is_translation_unit
  install_packages format lint
  select_files "$@"
  if (($#)); then
    # Otherwise a header is checked with the files that include it.
    tidied=is_project_code
  fi
  if [[ ! -e $build_dir/compile_commands.json ]]; then
    configure
  fi

  run_on is_c_or_cxx 1000 "clang-format-$lint_llvm" --dry-run --Werror
  run_on is_shell 1000 shellcheck --external-sources
  run_on is_python 1000 flake8 --max-line-length=88
  run_on is_typed_python 1000 mypy --strict --scripts-are-modules --cache-dir="$build_dir/mypy"
  use_units
  # The commands may be g++'s. Without carets, clang omits its count of the
  # warnings that were suppressed in system headers. The benchmarks have no
  # commands of their own, and may borrow one that lacks their headers.
  local tidy=("clang-tidy-$tidy_llvm" --quiet "--extra-arg=-I$source_dir/include" --extra-arg=-isystem/usr/include/libxml2
    "--config-file=$source_dir/.clang-tidy"
    "--extra-arg="{-Wno-error,-Wno-unknown-warning-option,-fno-caret-diagnostics})
  run_on "$tidied" 1 "${tidy[@]}" -p "$build_dir"
  run_on is_for_windows 1 "${tidy[@]}" -p "$build_dir/windows/build"
  run_on is_for_msvc 1 "${tidy[@]}" -p "$build_dir/windows-msvc/build"
  tidy_windows_tool "${tidy[@]}"
  report_failures
}
