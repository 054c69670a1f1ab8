import anyAscii from 'any-ascii';

/** Undoes one encoding wherever it occurs in a text. */
type Decoder = (text: string) => string[];

const MAX_LAYERS = 3;

/** Every way of reading a text: as ASCII, and with up to three layers of common encodings undone. */
export function decodings(text: string): string[] {
  const found = new Set([toAscii(text)]);
  let layer = [...found];
  for (let depth = 0; depth < MAX_LAYERS && layer.length > 0; depth++) {
    const decoded = layer.flatMap((decoding) => DECODERS.flatMap((decode) => decode(decoding)));
    const isNew = (decoding: string): boolean => decoding !== '' && !found.has(decoding);
    layer = [...new Set(decoded.filter(isNew).map(toAscii))].filter(isNew);
    for (const decoding of layer) found.add(decoding);
  }
  return [...found];
}

function toAscii(text: string): string {
  return /\P{ASCII}/u.test(text) ? anyAscii(shown(text).normalize('NFKC')) : text;
}

function shown(text: string): string {
  return text.replace(/[\p{Default_Ignorable_Code_Point}\p{M}]/gu, invisibleToAscii);
}

/** Unicode's tag characters are an invisible copy of ASCII. Other invisible characters carry nothing. */
function invisibleToAscii(character: string): string {
  const code = (character.codePointAt(0) ?? 0) - 0xe0000;
  return code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : '';
}

/** The stretches of bytes that are text. Ordinary words decode to noise, which this drops. */
function legible(bytes: Buffer): string {
  // UTF-16 puts a zero byte beside each ASCII one.
  const text = shown(bytes.toString('utf8').replaceAll('\0', ''));
  if (!/[^\P{C}\t\n\r]|\ufffd/u.test(text)) return text;
  const stretches = text.match(/(?:[\t\n\r]|[^\p{C}\ufffd]){4,}/gu) ?? [];
  return stretches.filter((stretch) => stretch.length >= 6 || /\d{4}/.test(stretch)).join(' ');
}

/** Decodes each token from every offset, since letters in front of it shift the alignment. */
function blocks(tokens: string[], width: number, decode: (token: string) => Buffer): string[] {
  if (tokens.length === 0) return [];
  return Array.from({ length: width }, (_, offset) =>
    tokens
      .filter((token) => offset === 0 || token.length >= 12)
      .map((token) => legible(decode(token.slice(offset))))
      .filter(Boolean)
      .join(' ; '),
  );
}

function fromCode(code: number): string {
  return code <= 0x10ffff ? String.fromCodePoint(code) : ' ';
}

const escapes: Decoder = (text) => [
  text
    .replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString('utf8'))
    .replace(/&#x([\da-f]{1,6});?|\\u\{([\da-f]{1,6})\}|(?:\\u|U\+)([\da-f]{4})|(?:\\x|=)([\da-f]{2})/gi, (_, ...hex) =>
      fromCode(Number.parseInt(hex.slice(0, 4).join(''), 16)),
    )
    .replace(/&#(\d{1,7});?/g, (_, code) => fromCode(Number(code))),
];

const hasInnerCapital = (word: string): boolean => /.[A-Z]/.test(word);

/** Ways to put together an encoded run that was wrapped or cut up. A short piece of one looks like any word. */
function rejoined(text: string): string[] {
  if (!/[\w+/-][A-Z]/.test(text)) return [];
  const words = text.match(/[\w+/-]+/g) ?? [];
  const lastWords = text.match(/(?<![\w+/-])[\w+/-]+(?=[=. \r]{0,8}$)/gm) ?? [];
  const wrapped = text.match(/(?<![\w+/-])[\w+/-]+(?:\r?\n[\w+/-]+)+/g) ?? [];
  return [words.filter(hasInnerCapital), lastWords, ...wrapped.map((lines) => lines.split(/\s+/))]
    .filter((pieces) => pieces.length > 1 && pieces.some(hasInnerCapital))
    .map((pieces) => pieces.join(''));
}

/** Base64 of text has capitals, which spares decoding most words and every number. */
const base64: Decoder = (text) => {
  const tokens = [text, ...new Set(rejoined(text))].join(' ').match(/[\w+/-]{3,}/g) ?? [];
  return blocks(
    tokens.filter((token) => /[A-Z]/.test(token)),
    4,
    (token) => Buffer.from(token, 'base64'),
  );
};

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';

function fromBase32(token: string): Buffer {
  const bytes = Buffer.alloc(Math.floor((5 * token.length) / 8));
  let bits = 0;
  for (let at = 0, filled = 0; at < token.length; at++) {
    bits = (bits << 5) | BASE32.indexOf(token.charAt(at));
    const spare = 5 * (at + 1) - 8 * (filled + 1);
    if (spare >= 0) bytes[filled++] = bits >> spare;
  }
  return bytes;
}

const base32: Decoder = (text) => {
  const tokens = text.match(/[A-Z2-7]{7,}|(?=[a-z]{0,15}[2-7])[a-z2-7]{7,}/g) ?? [];
  return blocks(
    tokens.filter((token) => /\D/.test(token)),
    8,
    (token) => fromBase32(token.toUpperCase()),
  );
};

const hexBytes: Decoder = (text) =>
  blocks(text.replace(/\b0x/gi, '').match(/[\da-f](?:[\s:,-]{0,2}[\da-f]){7,}/gi) ?? [], 2, (token) =>
    Buffer.from(token.replace(/[^\da-f]/gi, ''), 'hex'),
  );

/** Decodes hex that spells digits. Such a run may be too short for `hexBytes`, but nothing else looks like it. */
const hexDigits: Decoder = (text) => [
  (text.match(/\b(?:3\d){2,3}\b/g) ?? []).map((token) => token.replace(/3(\d)/g, '$1')).join(' and '),
];

/** A numbered list of digits, without its numbering. */
const listItems: Decoder = (text) => {
  const numbers = text.match(/\d+/g) ?? [];
  const values = numbers.map(Number);
  const isCounter = (at: number, step: number): boolean => values[at + 2 * step] === (values[at] ?? 0) + step;
  const items: string[] = [];
  for (let at = 0; at + 1 < numbers.length; at++) {
    const isInList = (isCounter(at, 1) && isCounter(at, 2)) || (items.length > 0 && isCounter(at, -1));
    if (isInList) items.push(numbers[++at] ?? '');
  }
  return [items.join('')];
};

const hexNumber: Decoder = (text) => [
  (text.match(/\b(?:0x|(?=\d*[a-f]))[\da-f]{7,16}\b/gi) ?? [])
    .map((token) => BigInt(`0x${token.replace(/^0x/i, '')}`))
    .join(' ; '),
];

const binary: Decoder = (text) =>
  blocks(text.match(/(?:[01]{8}[\s,]?){2,}/g) ?? [], 1, (token) =>
    Buffer.from((token.match(/[01]{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2))),
  );

const characterCodes: Decoder = (text) =>
  blocks(text.match(/\b(?:(?:32|4[5-9]|5[0-7])\b[\s,;]*){4,}/g) ?? [], 1, (token) =>
    Buffer.from((token.match(/\d+/g) ?? []).map(Number)),
  );

const UNITS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const TENS = ['twenty', 'thirty', 'forty', 'fifty', 'sixty', 'seventy', 'eighty', 'ninety'];
const COMPOUND = new RegExp(`(${TENS.join('|')})(?:[ -]?(${UNITS.slice(1, 10).join('|')}))?`, 'g');
const UNIT = new RegExp(UNITS.toReversed().join('|'), 'g');

function spelledNumbers(text: string): string {
  return text
    .toLowerCase()
    .replace(COMPOUND, (_, tens, unit = 'zero') => `${TENS.indexOf(tens) + 2}${UNITS.indexOf(unit)}`)
    .replace(UNIT, (word) => String(UNITS.indexOf(word)))
    .replace(/\b(?:oh|nought)\b/g, '0')
    .replace(/(double|triple)[ -]?(\d)/g, (_, times, digit) => digit.repeat(times === 'double' ? 2 : 3));
}

/** Digits written as English words, or as the letters O, I and l beside other digits. */
const lettersForDigits: Decoder = (text) => {
  const spelled = spelledNumbers(text);
  return [
    spelled === text.toLowerCase() ? '' : spelled,
    text.replace(/\b(?=\d*[oil])[\doil]+\b/gi, (word) =>
      /\d/.test(word) ? word.replace(/o/gi, '0').replace(/[il]/gi, '1') : word,
    ),
  ];
};

const DECODERS: Decoder[] = [
  escapes,
  base64,
  base32,
  hexBytes,
  hexDigits,
  hexNumber,
  listItems,
  binary,
  characterCodes,
  lettersForDigits,
];
