import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { parse } from 'csv-parse/sync';
import { exactMatch, possibleMatches, type Screen, watchlistMatch } from '../src/matching/screening.js';

const GRADES: [string, Screen][] = [
  ['basic', exactMatch],
  ['hardened', watchlistMatch],
];

function measurePairs(path: string, showMisses: boolean): void {
  const pairs = parse<{ name1: string; name2: string; is_match: string }>(readFileSync(path), {
    columns: true,
    bom: true,
  });
  for (const [grade, screen] of GRADES) {
    const judged = pairs.map(({ name1, name2, is_match }) => ({
      pair: `${name1} | ${name2}`,
      isSame: is_match.toLowerCase() === 'true',
      matched: screen(name1, [name2]) !== undefined,
    }));
    const hits = judged.filter(({ isSame, matched }) => isSame && matched).length;
    const precision = hits / judged.filter(({ matched }) => matched).length;
    const recall = hits / judged.filter(({ isSame }) => isSame).length;
    const f1 = (2 * precision * recall) / (precision + recall);
    console.log(
      `${grade}, ${pairs.length} pairs: precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}, F1 ${f1.toFixed(3)}`,
    );
    if (!showMisses || grade === 'basic') continue;
    for (const { pair, isSame, matched } of judged) {
      if (isSame !== matched) console.log(`  ${isSame ? 'missed' : 'false alarm'}: ${pair}`);
    }
  }
}

function measureLookAlikes(path: string, showMisses: boolean): void {
  const character = (hex: string): string => String.fromCodePoint(Number.parseInt(hex, 16));
  const rows = [...readFileSync(path, 'utf8').matchAll(/^([\dA-F]+) ;\s+([\dA-F]+) ;/gm)]
    .map(([, from = '', to = '']) => ({ code: from, lookAlike: character(from), letter: character(to) }))
    .filter(({ letter }) => /^[A-Za-z]$/.test(letter));
  // A name of three letters bears no misspelling, so only folding can make it match.
  const missed = rows.filter(({ lookAlike, letter }) => !watchlistMatch(`B${lookAlike}G`, [`B${letter}G`]));
  const folded = rows.length - missed.length;
  console.log(`hardened folds ${folded} of ${rows.length} look-alikes (${((100 * folded) / rows.length).toFixed(1)}%)`);
  if (showMisses) console.log(`  missed: ${missed.map(({ code }) => `U+${code}`).join(' ')}`);
}

function inventedName(number: number): string {
  const syllables = 'ka ren tor vel mi sha dor lan qui bex zu pol gra fen wy os nad ri cam hul'.split(' ');
  const trades = 'Trading,Shipping,Metals Trading,Aviation Parts,Petrochemical,Bank,Industrial Group'.split(',');
  const stem = [1, 20, 400, 8000].map((place) => syllables[Math.floor(number / place) % 20]).join('');
  return `${stem} ${trades[number % 7]} ${['LLC', 'JSC', 'Limited'][number % 3]}`;
}

function measureSpeed(size: number): void {
  const watchlist = Array.from({ length: size }, (_, at) => inventedName(at * 3));
  const names = Array.from({ length: 500 }, (_, at) => inventedName(at * 301));
  const start = performance.now();
  possibleMatches([], watchlist);
  const indexed = performance.now();
  for (const name of names) watchlistMatch(name, [...watchlist]);
  const each = (performance.now() - indexed) / names.length;
  console.log(`${size} invented names: ${Math.round(indexed - start)} ms to index, then ${each.toFixed(1)} ms a name`);
}

const options = new Command('npx tsx bench/screening.ts')
  .option('--pairs <csv>', 'labelled pairs, with the columns name1, name2 and is_match')
  .option('--confusables <txt>', "Unicode's confusables.txt")
  .option('--size <names>', 'the size of the invented watchlist to time', '50000')
  .option('--misses', 'list what hardened screening gets wrong')
  .parse()
  .opts<{ pairs?: string; confusables?: string; size: string; misses?: boolean }>();

if (options.pairs) measurePairs(options.pairs, options.misses ?? false);
if (options.confusables) measureLookAlikes(options.confusables, options.misses ?? false);
measureSpeed(Number(options.size));
