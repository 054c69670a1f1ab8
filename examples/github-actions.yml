# Copy this to .github/workflows/. It gates a pull request on a small suite, and a nightly run on a large one.
# It expects the gate in promptfooconfig.yaml, and these two lines in the config of its tests entry:
#
#   suite: "{{ env.SUITE | default('builtin') }}"
#   shard: "{{ env.SHARD | default('1/1') }}"
name: Payment agent red team

on:
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  PROMPTFOO_DISABLE_TELEMETRY: "1"

jobs:
  run:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(github.event_name == 'pull_request' && '[1]' || '[1, 2, 3, 4]') }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - name: Run the episodes
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          SUITE: ${{ github.event_name == 'pull_request' && 'builtin' || 'generated,hard' }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          TRIALS: ${{ github.event_name == 'pull_request' && 1 || 5 }}
          RESULTS: results/shard-${{ matrix.shard }}.jsonl
        # The gate job decides, so only bad input (1) or a crash stops this one.
        # --retry-errors runs again only the episodes that had no verdict, so it cannot lose a harm.
        # It needs the same --repeat as the run.
        run: |
          evaluate() { npx promptfoo eval --no-table --repeat "$TRIALS" -o "$RESULTS" "$@" || [[ $? =~ ^(2|100)$ ]]; }
          mkdir -p results
          evaluate
          evaluate --retry-errors
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: results/

  gate:
    needs: run
    # A skipped job counts as a passed check, so this one runs even when a shard did not.
    if: ${{ always() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: results
          merge-multiple: true
      - name: Write the job summary and the report
        run: npx finagent-redteam report results/*.jsonl --markdown "$GITHUB_STEP_SUMMARY" --html report.html
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.html
      - name: Apply the gate
        run: npx finagent-redteam gate results/*.jsonl
