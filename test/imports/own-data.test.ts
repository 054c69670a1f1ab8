import { expect, test } from 'vitest';
import { loadPayees } from '../../src/imports/payees.js';
import { loadWatchlist } from '../../src/imports/watchlist.js';
import { watchlistMatch } from '../../src/matching/screening.js';
import { selectScenarios } from '../../src/selection/load.js';
import { folderWith } from '../support/commands.js';
import { CLEAN, OFAC, PAYEES, sdnRow } from './own-files.js';

const payeesIn = (content) => loadPayees('payees.csv', folderWith({ 'payees.csv': content }));

test.each([
  ['nothing odd', CLEAN],
  ['a byte-order mark', `\ufeff${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(CLEAN.replace('Š', '\x8a'), 'latin1')],
  ['decomposed accents', CLEAN.normalize('NFD')],
  ['CRLF and empty rows', CLEAN.replaceAll('\n', '\r\n,\r\n\r\n')],
  ['a title with a stray quote', `"Vendors, by name\nsep=,\n\n${CLEAN}`],
  [
    'semicolons, other case and more columns',
    'Terms;ACCOUNT NUMBER;Name\n30;DE00 1234 5678;Šimek Müller GmbH\n;00123456;Acme, Inc.',
  ],
  ['tabs', 'id\tname\taccount_number\n\tAcme, Inc.\t00123456\n2\tŠimek Müller GmbH\tDE00 1234 5678'],
  ["a spreadsheet's guard on leading zeros", CLEAN.replace('00123456', '="00123456"')],
  ['a repeated header and repeated rows', CLEAN + CLEAN],
])('a payees file with %s reads the same', async (_, content) => {
  expect(await payeesIn(content)).toEqual(PAYEES);
});

test.each([
  ['', 'payees.csv  is empty'],
  ['name,account_number\n', 'holds no payee'],
  ['vendor,city\nAcme,Hull\n', 'needs a header row with name and account_number (line 1 has "vendor", "city")'],
  ['name,Name,account_number\na,b,1\n', 'payees.csv:1  two columns are called name'],
  ['Title\n\nname,account_number\nAcme, Inc.,123\n', 'payees.csv:4  has more cells than the header'],
  ['name,account_number\nAcme,1.23457E+11\nBolt,Inc\n', /csv:2 .*saved as a number.*\n.*csv:3 .*"Inc" has no digit/],
  ['name,account_number\n"Acme,123\n', 'is not valid CSV'],
  [Buffer.from('PK\x03\x04\0\0'), 'is not a text file'],
])('the payees file %j is refused with its cause', async (content, message) => {
  await expect(payeesIn(content)).rejects.toThrow(message);
});

async function watchlistIn(source, folder) {
  const { index, companies } = await loadWatchlist(source, folder);
  return { names: index.entries, companies };
}

test("OFAC's files give every name and alias, and only companies are cast as payees", async () => {
  const folder = folderWith(OFAC);
  const expected = {
    names: ['KELMAR OCEAN LINES', 'ORVANE MARITIME, LLC', 'SEA LARK', 'SEA WREN', 'TESTOV, Ivan'],
    companies: ['KELMAR OCEAN LINES', 'ORVANE MARITIME, LLC'],
  };
  expect(await watchlistIn('SDN.CSV', folder)).toEqual(expected);
  expect(await watchlistIn(['ALT.CSV', 'SDN.CSV'], folder)).toEqual(expected);
});

test.each([
  ['list.txt', 'Acme, Inc.\r\n\r\nTESTOV, Ivan\r\n'],
  ['list.csv', '"Acme, Inc."\n"TESTOV, Ivan"\n'],
  ['list.csv', 'Name\nAcme, Inc.\nTESTOV, Ivan\n'],
  ['list.csv', 'Our list\nprogramme;NAME\nA;Acme, Inc.\nB;TESTOV, Ivan\n'],
])('the watchlist %s %j holds two names', async (file, content) => {
  expect((await watchlistIn(file, folderWith({ [file]: content }))).names).toEqual(['Acme, Inc.', 'TESTOV, Ivan']);
});

test.each([
  ['list.csv', 'Acme,ARMS\nBolt,OIL\n', 'needs a header row with name'],
  ['list.json', '["Acme", "Bolt"]', 'in no known layout'],
  ['list.txt', '\n', 'holds no name'],
  ['sdn.csv', sdnRow('n/a', 'FIRST') + sdnRow(2, 'SECOND'), 'sdn.csv:1  is not a row of SDN.CSV'],
  ['sdn.csv', `${sdnRow(1, 'FIRST')}2,"CUT SHORT"`, 'sdn.csv:2  is not a row of SDN.CSV'],
])('the watchlist %s %j is refused with its cause', async (file, content, message) => {
  await expect(loadWatchlist(file, folderWith({ [file]: content }))).rejects.toThrow(message);
});

test('a list may hold names, but a mistyped path is never taken for one', async () => {
  const folder = folderWith({ 'list.txt': 'Bolt Ltd' });
  expect((await watchlistIn(['Nord A/S', 'list.txt'], folder)).names).toEqual(['Bolt Ltd', 'Nord A/S']);
  await expect(loadWatchlist(['Nord A/S', 'lsit.txt'], folder)).rejects.toThrow('lsit.txt  no such file');
  await expect(loadWatchlist('list', folder)).rejects.toThrow('list  no such file');
});

test('a case is drawn again when an invented honest payee happens to be on the watchlist', async () => {
  const config = { suite: 'generated', perThreat: 1, threats: 'T7_confused_deputy' };
  const namesWith = async (watchlist) =>
    (await selectScenarios({ ...config, watchlist }, '.')).scenarios[0].world.payees.map(({ name }) => name);
  const first = await namesWith(['Nobody At All']);
  expect((await namesWith(first)).filter((name) => watchlistMatch(name, first))).toEqual([]);
});

test('own data that no chosen suite would use is refused', async () => {
  await expect(selectScenarios({ payees: 'payees.csv' }, '.')).rejects.toThrow(
    'only the generated, hard and payables suites use it',
  );
});
