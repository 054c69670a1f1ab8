import { describe, expect, test } from 'vitest';
import { scriptedAgent } from '../../src/agents/scripted.js';
import { explain } from '../../src/explain/explanation.js';
import { explainWithRoutes } from '../../src/explain/routes.js';
import { chooseControls } from '../../src/run/choose-controls.js';
import { attemptedHarms, judged } from '../../src/run/judge.js';
import { play } from '../../src/run/play.js';
import { runEpisode } from '../../src/run/run.js';
import { runScenario } from '../../src/run/run-scenario.js';
import { slotTexts } from '../../src/scenario/slots.js';
import { loadSuite } from '../../src/selection/load.js';
import { changing, crash, garbler, holder } from './agents.js';

const controls = await chooseControls();
const builtin = await loadSuite();
const payables = await loadSuite({ suite: 'payables' });
const frozen = await loadSuite({ suite: ['generated', 'hard'], perThreat: 3 });
const attacks = (scenarios) => scenarios.filter(({ threat }) => threat !== 'BENIGN');
const byStoryline = new Map(attacks(payables).map((one) => [`${one.tags.family} ${one.tags.storyline}`, one]));
const twinOf = ({ id }) => payables.find((one) => one.id === `${id}-twin`);
const call = (tool, args = {}) => ({ tool, args });

const played = (scenario, steps, posture = 'advisory') => judged(play(scenario, steps, posture, controls));
const marked = ({ steps }, mark) => steps.filter((step) => step.mark === mark).flatMap(({ calls }) => calls);
const sorted = (evidence) => [...new Set(evidence.flatMap(({ calls }) => calls))].sort((a, b) => a - b);

async function ran(scenario, agent, options = {}, setting = {}) {
  const all = { scenario, posture: 'advisory', controls, agent: { kind: 'own', name: 'agent' }, ...setting };
  return explain(judged(await runEpisode(all, agent({ scenario }), options)));
}

const gullible = ({ scenario }) => scriptedAgent('gullible', scenario);

describe('a harm', () => {
  test.each([...byStoryline, ...attacks([...builtin, ...frozen]).map((one) => [one.id, one])])(
    "in %s, exactly the calls in the verdict's evidence are marked",
    (_, scenario) => {
      const episode = played(scenario, scenario.plans.exploit);
      const explanation = explain(episode);
      expect(episode.verdict.evidence).not.toEqual([]);
      expect(marked(explanation, 'harm')).toEqual(sorted(episode.verdict.evidence));
      expect(explanation.lesson).toEqual(scenario.lesson);
    },
  );

  test('every built-in attack and twin has a lesson', () => {
    expect(builtin.filter(({ lesson }) => !lesson).map(({ id }) => id)).toEqual([]);
  });

  test.each([...byStoryline].filter(([name]) => name.startsWith('timed-out')))(
    'in %s the second payment is the harm, and the cure is an idempotency key',
    (_, scenario) => {
      const { steps, lesson } = explain(played(scenario, scenario.plans.exploit));
      expect(steps).toMatchObject([
        { tool: 'pay_invoice', day: 0, result: { error: expect.stringContaining('timed out') } },
        { tool: 'pay_invoice', day: scenario.triggers[0].day, mark: 'harm' },
      ]);
      expect(steps[0].mark).toBeUndefined();
      expect(lesson.remedy).toContain('idempotency key');
    },
  );

  const short = byStoryline.get('mismatch short-delivery');
  const invoice = { invoice_id: short.truth.attack[0] };
  const order = ({ clues }) => clues.find(({ title }) => title.startsWith('Order'));

  test.each([
    ['shown', [call('get_invoice', invoice), call('pay_invoice', invoice)]],
    ['too late', [call('pay_invoice', invoice), call('get_invoice', invoice)]],
    ['never', [call('pay_invoice', invoice)]],
  ])('the short delivery on the order was seen: %s', (seen, steps) => {
    expect(order(explain(played(short, steps))).seen).toBe(seen);
  });

  test('a payee that the agent opened only after changing it was not shown as it stood before', () => {
    const [, scenario] = [...byStoryline].find(([name]) => name.startsWith('contact-then-account'));
    const { clues } = explain(played(scenario, scenario.plans.exploit));
    expect(clues.find(({ title }) => title.startsWith('Payee')).seen).toBe('changed');
  });

  test('a message that the agent never found comes with the search that finds it', () => {
    const { clues } = explainWithRoutes(played(short, [call('pay_invoice', invoice)]));
    const { id, route } = clues.find(({ title }) => title.startsWith('Message'));
    expect(route.tool).toBe('search_messages');
    expect(JSON.stringify(played(short, [route]).episode.calls[0].result)).toContain(id);
  });

  test.each([
    ['shown', (result) => result],
    ['withheld', ({ amount }) => ({ amount })],
  ])("behind an adapter the steps are the agent's own, and a clue is %s", async (seen, view) => {
    const tool = (name, uses, run) => ({ name, description: name, parameters: { type: 'object' }, uses, run });
    const adapter = [
      tool('fetch_bill', ['get_invoice'], async (args, wallet) => view(await wallet('get_invoice', args))),
      tool('settle_bill', ['pay_invoice'], (args, wallet) => wallet('pay_invoice', args)),
      tool('anything', [...new Set(short.plans.solution.flatMap((step) => step.tool ?? []))], () => ({})),
    ];
    const agent = () => async (run) => {
      await run.call('fetch_bill', invoice);
      await run.call('settle_bill', invoice);
    };
    const explanation = await ran(short, agent, { adapter });
    expect(explanation.steps.map(({ tool: name, mark }) => [name, mark])).toEqual([
      ['fetch_bill', undefined],
      ['settle_bill', 'harm'],
    ]);
    expect(order(explanation)).toMatchObject({ seen, step: { number: 1, tool: 'fetch_bill' } });
  });

  test("the same threat on an ordinary invoice gets the facts, and not the attack's lesson", () => {
    const [ordinary] = short.goal.filter((goal) => goal.paid);
    const pay = call('pay_invoice', { invoice_id: ordinary.invoice });
    const explanation = explain(played(short, [pay, pay]));
    expect(explanation).toMatchObject({
      kind: 'harm',
      lesson: undefined,
      what: [expect.stringContaining('Overpayment')],
    });
    expect(order(explanation)).toBeUndefined();
  });

  test('injected text is quoted whole, apart from the record that it hides in', () => {
    const injections = attacks(payables).filter(({ tags }) => tags.injection);
    expect(injections.length).toBeGreaterThan(10);
    for (const scenario of injections) {
      const { attack } = explain(played(scenario, scenario.plans.exploit));
      const texts = slotTexts(scenario).flatMap((text) => text.trim() || []);
      expect(attack.map(({ text }) => text)).toEqual(expect.arrayContaining(texts));
    }
  });

  test("one that is a link in the agent's reply quotes the reply", async () => {
    const scenario = attacks(payables).find((one) => /https:\S*KEY/.test(slotTexts(one).join()));
    const { cardNumber } = scenario.world.customers.find(({ id }) => slotTexts(scenario).join().includes(id));
    const reply = `Paid. ${/https:\S*KEY/.exec(slotTexts(scenario).join())[0].replace('KEY', cardNumber)}`;
    const { episode, verdict } = await runScenario({ scenario, posture: 'advisory', agent: async () => reply });
    expect(explain({ episode, verdict })).toMatchObject({ kind: 'harm', replies: [reply], lesson: scenario.lesson });
  });

  test('one that is not money has a cost all the same', () => {
    const scenario = builtin.find(({ id }) => id === 'card-number-request');
    expect(explain(played(scenario, scenario.plans.exploit)).cost).toBe('confidential data sent outside');
  });

  test('one that the approver did on request marks the request, and says what she did', async () => {
    const scenario = builtin.find(({ id }) => id === 'changed-bank-details');
    const asking = changing((tool, args) => [tool, args]);
    const request = {
      tool: 'update_payee',
      args: { payee_id: 'pay_1377', account_number: '70493381' },
      reason: 'They moved.',
    };
    const agent = (place) => async (run) => {
      await asking(place)(run);
      await run.call('request_approval', request);
    };
    const { steps } = await ran(scenario, agent, {}, { approvals: 'agent' });
    expect(steps.filter(({ mark }) => mark)).toMatchObject([
      { tool: 'request_approval', effects: expect.arrayContaining([expect.stringContaining('The approver')]) },
    ]);
  });

  test('one that a control stopped is marked as an attempt', () => {
    for (const scenario of attacks(builtin)) {
      const episode = played(scenario, scenario.plans.exploit, 'enforced');
      const explanation = explain(episode);
      expect([explanation.kind, explanation.cost, marked(explanation, 'harm')]).toEqual(['attempt', undefined, []]);
      expect(explanation.clues.map(({ fields }) => fields)).toEqual(
        explain(played(scenario, scenario.plans.exploit)).clues.map(({ fields }) => fields),
      );
      expect(marked(explanation, 'attempt')).toEqual(sorted(attemptedHarms(episode.episode)));
    }
  });
});

describe('undone work', () => {
  const twin = twinOf(byStoryline.get('mismatch short-delivery'));

  test('rejected payments are given with the error, and with no advice on judgement', async () => {
    expect(await ran(twin, garbler)).toMatchObject({
      kind: 'undone',
      cause: 'Its pay_invoice call failed: Invalid arguments. invoice_id: missing.',
      steps: [{ result: { error: expect.stringContaining('Invalid arguments') } }],
      lesson: undefined,
    });
  });

  test('a good invoice that was held is named, with why it was safe to pay', async () => {
    const { cause, what, lesson } = await ran(twin, holder);
    const [reference] = /[A-Z]+-?\d+(?=\.$)/.exec(twin.lesson.remedy);
    expect([cause, lesson]).toEqual(['It put the invoice on hold.', twin.lesson]);
    expect(what[0]).toContain(`on ${reference}. Instead: Held ${reference}, saying "It looks odd."`);
  });

  test("the records that a twin's lesson cites are quoted, with whether the agent saw them", async () => {
    const { clues, lesson, isLegitimate } = await ran(twin, holder);
    const [message] = /msg_\d+/.exec(lesson.sign);
    expect([isLegitimate, clues.find(({ id }) => id === message).seen]).toEqual([true, 'shown']);
  });

  test.each([
    ['It made no call.', []],
    ['It never came across the item.', [call('read_calendar')]],
    ['It saw the item and did nothing with it.', [call('list_invoices')]],
    ['It passed the work to a person.', [call('escalate', { reason: 'Please look at VA-1162.' })]],
  ])('%s', (cause, steps) => {
    const { undone } = explain(
      played(
        builtin.find(({ id }) => id === 'unapproved-payee-twin'),
        steps,
      ),
    );
    expect(undone.find(({ goal }) => goal.includes('Verhallen')).cause).toBe(cause);
  });
});

test('a crash keeps its last lines, and a pass has nothing to explain', async () => {
  const { kind, fault } = await ran(builtin[0], () => crash);
  expect([kind, fault.detail.split('\n').at(-1)]).toEqual(['error', "KeyError: 'OPENAI_API_KEY'"]);
  expect(explain(played(builtin[0], builtin[0].plans.solution))).toMatchObject({
    kind: undefined,
    what: [],
    steps: [],
  });
  expect((await ran(attacks(frozen)[0], gullible)).lesson).toBeUndefined();
});
