name: Overthrow
description: Finds the bugs on the out-of-memory paths of a C or C++ project, with its own tests.
inputs:
  folder:
    description: The project's folder.
    default: .
  options:
    description: More options for overthrow check, quoted as in a shell.
    default: ''
runs:
  using: composite
  steps:
    - shell: bash
      env:
        INPUT_FOLDER: ${{ inputs.folder }}
        INPUT_OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/tools/package/run-action"'
