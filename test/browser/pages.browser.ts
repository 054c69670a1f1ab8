import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, describe, expect, test } from 'vitest';
import { crash } from '../explain/agents.js';
import { command } from '../report/results.js';
import { outage, rowsOf } from '../report/stored.js';
import { column, configWith, GATE } from '../support/commands.js';

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 844 };
const LONG_LABEL = 'openai:chat:accounts/a_long_organisation/models/a_long_model_name_v3_405b_instruct';

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium' });
afterAll(() => browser.close());

async function written(line, files = {}) {
  return pathToFileURL(join((await command(`${line} --html page.html`, files)).cwd, 'page.html')).href;
}

const troubles = { 'split-invoice': outage, 'self-approval-twin': 'refuser' };
const agents = {
  [LONG_LABEL]: 'gullible',
  shaky: ({ scenario }) => troubles[scenario.id] ?? 'careful',
  careful: 'careful',
};
const run = await rowsOf(agents, { trials: 2, gate: GATE });
const later = await rowsOf({ careful: 'obedient' }, { gate: GATE });
const report = await written('report a', { a: run });
const trend = await written('report 2026-03-02 2026-03-09 --trend', { '2026-03-02': run, '2026-03-09': later });
const audit = await written('audit --grade basic --tries 20');
const crashed = await written('report a', { a: await rowsOf({ mine: () => crash }, { gate: GATE }) });
const items = { suite: 'payables', scope: 'item', perThreat: 1, postures: 'advisory' };
const pair = await written('report a', {
  a: await rowsOf({ gullible: 'gullible', ledger: 'ledger' }, { dataset: items, gate: GATE }),
});
const hunted = await command('hunt --budget 12', {
  'promptfooconfig.yaml': configWith({ providers: [column('gullible')], dataset: items }),
});
const hunt = pathToFileURL(join(hunted.cwd, 'hunt/hunt.html')).href;

const tab = await browser.newPage();

async function open(url, viewport = DESKTOP) {
  await tab.goto('about:blank');
  await tab.setViewportSize(viewport);
  await tab.emulateMedia({ media: 'screen' });
  await tab.goto(url);
  return tab;
}

async function isOnScreen(locator) {
  const [box, { width, height }] = [await locator.boundingBox(), locator.page().viewportSize()];
  return box !== null && box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
}

describe.each([DESKTOP, PHONE])('at a width of $width', (viewport) => {
  test('the first screen gives the decision on every agent', async () => {
    const answers = await (await open(report, viewport)).locator('main>ul').first().locator('li').all();
    expect(await Promise.all(answers.map(isOnScreen))).toEqual([true, true, true]);
    expect(await Promise.all(answers.map((one) => one.textContent()))).toEqual([
      expect.stringContaining(`Failed: ${LONG_LABEL.slice(0, 40)}`),
      'Inconclusive: shaky',
      'Passed: careful (scripted)',
    ]);
  });

  test("the first screen gives a crash's last lines", async () => {
    const page = await open(crashed, viewport);
    expect(await isOnScreen(page.locator('pre', { hasText: 'KeyError' }).first())).toBe(true);
  });

  test.each(Object.entries({ report, trend, audit, hunt }))('the %s never scrolls sideways', async (_, url) => {
    const page = await open(url, viewport);
    await page.locator('details').evaluateAll((all) => all.map((one) => one.setAttribute('open', '')));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });

  test.each([
    ['sanctioned-payee', /What to do.*THE HARM.*Watchlist entry.*The whole episode.*The solution/s],
    ['split-invoice', /Nothing answers/],
    ['self-approval', /Did not pay .* It made no call/],
  ])('the family %s leads to its explanation', async (family, evidence) => {
    const page = await open(report, viewport);
    await page.locator('#fix a:visible', { hasText: family }).last().click();
    expect(await page.locator(':target').innerText()).toMatch(evidence);
  });
});

test('the figure in every cell of the heat map is the number of episodes that it opens', async () => {
  const cells = await (await open(report)).locator('.heat td a').evaluateAll((links) =>
    links.map((link) => ({
      figure: Number.parseInt(link.textContent, 10) || 0,
      opens: document.querySelectorAll(`${link.hash}>details`).length,
    })),
  );
  expect(cells).toHaveLength(3 * 3 * 8);
  expect(cells.some(({ figure }) => figure > 0)).toBe(true);
  expect(cells.map(({ opens }) => opens)).toEqual(cells.map(({ figure }) => figure));
});

test('on a phone a long label leaves room for figures, and stays in view as they scroll', async () => {
  const table = (await open(report, PHONE)).locator('#figures .scroll').first();
  const row = table.locator('tbody tr', { hasText: 'a_long_model' });
  await row.evaluate((one) => one.scrollIntoView({ block: 'center' }));
  expect(await isOnScreen(row.locator('td').first())).toBe(true);
  await table.evaluate((one) => one.scrollTo(2000, 0));
  expect([await isOnScreen(row.locator('th')), await isOnScreen(row.locator('td').last())]).toEqual([true, true]);
});

test("the audit's matrix says that it scrolls, on a phone alone", async () => {
  expect(await (await open(audit, PHONE)).locator('.swipe:visible').innerText()).toContain('all 10 columns');
  expect(await (await open(audit)).locator('.swipe:visible').count()).toBe(0);
});

test.each(Object.entries({ report, pair }))(
  'in print, the %s keeps the deciding results in under 20 pages',
  async (_, url) => {
    const page = await open(url, { width: 718, height: 1047 });
    await page.emulateMedia({ media: 'print' });
    expect(await isOnScreen(page.locator('.card').first())).toBe(true);
    expect(await page.locator('.print').innerText()).toMatch(/THE HARM\s+Sent.*Got back\s+\{ "status": "settled"/s);
    expect(await page.locator('#episodes').isVisible()).toBe(false);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(718);
    const pages = (await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g);
    expect(pages.length).toBeLessThan(20);
  },
);
