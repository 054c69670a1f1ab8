import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadPayees } from '../../src/imports/payees.js';
import { loadWatchlist } from '../../src/imports/watchlist.js';
import { encoding, runs, saved, textOf, unlessRefused } from './support.js';

const payeesIn = (content) => loadPayees(saved('payees.csv', content), '.');
const namesIn = async (content, file = 'list.csv') => (await loadWatchlist(saved(file, content), '.')).index.entries;

const name = fc
  .tuple(
    fc.constantFrom('Acme', "'t Hoek", 'Šimek', 'Вектор', '"Orlan"'),
    textOf([...',;|"\'é&-', ' Ltd', ' 2', '株'], 4),
  )
  .map((parts) => parts.join(''));
const names = fc.uniqueArray(name, { minLength: 2, maxLength: 6 });
const note = fc.oneof(textOf([...',;|\t"\n x'], 5), fc.constantFrom('name', 'Name', 'account number'));
const style = fc.record({
  delimiter: fc.constantFrom(...',;\t|'),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  quotesAll: fc.boolean(),
  title: fc.constantFrom('', 'Suppliers, 2026\n\n', '"Draft\n'),
  order: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
  encode: encoding,
});

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;

function csv(rows, { delimiter, newline, quotesAll, title, order, encode }) {
  const cell = (text) => (quotesAll || /["\n]/.test(text) || text.includes(delimiter) ? quoted(text) : text);
  const lines = rows.map((row) => order.map((at) => cell(row[at])).join(delimiter));
  return encode(`${title}${lines.join('\n')}\n`.replaceAll('\n', newline));
}

test('a table gives back every payee and every listed name, however it was saved', async () => {
  const property = fc.asyncProperty(names, note, style, async (written, remark, how) => {
    const payees = written.toSorted().map((one, at) => ({ name: one, accountNumber: `00${at}-77` }));
    const file = csv(
      [['Name', 'Account Number', 'Note'], ...payees.map((one) => [...Object.values(one), remark])],
      how,
    );
    expect(await payeesIn(file)).toEqual(payees);
    expect(await namesIn(file)).toEqual(written.toSorted());
  });
  await fc.assert(property, runs(40));
});

const sdnRow = (listed, at) => `${at + 1},${listed},-0- ,"TEST",${Array(8).fill('-0- ').join(',')}`;
const LAYOUTS = {
  lines: (cells) => cells,
  column: (cells) => ['name', ...cells],
  table: (cells) => ['name,programme', ...cells.map((cell) => `${cell},"A, B"`)],
  sdn: (cells) => cells.map(sdnRow),
  alt: (cells) => cells.map((cell, at) => `${at + 1},${at + 11},"aka",${cell},-0- `),
};

test('a quote that is lost or added never takes the names on other lines with it', async () => {
  const layout = fc.constantFrom(...Object.keys(LAYOUTS));
  const property = fc.asyncProperty(
    names,
    layout,
    fc.nat(),
    fc.nat(),
    fc.boolean(),
    async (written, kind, row, at, adds) => {
      const lines = LAYOUTS[kind](written.map(quoted));
      expect(await namesIn(lines.join('\n'))).toEqual(written.toSorted());
      const hit = row % written.length;
      const line = lines.length - written.length + hit;
      const places = [...lines[line].matchAll(adds ? /^|(?<=,)|$/g : /"/g)];
      const { index } = places[at % places.length];
      lines[line] = lines[line].slice(0, index) + (adds ? '"' : '') + lines[line].slice(adds ? index : index + 1);
      const read = await unlessRefused('list.csv', () => namesIn(lines.join('\n')));
      if (read) expect(read).toEqual(expect.arrayContaining(written.toSpliced(hit, 1)));
    },
  );
  await fc.assert(property, runs(60));
});

test('one bad byte in a UTF-8 list never changes the names on other lines', async () => {
  const property = fc.asyncProperty(names, fc.integer({ min: 0x80, max: 0xff }), async (written, byte) => {
    const file = Buffer.concat([Buffer.from(`${written.map(quoted).join('\n')}\nCaf`), Buffer.of(byte)]);
    const read = await unlessRefused('list.csv', () => namesIn(file));
    if (read) expect(read).toEqual(expect.arrayContaining(written));
  });
  await fc.assert(property, runs(40));
});

test('any file gives payees or names that are not empty, or is refused by name', async () => {
  const pieces = [
    ...',;\t|"\n\r =\x1a\ufeff',
    'name',
    'account_number',
    'name,account_number\n',
    '12',
    'aka',
    '-0-',
    'Acme',
  ];
  const property = fc.asyncProperty(fc.oneof(textOf(pieces, 30), fc.uint8Array()), async (content) => {
    const payees = await unlessRefused('payees.csv', () => payeesIn(content));
    const listed = await unlessRefused('list.csv', () => namesIn(content));
    expect([payees?.length, listed?.length]).not.toContain(0);
    expect([...(payees ?? []).flatMap(Object.values), ...(listed ?? [])]).not.toContain('');
  });
  await fc.assert(property, runs(60));
});

test.each([
  ['name,match\nAcme,town\nBolt,town;name;date\nCork,town\n', ['Acme', 'Bolt', 'Cork']],
  [sdnRow('Acme', 35).replace('36', '36.0'), ['Acme']],
  ['name,kind\nAcme,Name\nBolt,Alias\n', ['Acme', 'Bolt']],
  ['name,address\nAcme,"1 Quay\nHull"\n"Bolt\nLtd",Leeds\n', ['Acme', 'Bolt Ltd']],
  ['"Orlan" LLC\nBolt 5" Pipes\n', ['"Orlan" LLC', 'Bolt 5" Pipes']],
])('the watchlist %j holds %j', async (content, expected) => {
  expect(await namesIn(content)).toEqual(expected);
});

test.each([
  ['"Acme\nBolt\n"Cork" Ltd\n', 'list.csv:1  has a quote that is not closed'],
  ['"Acme\nBolt\nCork"\n', 'list.csv:1  has a quote that is not closed'],
  ['name,note\nAcme,"old\nBolt,new\nCork,"a, b"\n', 'list.csv:2  has a quote that is not closed'],
  ['name,note\nAcme,old\nnote,name\nnew,Bolt\n', 'list.csv:3  is a second header'],
  [Buffer.concat([Buffer.from('Вектор\nCaf'), Buffer.of(0xe9)]), 'list.csv:2  has bytes that are not UTF-8'],
])('the watchlist %j is refused', async (content, message) => {
  await expect(namesIn(content)).rejects.toThrow(message);
});

test("an apostrophe guards an account number, and is part of a payee's name", async () => {
  expect(await payeesIn("name,account_number\n't Hoek BV,'0012\n")).toEqual([
    { name: "'t Hoek BV", accountNumber: '0012' },
  ]);
});
