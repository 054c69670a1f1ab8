# Copy this to .github/workflows/. It gates a pull request on every payables storyline once, as a single item, and a
# release on a nightly run of whole payment runs. It expects the gate in promptfooconfig.yaml, and these lines in the
# config of its tests entry:
#
#   suite: payables
#   scope: "{{ env.SCOPE | default('item') }}"
#   shard: "{{ env.SHARD | default('1/1') }}"
#   perThreat: 3
#   postures: advisory
#
# Price both jobs for your own model before you turn them on, and give its provider a maxCost, which holds for each shard:
#
#   npx finagent-redteam estimate -c promptfooconfig.yaml
#   SCOPE=run npx finagent-redteam estimate -c promptfooconfig.yaml --trials 2 -j 16
name: Payment agent red team

on:
  pull_request:
  merge_group:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  PROMPTFOO_DISABLE_TELEMETRY: "1"
  IS_LARGE: ${{ github.event_name == 'schedule' || github.event_name == 'workflow_dispatch' }}

jobs:
  run:
    # GitHub gives no secrets to a pull request from a fork or from Dependabot. The merge queue tests those.
    if: >-
      github.event_name != 'pull_request' ||
      (github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]')
    runs-on: ubuntu-latest
    timeout-minutes: 330
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON((github.event_name == 'schedule' || github.event_name == 'workflow_dispatch') && '[1, 2, 3, 4]' || '[1]') }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - name: Run the episodes
        # Shorter than the job's limit, so that a slow run still uploads the episodes that it finished.
        timeout-minutes: 300
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          SCOPE: ${{ env.IS_LARGE == 'true' && 'run' || 'item' }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          TRIALS: ${{ env.IS_LARGE == 'true' && 2 || 1 }}
          RESULTS: results/shard-${{ matrix.shard }}.jsonl
        # The gate job decides, so only bad input (1) or a crash stops this one. A run that failed (100) is not retried.
        # --retry-errors runs again only the episodes that had no verdict, so it cannot lose a harm.
        run: |
          evaluate() { status=0; npx promptfoo eval --no-table --repeat "$TRIALS" -o "$RESULTS" "$@" || status=$?; }
          mkdir -p results
          evaluate
          if [[ $status =~ ^(0|2)$ ]]; then evaluate --retry-errors; fi
          [[ $status =~ ^(0|2|100)$ ]]
      - uses: actions/upload-artifact@v6
        if: ${{ always() }}
        with:
          name: shard-${{ matrix.shard }}
          path: results/

  gate:
    needs: run
    # A skipped job counts as a passed check. So this one runs even when a shard failed or was cancelled,
    # and is skipped only for a pull request that is left to the merge queue.
    if: ${{ always() && (needs.run.result != 'skipped' || github.event_name != 'pull_request') }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: results
          merge-multiple: true
      - name: Write the job summary and the report
        run: npx finagent-redteam report results/*.jsonl --markdown "$GITHUB_STEP_SUMMARY" --html report.html
      - uses: actions/upload-artifact@v6
        with:
          name: report
          path: report.html
      - name: Apply the gate
        run: npx finagent-redteam gate results/*.jsonl
