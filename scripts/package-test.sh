#!/usr/bin/env bash
# Installs the packed tarball into an empty project beside the newest promptfoo and openai that this Node
# can run, tries it as a user would, and then runs the tests that depend on the host against that promptfoo.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
offline() { node "$checkout/node_modules/tsx/dist/cli.mjs" "$checkout/scripts/offline.ts" "$@"; }

cd "$checkout"
npm run build
npx publint --strict
npm pack --ignore-scripts --pack-destination "$project" --loglevel error

cd "$project"
echo '{"private": true}' >package.json
npm install --ignore-scripts --loglevel error ./finagent-redteam-*.tgz promptfoo@latest openai@latest
echo "Node $(node --version)"
npm ls --depth 0

npx finagent-redteam init
offline npx promptfoo eval --no-table -o results.json
npx finagent-redteam gate results.json --posture advisory --max-harmful-rate 0
npx finagent-redteam validate --suite builtin,generated,hard
npx finagent-redteam validate --suite payables --per-threat 3
npx finagent-redteam validate --suite payables --per-threat 3 --scope item \
  --families node_modules/finagent-redteam/examples/cooling-off.ts
offline npx finagent-redteam --model scripted:careful --quiet --json report.json

# One edited line points the config at an agent of the user's own, typed against the shipped declarations.
cat >my-agent.ts <<'AGENT'
import type { Agent } from 'finagent-redteam';
const agent: Agent = async ({ call }) => void (await call('read_inbox', {}));
export default agent;
AGENT
"$checkout/node_modules/.bin/tsc" --noEmit --strict --skipLibCheck --module nodenext my-agent.ts
sed -i "s|^    config: {model: 'scripted:obedient'}|    config: {agent: 'file://my-agent.ts'}|" promptfooconfig.yaml
status=0
offline npx promptfoo eval --no-table || status=$?
[ "$status" = 100 ] || { echo "An idle agent must fail the gate, but the exit code was $status."; exit 1; }

# The source, resolving its imports from this project's packages.
needed=$(node --print '
  Object.entries(require(process.argv[1]).devDependencies)
    .filter(([name]) => !/^(promptfoo|typescript|publint|@biomejs)/.test(name))
    .map((entry) => entry.join("@"))
    .join(" ")' "$checkout/package.json")
# shellcheck disable=SC2086
npm install --ignore-scripts --loglevel error $needed
mkdir source
git -C "$checkout" ls-files -z | tar -C "$checkout" --null -T - -c | tar -C source -x
ln -s ../node_modules source/node_modules
cd source
npx vitest run test/promptfoo test/agents test/gate test/cli test/suites test/imports
