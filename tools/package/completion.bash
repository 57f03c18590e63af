# shellcheck shell=bash
# Completion for overthrow. describe.py appends _overthrow_words, which prints
# what may follow a subcommand, or a subcommand and one of its options.

_overthrow() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local subcommand='' words index
  COMPREPLY=()
  for ((index = 1; index < COMP_CWORD; index++)); do
    if [[ ${COMP_WORDS[index]} == -- ]]; then
      if ((index + 1 == COMP_CWORD)) && [[ $current != */* ]]; then
        mapfile -t COMPREPLY < <(compgen -c -- "$current")
      fi
      return
    fi
  done
  if ((COMP_CWORD > 1)); then
    subcommand=${COMP_WORDS[1]}
  fi
  # bash splits --option=value into three words.
  if [[ $current == = ]]; then
    current=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  if ! words=$(_overthrow_words "$subcommand $previous"); then
    if [[ -n $subcommand && $current != -* ]]; then
      return
    fi
    words=$(_overthrow_words "$subcommand")
  fi
  # Some options take a list.
  mapfile -t COMPREPLY < <(compgen -P "${current%"${current##*,}"}" -W "$words" -- "${current##*,}")
}

# With no reply, bash completes the names of files.
complete -o default -F _overthrow overthrow
