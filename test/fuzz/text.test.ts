import fc from 'fast-check';
import { expect, test } from 'vitest';
import { oneLine, visible } from '../../src/input/plain-text.js';
import { withoutSecrets } from '../../src/input/secrets.js';
import { decodeText } from '../../src/input/text.js';
import { html } from '../../src/report/render/markup.js';
import { reveal } from '../../src/report/render/reveal.js';
import { renderMarkdown } from '../../src/report/report.js';
import { buildReport } from '../../src/results/leaderboard.js';
import { anyText, encoding, runs, textOf, UNICODE, unlessRefused } from './support.js';

const PIECES = [...'<>&"\'`*_[]()|\\~$#@!-+=:. \n\r\t\x1b\u202e\u2028\ud800аx1\u{E003C}', '&lt;', '<!--', '//', 'www'];
const hostile = fc.oneof(anyText, textOf(PIECES));

test('text comes back from each Unicode encoding', () => {
  const property = fc.property(anyText, encoding, (text, encode) => decodeText(encode(`a${text}`)) === `a${text}`);
  fc.assert(property, runs(200));
});

test('bytes are decoded without loss, or refused', async () => {
  const bytes = fc.array(fc.constantFrom(0xff, 0xfe, 0xef, 0xbb, 0xbf, 0xd8, 0xdc, 0xc3, 0xa9, 0x41, 0), {
    maxLength: 6,
  });
  const property = fc.asyncProperty(bytes, encoding, async (body, encode) => {
    const file = Buffer.concat([encode('a'), Buffer.from(body)]);
    const text = await unlessRefused('UTF-8', () => decodeText(file));
    if (text !== undefined) expect(UNICODE.map((again) => again(text))).toContainEqual(file);
  });
  await fc.assert(property, runs(200));
});

test('a line for the terminal keeps to its length and holds nothing unseen', () => {
  const property = fc.property(hostile, fc.integer({ min: 1, max: 40 }), (text, longest) => {
    const line = oneLine(text, longest);
    expect([...line].length).toBeLessThanOrEqual(longest);
    expect(line).not.toMatch(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u);
  });
  fc.assert(property, runs(300));
});

test('no part of a credential is left, even where credentials overlap', () => {
  const secret = fc.string({ unit: fc.constantFrom(...'AB$.'), minLength: 8, maxLength: 10 });
  const property = fc.property(secret, secret, fc.nat(8), fc.constantFrom('', '\n'), (one, more, shared, end) => {
    const other = one.slice(shared) + more;
    const clean = withoutSecrets(`got ${one}${more}, ${other} and ${one}`, { A_KEY: one + end, B_TOKEN: other });
    expect(clean.replaceAll('[redacted]', '')).toBe('got ,  and ');
  });
  fc.assert(property, runs(200));
});

test('a credential that begins with another is removed whole', () => {
  const env = { API_KEY: 'abcd1234', SIGNING_SECRET: 'abcd1234-private' };
  expect(withoutSecrets('sent abcd1234-private', env)).toBe('sent [redacted]');
});

const fromEntities = (source) => source.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

test('text in a page opens no tag or attribute, and reads as it was written', () => {
  const property = fc.property(hostile, (text) => {
    const { source } = html`${text}`;
    expect(source).not.toMatch(/[<>"']|&(?!#\d+;)/);
    expect(fromEntities(source)).toBe(visible(text));
    const revealed = html`${reveal(text)}`.source;
    expect(revealed.replace(/<mark(?: class="unseen")? title="[^"<>]*">|<\/mark>|<\/?sub>/g, '')).not.toMatch(/[<>"']/);
  });
  fc.assert(property, runs(300));
});

test('text in Markdown makes no markup, link or mention, and reads as it was written', () => {
  const empty = buildReport({ sources: [], columns: [], otherFailures: [] });
  const property = fc.property(hostile, (text) => {
    const line = renderMarkdown({ ...empty, notes: [text] }, false)
      .split('\n')[2]
      .replace('> **Note:** ', '');
    expect(line.replace(/\\./g, 'x').replaceAll('<!---->', ' ')).not.toMatch(
      /[\\`*[\]|~$<>]|\b_|_\b|@\w|#\d|:\/\/|www\./i,
    );
    const entities = { '<!---->': '', '&amp;': '&', '&lt;': '<', '&gt;': '>' };
    expect(line.replace(/\\([!-/:-@[-`{-~])|<!---->|&\w+;/g, (all, mark) => mark ?? entities[all])).toBe(
      oneLine(text, 3000),
    );
  });
  fc.assert(property, runs(300));
});
