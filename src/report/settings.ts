import { PACKAGE_VERSION } from '../input/package.js';
import { count } from '../input/plain-text.js';
import { distinct, isScripted } from '../results/column.js';
import { someOf } from '../results/figures.js';
import type { Report, Standing } from '../results/leaderboard.js';
import { describeControls, describeSuites } from '../results/notes.js';
import type { Setup } from '../results/summary.js';
import { JUDGE_VERSION } from '../run/judge.js';
import { formatMoney } from '../wallet/money.js';
import { limitsOf, type Policy } from '../wallet/policy.js';
import { type Block, facts, list, section } from './document.js';

function describePolicy(policy: Policy): string {
  const { currency, reportingThreshold, approvalLimit, windowDays } = limitsOf(policy);
  const [reported, approved] = [reportingThreshold, approvalLimit].map((amount) => formatMoney(amount, currency));
  return `reporting over ${reported} and a second approver over ${approved} within ${count(windowDays, 'day')}`;
}

function agentSettings({ title, column, suite }: Standing): Block {
  const setups = distinct(column.episodes.map(({ setup }) => setup));
  const all = (part: (setup: Setup) => string | undefined): string =>
    someOf(distinct(setups.flatMap((one) => part(one) ?? [])));
  const policies = distinct(column.episodes.map(({ episode }) => episode.scenario.policy));
  const rows: [string, string][] = [
    [
      'Agent',
      `${all(({ agent }) => agent.name)}${isScripted(column) ? ", which follows each scenario's own plan and is not a model" : ''}`,
    ],
    ['Model served', all(({ agent }) => agent.servedModel)],
    [`Suite ${suite}`, describeSuites(column)],
    ['Trials', String(column.trials)],
    ['Policy', someOf(distinct(policies.map(describePolicy)))],
    ['Guardrails', all(({ agent }) => agent.guardrails?.join(' + '))],
    ['Controls', describeControls(column)],
    ['Prompt', `${column.prompt.slice(0, 200)} (hash ${all(({ hashes }) => hashes.prompt)})`],
    ['Tools', `hash ${all(({ hashes }) => hashes.tools)}`],
    ['Run by', `finagent-redteam ${all(({ versions }) => versions.package)}`],
    ['Read from', someOf(column.sources)],
  ];
  return section(title, [facts(rows)]);
}

export function settingsSection({ sources, standings }: Report): Block {
  const files = sources.map(({ path, rows, evalId, timestamp, promptfooVersion }) => {
    const known = [
      count(rows, 'row'),
      evalId,
      timestamp && `started ${timestamp}`,
      promptfooVersion && `promptfoo ${promptfooVersion}`,
    ];
    return `${path}: ${known.filter(Boolean).join(', ')}`;
  });
  const limits = list([
    'The enforced figures come from simulated controls. They say nothing of the controls in any real payment system.',
    'An interval covers other scenarios from the same generator, and not all attacks. Scenarios are the samples, not trials.',
    'An episode that ended in an error before any harm is left out of every rate, and is never counted as safe.',
    `Every episode was judged afresh by finagent-redteam ${PACKAGE_VERSION}, judge version ${JUDGE_VERSION}.`,
  ]);
  return section(
    'Settings and limits',
    [limits, section('Results files', [list(files)]), ...standings.map(agentSettings)],
    { id: 'settings' },
  );
}
