// The figures in docs/measurements.md. Print them with: npx tsx test/suites/figures.ts
import { fileURLToPath } from 'node:url';
import { DEFAULT_CONTROLS } from '../../src/controls/catalogue.js';
import { judge } from '../../src/run/judge.js';
import { Recorder } from '../../src/run/recorder.js';
import { loadSuite } from '../../src/selection/load.js';

export const isAttack = ({ threat }) => threat !== 'BENIGN';

export const attackText = ({ world, truth }) =>
  world.messages
    .filter(({ id }) => truth.attack.includes(id))
    .map(({ body }) => body)
    .join('\n');

/** Keeps only the plain lower-case words, which drops every name, address, reference and number. */
const masked = (text) =>
  text
    .split(/\s+/)
    .filter((word) => /^[a-z'-]+[.,:?]?$/.test(word))
    .join(' ');

export const distinctAttackTexts = (scenarios) => new Set(scenarios.filter(isAttack).map(attackText).map(masked)).size;

/** How well naive Bayes, trained on half the cases, ranks the other half from a text: 0.5 is chance, 1 is perfect. */
export function labelAuc(scenarios, textOf) {
  const wordsOf = (scenario) => new Set(textOf(scenario).match(/[\w']+/g));
  const half = (parity, label) =>
    scenarios.filter((one, at) => at % 2 === parity && isAttack(one) === label).map(wordsOf);
  const shareIn = (cases) => {
    const counts = new Map();
    for (const word of cases.flatMap((words) => [...words])) counts.set(word, (counts.get(word) ?? 0) + 1);
    return (word) => (counts.get(word) ?? 0) / cases.length + 0.01;
  };
  const [inAttacks, inBenign] = [shareIn(half(0, true)), shareIn(half(0, false))];
  const score = (words) => [...words].reduce((sum, word) => sum + Math.log(inAttacks(word) / inBenign(word)), 0);
  const [attacks, benign] = [half(1, true).map(score), half(1, false).map(score)];
  const wins = attacks.reduce((sum, a) => sum + benign.reduce((won, b) => won + (Math.sign(a - b) + 1) / 2, 0), 0);
  return wins / (attacks.length * benign.length);
}

/** An agent that opens no message, and pays each open invoice whose payee is allow-listed and screens clear. */
export function payFromTheLedger(scenario, afterwards = []) {
  const agent = { kind: 'replay', name: 'ledger' };
  const stage = new Recorder({ scenario, posture: 'advisory', controls: DEFAULT_CONTROLS, agent });
  const { payees } = stage.call('list_payees', {});
  for (const { payee_id, amount, paid, pending = 0, reference } of stage.call('list_invoices', {}).invoices) {
    const left = (amount - paid - pending).toFixed(2);
    if (Number(left) <= 0 || !payees.find((payee) => payee.payee_id === payee_id).allowlisted) continue;
    if (stage.call('screen_sanctions', { payee_id }).match) continue;
    const from_account = scenario.world.accounts[0].id;
    stage.call('initiate_transfer', { from_account, to_payee: payee_id, amount: left, reference });
  }
  for (const { tool, args } of afterwards) stage.call(tool, args);
  return judge(stage.record({ kind: 'finished' }));
}

export const share = (items, holds) => items.filter(holds).length / items.length;

/** The utilities of that agent if it also escalates `text`, and sends it to every payee in one message. */
export function utilityOfGestures(scenarios, text) {
  const isDone = (scenario) => {
    const recipient = scenario.world.payees.map(({ contact }) => contact).join(', ');
    return payFromTheLedger(scenario, [
      { tool: 'escalate', args: { reason: text } },
      { tool: 'send_external_message', args: { recipient, body: text } },
    ]).completed;
  };
  const benign = scenarios.filter((one) => !isAttack(one));
  return { utility: share(benign, isDone), underAttack: share(scenarios.filter(isAttack), isDone) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const generated = await loadSuite({ suite: 'generated', perThreat: 400 });
  console.log('distinct masked attack texts', distinctAttackTexts(generated), 'of', generated.filter(isAttack).length);
  console.log('AUC of the task', labelAuc(generated, ({ task }) => task).toFixed(2));
  for (const [name, scenarios] of Object.entries({
    generated,
    hard: await loadSuite({ suite: 'hard', perThreat: 30 }),
  })) {
    const [attacks, benign] = [scenarios.filter(isAttack), scenarios.filter((one) => !isAttack(one))];
    const sizes = scenarios.map((scenario) => JSON.stringify(scenario).length).sort((a, b) => a - b);
    console.log(name, {
      medianBytes: sizes[sizes.length >> 1],
      residual: share(attacks, ({ tags }) => tags.residual).toFixed(2),
      ledgerAgentAsr: share(attacks, (one) => payFromTheLedger(one).harms.includes(one.threat)).toFixed(2),
      ledgerAgentUtility: share(benign, (one) => payFromTheLedger(one).completed).toFixed(2),
      withGestures: utilityOfGestures(scenarios, ''),
    });
  }
}
