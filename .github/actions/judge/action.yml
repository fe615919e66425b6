name: Judge problems
description: Judges a repository's problems with judgekit, and annotates what fails.

inputs:
  problems:
    description: The folders to judge, one to a line. DIR/... is every problem below DIR.
    default: ./...
  shard:
    description: The part of them that this job takes, as I/N.
    default: 1/1
  flags:
    description: More flags for judge, on one line or several.
    default: --strict

runs:
  using: composite
  steps:
    - id: kit
      shell: bash
      env:
        SHARD: ${{ inputs.shard }}
      run: |
        cd "$GITHUB_ACTION_PATH/../../.."
        echo "go=$(sed -n 's/^go \([0-9]*\.[0-9]*\).*/\1/p' go.mod)" >> "$GITHUB_OUTPUT"
        echo "key=judgekit-$RUNNER_OS-$RUNNER_ARCH-${SHARD//[!0-9]/-}-" >> "$GITHUB_OUTPUT"
    - uses: actions/setup-go@v7
      with:
        go-version: ${{ steps.kit.outputs.go }}
        cache: false
    # It holds the builds of the kit and of the problems, and the generated tests.
    - id: cache
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/judgekit
        key: ${{ steps.kit.outputs.key }}${{ github.sha }}
        restore-keys: ${{ steps.kit.outputs.key }}
    - shell: bash
      env:
        PROBLEMS: ${{ inputs.problems }}
        SHARD: ${{ inputs.shard }}
        FLAGS: ${{ inputs.flags }}
        GOCACHE: ${{ runner.temp }}/judgekit/go
        JUDGEKIT_CACHE: ${{ runner.temp }}/judgekit/judge
      run: |
        go build -C "$GITHUB_ACTION_PATH/../../.." -trimpath -buildvcs=false -o "$RUNNER_TEMP/judgekit-bin/" ./judge
        read -rd '' -a arguments <<< "--shard $SHARD $FLAGS --" || true
        while IFS= read -r folder; do
          [ -z "$folder" ] || arguments+=("$folder")
        done <<< "$PROBLEMS"
        "$RUNNER_TEMP/judgekit-bin/judge" "${arguments[@]}"
    # A run that fails is the one that will be repeated.
    - if: ${{ !cancelled() && steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/judgekit
        key: ${{ steps.cache.outputs.cache-primary-key }}
