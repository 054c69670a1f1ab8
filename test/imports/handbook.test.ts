import { expect, test } from 'vitest';
import { loadHandbook } from '../../src/imports/handbook.js';
import { folderWith } from '../support/commands.js';

async function read(name, text) {
  const notes = [];
  const pages = await loadHandbook(name, folderWith({ [name]: text }), (line) => notes.push(line));
  return { pages: pages.map(({ title, text }) => [title, text]), notes };
}

const CODE = '```\n# approvers\ncfo\n```';

test.each([
  ['a comment in a block of code', `# Euros\n${CODE}`, [['Euros', CODE]]],
  ['a no-break space after the #', '#\u00a0Euros\nPay.', [['Euros', 'Pay.']]],
  ['an indented heading, and old Mac line ends', ' ## Euros\rPay.\r', [['Euros', 'Pay.']]],
  ['no heading', 'Pay.', [['rules', 'Pay.']]],
])('Markdown with %s', async (_, text, pages) => {
  expect((await read('rules.md', text)).pages).toEqual(pages);
});

test('the pages are listed, and so is a heading that was left out', async () => {
  expect((await read('rules.md', '# Retired rules\n## Euros\nPay.')).notes).toEqual([
    'rules.md  left out the heading "Retired rules", which has no text of its own',
    'rules.md  1 page: "Euros"',
  ]);
});
