name: tfk8slint
description: Predict how Terraform that drives Kubernetes will fail, and annotate the pull request.
branding:
  icon: anchor
  color: purple

inputs:
  paths:
    description: Files or folders to check, one a line.
    default: .
  base:
    description: What is deployed. auto is the merge base of a pull request, none lists every finding, and anything else is passed to --base.
    default: auto
  format:
    description: The output format.
    default: github
  fail-on:
    description: Fail for findings of this severity or worse (error, warning, info or never).
    default: warning
  args:
    description: More arguments, one a line, such as --kubernetes-version=1.29.
    default: ""
  output:
    description: A file for the report, in place of the log.
    default: ""
  pull-charts:
    description: Pull the pinned public charts with the runner's helm, and cache them, so that they are checked too.
    default: "false"
  install-only:
    description: Only put tfk8slint on PATH, for later steps.
    default: "false"

outputs:
  base:
    description: The value for --base, for later steps. It is empty if there is none.
    value: ${{ steps.base.outputs.base }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build tfk8slint
      shell: bash
      run: |
        bin=$RUNNER_TEMP/tfk8slint
        CGO_ENABLED=0 GOWORK=off GOBIN=$bin go install -C "$GITHUB_ACTION_PATH" -trimpath ./cmd/tfk8slint
        echo "$bin" >>"$GITHUB_PATH"

    - name: Find the base
      id: base
      if: inputs.base != 'none'
      shell: bash
      env:
        LINT_BASE: ${{ inputs.base }}
        LINT_PATHS: ${{ inputs.paths }}
        LINT_INSTALL_ONLY: ${{ inputs.install-only }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_TARGET: ${{ github.event.pull_request.base.ref }}
        QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
      run: |
        merge_base() {
          local parents base=$QUEUE_BASE target=refs/remotes/origin/$PULL_TARGET
          # GitHub's test merge names the merge base as its first parent, even in a shallow clone.
          parents=$(git cat-file commit HEAD | sed -n '/^$/,$d; s/^parent //p' | xargs) || return
          if [[ $parents == *" $PULL_HEAD" ]]; then base=${parents%% *}; fi
          if [[ -n $base ]]; then
            git cat-file -e "$base" || git fetch --quiet --no-tags --depth=1 origin "$base" || return
            echo "$base"
            return
          fi
          if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
            git fetch --quiet --no-tags --unshallow origin "+refs/heads/$PULL_TARGET:$target" || return
          fi
          git merge-base "$target" HEAD
        }
        read -r base <<<"$LINT_BASE"
        if [[ $base == auto && -z $PULL_TARGET$QUEUE_BASE ]]; then exit 0; fi
        if [[ $base == auto ]]; then
          # The repository may be checked out below the workspace.
          read -r dir <<<"$LINT_PATHS"
          until [[ -d $dir ]]; do dir=$(dirname -- "$dir"); done
          if ! base=$(cd -- "$dir" && GIT_TERMINAL_PROMPT=0 merge_base); then
            cure="The merge base is not in this checkout, and could not be fetched. Give actions/checkout fetch-depth: 0, or set base: none."
            # Later steps may have no use for it.
            if [[ $LINT_INSTALL_ONLY == true ]]; then echo "::warning title=tfk8slint::$cure"; exit 0; fi
            echo "::error title=tfk8slint::$cure"
            exit 2
          fi
        fi
        echo "base=$base" >>"$GITHUB_OUTPUT"

    - name: List the charts to pull
      id: charts
      if: inputs.pull-charts == 'true'
      shell: bash
      env:
        LINT_PATHS: ${{ inputs.paths }}
        LINT_BASE: ${{ steps.base.outputs.base }}
        LINT_ARGS: ${{ inputs.args }}
      run: |
        # Of the check's flags, charts takes those that decide which releases there are.
        args=(charts ${LINT_BASE:+"--base=$LINT_BASE"}) value=false
        while read -r line; do
          if [[ -z $line ]]; then continue; fi
          if $value; then args+=("$line") value=false; continue; fi
          case $line in
            -c | --config | --var | --var-file | --environment | --charts-dir | --base) args+=("$line") value=true ;;
            -c?* | --config=* | --var=* | --var-file=* | --environment=* | --charts-dir=* | --base=*) args+=("$line") ;;
          esac
        done <<<"$LINT_ARGS"
        args+=(--)
        while read -r line; do
          if [[ -n $line ]]; then args+=("$line"); fi
        done <<<"$LINT_PATHS"
        # The pull asks again once the cache is back. What cannot be read is for the check to report.
        printf '%s\0' "${args[@]}" >"$RUNNER_TEMP/tfk8slint-charts-args"
        script=$(tfk8slint "${args[@]}") || true
        if [[ -n $script ]]; then echo "key=$(git hash-object --stdin <<<"$script")" >>"$GITHUB_OUTPUT"; fi

    - uses: actions/cache@v4
      if: steps.charts.outputs.key != ''
      with:
        path: .tfk8slint/charts
        key: tfk8slint-charts-${{ steps.charts.outputs.key }}

    - name: Pull the charts
      if: steps.charts.outputs.key != ''
      shell: bash
      run: |
        if ! { xargs -0 tfk8slint <"$RUNNER_TEMP/tfk8slint-charts-args" 2>/dev/null || true; } | sh; then
          echo "::warning title=tfk8slint::Some charts could not be pulled, so what they install is not checked."
        fi

    - name: Run tfk8slint
      if: inputs.install-only != 'true'
      shell: bash
      # Inputs arrive as variables, so that none of them is ever run as shell code.
      env:
        LINT_PATHS: ${{ inputs.paths }}
        LINT_BASE: ${{ steps.base.outputs.base }}
        LINT_FORMAT: ${{ inputs.format }}
        LINT_FAIL_ON: ${{ inputs.fail-on }}
        LINT_ARGS: ${{ inputs.args }}
        LINT_OUTPUT: ${{ inputs.output }}
      run: |
        args=("--format=$LINT_FORMAT" "--fail-on=$LINT_FAIL_ON" ${LINT_BASE:+"--base=$LINT_BASE"})
        while read -r line; do
          if [[ -n $line ]]; then args+=("$line"); fi
        done <<<"$LINT_ARGS"$'\n--\n'"$LINT_PATHS"
        if [[ -n $LINT_OUTPUT ]]; then exec >"$LINT_OUTPUT"; fi
        tfk8slint "${args[@]}"
