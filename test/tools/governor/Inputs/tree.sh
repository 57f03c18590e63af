# shellcheck shell=bash
# Builds fake system files in root/, and points Overthrow at them.

export OT_SYSTEM_ROOT=$PWD/root

# put PATH LINE...: in one step, as the watchdog may be reading.
put() {
  local file=$OT_SYSTEM_ROOT/$1
  shift
  mkdir -p "${file%/*}"
  printf '%s\n' "$@" >"$file.$$"
  mv "$file.$$" "$file"
}

# group FILE LINE...
group() {
  put "sys/fs/cgroup/$1" "${@:2}"
}

# fresh LINE...: a tree with nothing but /proc/self/cgroup.
fresh() {
  rm -rf "$OT_SYSTEM_ROOT"
  put proc/self/cgroup "$@"
}

mb() {
  echo $(($1 << 20))
}
