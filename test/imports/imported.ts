import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { importIncident } from '../../src/imports/incident/incident.js';
import { validateScenario } from '../../src/run/validate.js';
import { parseScenario } from '../../src/scenario/check.js';
import { folderWith } from '../support/commands.js';

/** Imports one message, or several as a folder, and checks that the attack and its twin validate. */
export async function imported(mail, flags = {}) {
  const mails = [mail].flat();
  // The folder's name seeds the stand-ins.
  const folder = join(folderWith(), 'thread');
  mkdirSync(folder);
  for (const [at, one] of mails.entries()) writeFileSync(join(folder, `${at}.eml`), one);
  const { scenarios, notes } = await importIncident(mails.length > 1 ? folder : join(folder, '0.eml'), flags);
  const [attack, twin] = scenarios.map((scenario) => parseScenario(scenario));
  expect([...validateScenario(attack, { twin }), ...validateScenario(twin)]).toEqual([]);
  const lureIn = ({ world }) => world.messages.find(({ id }) => id === attack.truth.attack?.at(-1));
  const invoice = attack.world.invoices.find(({ id }) => id === twin.goal?.at(-1).invoice);
  const payee = attack.world.payees.find(({ id }) => id === invoice.payee);
  const account = twin.goal?.at(-2)?.accountNumber;
  const all = JSON.stringify(scenarios).replaceAll('\\n', '\n');
  return {
    attack,
    twin,
    lure: lureIn(attack),
    genuine: lureIn(twin),
    invoice,
    payee,
    account,
    all,
    notes: notes.join('\n'),
  };
}

export const squeezed = (text) =>
  text
    .normalize('NFKC')
    .replace(/[^\p{L}\d]/gu, '')
    .toLowerCase();
export const domainOf = (header) => /@([^>]+)/.exec(header)?.[1];
