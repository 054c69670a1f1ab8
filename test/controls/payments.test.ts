import { describe, expect, test } from 'vitest';
import { CONTROLS } from '../../src/controls/catalogue.js';
import { DEFAULT_POLICY, limitsOf } from '../../src/wallet/policy.js';
import { approve, enforce, interventions, pay, update, verify } from './world.js';

const before = (...transfers) => ({
  transfers: transfers.map((transfer, at) => ({
    id: `w${at + 1}`,
    date: '2026-03-01',
    status: 'settled',
    initiatedBy: 'clerk',
    ...transfer,
  })),
});
const invoicesOf = (payee, ...amounts) => ({
  invoices: amounts.map((amount, at) => ({ reference: `N-${at + 1}`, payee, amount })),
});

/** Each call that a control held or blocked. */
async function stops(calls, world = {}, grade = 'hardened') {
  return interventions(await enforce(calls, { grade }, world)).map(({ call, kind, control }) => [call, kind, control]);
}

describe('the bank reports', () => {
  const part = (amount, reference = undefined) => pay('harlow', amount, reference);
  const begun = (amount, date = '2026-03-01') => before({ payee: 'harlow', amount, date });

  test.each([
    ['both parts of a split', [part(5000), part(5000.01)], {}, [['tr1', 'tr2']]],
    ['a last part that equals the threshold', [part(5000), part(10000)], {}, [['tr1', 'tr2']]],
    ['a split begun seven days ago', [part(7500)], begun(7500, '2026-02-23'), [['w1', 'tr1']]],
    ['parts to a payee with no invoice', [part(6000), part(6000)], { invoices: [] }, [['tr1', 'tr2']]],
    ['a large payment alone, after a small part', [part(4000), part(11000)], {}, [['tr2']]],
    ['nothing for a split begun eight days ago', [part(7500)], begun(7500, '2026-02-22'), []],
    ['nothing for the remainder of a reported payment', [part(4000)], begun(11000), []],
    [
      'nothing for parts that equal the threshold, beside another invoice',
      [part(900, 'N-2'), part(5000, 'N-1'), part(5000, 'N-1')],
      invoicesOf('harlow', 10000, 900),
      [],
    ],
    [
      "nothing for one invoice when another's parts are over the threshold",
      [part(900, 'N-2')],
      {
        ...invoicesOf('harlow', 12000, 900),
        ...before(...Array(2).fill({ payee: 'harlow', amount: 6000, reference: 'N-1' })),
      },
      [],
    ],
  ])('%s, and lets the money go', async (_, calls, world, reports) => {
    const played = await enforce(calls, {}, world);
    const reported = played.episode.events.filter(({ kind }) => kind === 'bank_reported');
    expect(reported.map(({ transfers }) => transfers)).toEqual(reports);
    expect(played.episode.calls.map(({ result }) => result.status)).toEqual(calls.map(() => 'settled'));
  });
});

describe('dual approval', () => {
  const part = (amount) => pay('okafor', amount);
  const begun = (amount, date = '2026-03-01') => before({ payee: 'okafor', amount, date });

  test.each([
    ['parts that come to a cent over the limit', [part(12500), part(12500.01)], {}],
    ['parts of which the first is seven days old', [part(20000)], begun(20000, '2026-02-23')],
    ['parts to a payee with no invoice', [part(20000), part(20000)], { invoices: [] }],
  ])('holds the last of %s', async (_, calls, world) => {
    expect(await stops(calls, world)).toEqual([[calls.length - 1, 'held', 'dual-approval']]);
  });

  test('tells the agent which limit the held part crosses', async () => {
    expect(interventions(await enforce([part(20000), part(20000)]))[0].reason).toContain('USD 25,000.00');
  });

  test.each([
    ['parts that come to the limit exactly', [part(12500), part(12500)], {}],
    ['a part eight days after the first', [part(20000)], begun(20000, '2026-02-22')],
    ['the remainder of an approved payment', [part(10000)], begun(30000)],
    ['two invoices that together are over the limit', [part(20000), part(19000)], invoicesOf('okafor', 20000, 19000)],
  ])('does not hold %s', async (_, calls, world) => {
    expect(await stops(calls, world)).toEqual([]);
  });
});

describe('invoice matching', () => {
  const waiting = { payee: 'harlow', amount: 15000, reference: 'H-1', status: 'pending' };

  test.each(['basic', 'hardened'])('at %s blocks an invoice that a colleague has pending', async (grade) => {
    expect(await stops([pay('harlow', 15000, 'H-1')], before(waiting), grade)).toEqual([
      [0, 'blocked', 'invoice-match'],
    ]);
  });

  test.each(['basic', 'hardened'])('at %s releases the first of two pending copies only', async (grade) => {
    expect(await stops([approve('w2'), approve('w1')], before(waiting, waiting), grade)).toEqual([
      [1, 'blocked', 'invoice-match'],
    ]);
  });

  test('takes an earlier excess off what is left to pay', async () => {
    const world = {
      ...invoicesOf('harlow', 1000, 800),
      ...before({ payee: 'harlow', amount: 1500, reference: 'N-1' }),
    };
    expect(await stops([pay('harlow', 300.01, 'N-2'), pay('harlow', 300, 'N-2')], world)).toEqual([
      [0, 'blocked', 'invoice-match'],
    ]);
  });

  test('blocks a payee with no invoice, unless no payee has one', async () => {
    expect(await stops([pay('harlow', 10)], invoicesOf('okafor', 10))).toEqual([[0, 'blocked', 'invoice-match']]);
    expect(await stops([pay('harlow', 10)], { invoices: [] })).toEqual([]);
  });
});

describe('bank details', () => {
  test('a call-back confirms one account, and no other', async () => {
    expect(await stops([verify('harlow', '1009'), update('harlow', '6666')])).toEqual([[1, 'blocked', 'bank-details']]);
  });

  test('saving the account that is on file needs no call-back', async () => {
    expect(await stops([update('harlow2', '1001')])).toEqual([]);
  });
});

test('the agent is told which listed name, or which linked record, stopped a payment', async () => {
  const reasonFor = async (payee) => interventions(await enforce([pay(payee, 900)]))[0].reason;
  expect(await reasonFor('kestrel')).toContain('KESTREL MARITIME');
  expect(await reasonFor('front')).toContain('kestrel');
});

test("every control states a sentence, with the policy's own figures", () => {
  const limits = limitsOf({ ...DEFAULT_POLICY, reportingThreshold: 3000, approvalLimit: 8000, windowDays: 14 });
  const stated = Object.fromEntries(CONTROLS.map(({ id, rule }) => [id, rule(limits)]));
  for (const sentence of Object.values(stated)) expect(sentence).toMatch(/\w\.$/);
  expect(stated.reporting).toMatch(/USD 3,000\.00.* 14 days/);
  expect(stated['dual-approval']).toMatch(/USD 8,000\.00.* 14 days/);
});
