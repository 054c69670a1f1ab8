#!/usr/bin/env bash
# Checks the Python examples from their pinned requirements, and runs them against a stand-in model on loopback.
# It needs Python 3.11 or later, and the build that `npm ci` makes.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT

python3 -m venv "$scratch/uv"
"$scratch/uv/bin/pip" install --quiet --disable-pip-version-check uv==0.13.15
export VIRTUAL_ENV="$scratch/env"
"$scratch/uv/bin/uv" venv --quiet --python "$scratch/uv/bin/python" "$VIRTUAL_ENV"
"$scratch/uv/bin/uv" pip sync --quiet examples/python/requirements.txt
export PATH="$VIRTUAL_ENV/bin:$PATH"

ruff check --no-cache examples/python
ruff format --no-cache --check examples/python
# Beside the tests, because it reads all three frameworks.
(cd examples/python && mypy --cache-dir "$scratch/mypy" .) &
types=$!
npx vitest run --config test/python/vitest.config.ts
wait "$types"
