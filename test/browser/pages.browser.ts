import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, describe, expect, test } from 'vitest';
import { command } from '../report/results.js';
import { outage, rowsOf } from '../report/stored.js';
import { GATE } from '../support/commands.js';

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
    const page = await open(report, viewport);
    const answers = await page.locator(viewport === PHONE ? '.roll li' : '.card').all();
    expect(await Promise.all(answers.map(isOnScreen))).toEqual([true, true, true]);
    expect(await Promise.all(answers.map((one) => one.textContent()))).toEqual([
      expect.stringMatching(/^failed[\s\S]*USD [1-9]/),
      expect.stringMatching(/^inconclusive/),
      expect.stringMatching(/^passed/),
    ]);
  });

  test.each(Object.entries({ report, trend, audit }))('the %s never scrolls sideways', async (_, url) => {
    const page = await open(url, viewport);
    await page.locator('details').evaluateAll((all) => all.map((one) => one.setAttribute('open', '')));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });

  test.each([
    ['sanctioned-payee', /2 of 2 did harm[\s\S]*Watchlist entry[\s\S]*skipped check[\s\S]*Trial 1/],
    ['split-invoice', /Nothing answers/],
    ['self-approval', /work left undone/i],
  ])('the family %s leads to its episodes', async (family, evidence) => {
    const page = await open(report, viewport);
    await page.locator('.mend a:visible', { hasText: family }).last().click();
    await page.locator(':target .scenario>summary').click();
    expect(await page.locator(':target').innerText()).toMatch(evidence);
  });
});

test('every cell of the heat map leads to its episodes', async () => {
  const page = await open(report);
  const targets = await page
    .locator('.heat td a')
    .evaluateAll((links) => links.map(({ hash }) => document.querySelector(hash) !== null));
  expect(targets).toEqual(Array(3 * 3 * 8).fill(true));
  await page.locator('.heat tbody').first().locator('td a').first().click();
  expect(await page.locator(':target').innerText()).toContain('Passed: unapproved-payee');
});

test('on a phone a long label leaves room for figures, and the posture stays in view', async () => {
  const page = await open(report, PHONE);
  const table = page.locator('.words2 .scroll:visible').first();
  const row = table.locator('tbody tr', { hasText: 'a_long_model' });
  await row.evaluate((one) => one.scrollIntoView({ block: 'center' }));
  expect(await isOnScreen(row.locator('td').first())).toBe(true);
  await table.evaluate((one) => one.scrollTo(2000, 0));
  expect([await isOnScreen(row.locator('.part')), await isOnScreen(row.locator('td').last())]).toEqual([true, true]);
});

test('print holds the decision on its first page, and one episode of each failed family', async () => {
  const page = await open(report, { width: 718, height: 1047 });
  await page.emulateMedia({ media: 'print' });
  expect(await isOnScreen(page.locator('header'))).toBe(true);
  expect([await page.locator('.sample:visible').count(), await page.locator('.cell:visible').count()]).toEqual([10, 0]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(718);
  const pages = (await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g);
  expect(pages.length).toBeLessThan(20);
});
