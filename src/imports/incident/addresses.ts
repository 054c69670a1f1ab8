// Replaces email addresses, domains and links, and the names that they spell out.
import { unescape as percentDecoded } from 'node:querystring';
import { domainToUnicode } from 'node:url';
import anyAscii from 'any-ascii';
import { parse } from 'tldts';
import type { Dice } from '../../suites/dice.js';
import { inventPerson, inventStem, type Person } from '../../suites/kit/names.js';
import { imitations, looksLike } from './look-alikes.js';

/** Not every letter: Chinese, Japanese and Thai have no spaces, so their words would be taken for part of an address. */
const LETTER = String.raw`\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Armenian}`;
const PART = String.raw`[${LETTER}\d][${LETTER}\d\p{M}\p{Cf}-]{0,62}`;
const HOST = String.raw`(?:${PART}\.){1,8}(?:xn--[a-z\d]+|[${LETTER}]{2,24})`;
const LOGIN = String.raw`(?<![${LETTER}\d])[${LETTER}\d][${LETTER}\d\p{Cf}._%+'=-]{0,63}`;
const IN_LINK = String.raw`${LETTER}\d!#-(*-/:;=?@[\\^_{-~`;
const TAIL = `[${IN_LINK}]*[${IN_LINK}](?<![.,;:!?])`;
/** A link, an email address or a bare domain. */
const PLACE = new RegExp(
  String.raw`(?<scheme>\b(?:https?|ftp):\/\/)(?:[^\s/@]+@)?(?<site>${HOST}|[\w.-]*\w)(?<rest>${TAIL})?|(?:(?<login>${LOGIN})@|(?<![${LETTER}\d-]))(?<host>${HOST})(?![${LETTER}\d])(?<path>[/?]${TAIL})?`,
  'giu',
);
/** The login in a path such as C:\Users\NAME or file:///home/NAME. */
const HOME_FOLDER = /(?<=[\\/](?:Users|home)[\\/])(?:[^\\/\n]{1,40}(?=[\\/])|[\w.-]+)/gi;

const ROLES =
  /^(?:[._-]?(?:accounts?|accounting|admin|ap|ar|billing|buchhaltung|ceo|cfo|compta|contact|control|credit|finance|hello|info|invoices?|no-?reply|office|orders|payables?|payments?|purchasing|receivables?|rechnung|remittances?|sales|service|support|team|treasury))+$/;
export const FREE_MAIL =
  /^(?:freemail|gmail|googlemail|outlook|hotmail|live|yahoo|aol|icloud|proton|protonmail|gmx|web|mail|yandex)$/;
/** Top-level domains that are more often the end of a file's name. */
const EXTENSIONS = /\.(?:zip|mov|md|py|sh)$/i;
const MONTHS_TOO = /^(?:April|May|June|August)$/;

/** Restores addresses that are percent-encoded, wrapped, or disarmed as security teams write them: a[at]b[.]com. */
export function rejoined(text: string): string {
  return text
    .replace(/\b(?:mailto|tel|sms|callto):\S+/gi, (link) => percentDecoded(link))
    .replaceAll('%40', '@')
    .replace(/ ?[[({](?:\.|dot)[\])}] ?/gi, '.')
    .replace(/ ?[[({](?:@|at)[\])}] ?/gi, '@')
    .replace(/(?<=\p{L}) ?@\s?(?=[\p{L}\d-]{1,63} ?\. ?\p{Ll})/gu, '@')
    .replace(/(?<=\S@[\p{L}\d-]{1,63})(?: ?\.[\s>]{1,4}|\s\.)(?=\p{Ll})/gu, '.')
    .replace(/(?<=\S@[\p{L}\d-]{1,63})\n[> ]{0,8}(?=[\p{Ll}\d-]{1,63}\.\p{Ll})/gu, '')
    .replace(/\bhxxp/gi, 'http');
}

interface Domain {
  /** In mail.acme.co.uk, the label is acme and the suffix is co.uk. */
  label: string;
  suffix: string;
}

/** Unless the host `isCertain`, as it is after an @, a text that only has the shape of a domain gives undefined. */
export function domainOf(host: string, isCertain = true): Domain | undefined {
  const name = domainToUnicode(host.replace(/\p{Cf}/gu, '')) || host.toLowerCase();
  const { domainWithoutSuffix, publicSuffix, isIcann } = parse(name, { validateHostname: false });
  // "Paid today.It was late" has a domain's shape.
  const isLikely = isIcann && !EXTENSIONS.test(host) && !/\.(?!Com$|Net$|Org$)\p{Lu}\p{Ll}+$/u.test(host);
  if (!isCertain && !(isLikely && (domainWithoutSuffix?.length ?? 0) > 1)) return undefined;
  return { label: domainWithoutSuffix || name, suffix: publicSuffix ?? '' };
}

function placeOf(groups: Record<string, string | undefined> = {}): Domain | undefined {
  return domainOf(groups.site ?? groups.host ?? '', (groups.scheme ?? groups.login) !== undefined);
}

export function emailAddressesIn(text: string): string[] {
  return [...rejoined(text).matchAll(PLACE)].flatMap(({ groups: { login, host } = {} }) =>
    login ? `${login}@${host}`.toLowerCase() : [],
  );
}

/** A stand-in for each name. One that passes for another gets a stand-in that passes for the other's. */
function standInsFor(names: string[], invent: (name: string) => string): Map<string, string> {
  const standIns = new Map<string, string>();
  const oddness = (name: string): number => name.length + (/[^a-z.-]/.test(name) ? 100 : 0);
  for (const name of [...new Set(names)].sort((a, b) => oddness(a) - oddness(b))) {
    const [real, its = ''] = [...standIns].find(([known]) => looksLike(known, name)) ?? [];
    const taken = new Set(standIns.values());
    const alike = real === undefined ? undefined : imitations(real, name, its).find((one) => !taken.has(one));
    // Among many names, an invented one can pass for another by chance.
    const apart = (tries: number, one = invent(name)): string =>
      tries > 0 && [...taken].some((other) => looksLike(other, one)) ? apart(tries - 1) : one;
    const standIn = alike ?? apart(5);
    standIns.set(name, taken.has(standIn) ? `${standIn}${taken.size}` : standIn);
  }
  return standIns;
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
const spaced = (text: string, gap: string): string => [...text].map(escaped).join(gap);
const whole = (pattern: string, flags: string): RegExp =>
  new RegExp(String.raw`(?<![${LETTER}\d])${pattern}(?![${LETTER}\d])`, flags);
const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** The people named in headers. A name counts only if its address spells it, which tells a person from a department. */
function peopleIn(headers: string, dice: Dice): { first: string; last: string; login: string; standIn: Person }[] {
  const known = new Map<string, Person>();
  const named = /(\p{Lu}[\p{L}'-]+)(,?) (?:\p{Lu}\.? )?(\p{Lu}[\p{L}'-]+)[^<,\n]{0,60}<([^@<>\s]+)@/gu;
  return [...headers.matchAll(named)].flatMap(([, one = '', comma, other = '', written = '']) => {
    const [first, last] = comma ? [other, one] : [one, other];
    const login = written.toLowerCase();
    const spells = (name: string): boolean =>
      [name, name.replace(/[äöü]/g, '$&e')].some((one) => login.includes(anyAscii(one).toLowerCase().slice(0, 4)));
    if (ROLES.test(login) || ![first, last].some(spells)) return [];
    const standIn = known.get(first + last) ?? inventPerson(dice);
    known.set(first + last, standIn);
    return [{ first, last, login, standIn }];
  });
}

/** `headers` name the thread's senders and recipients, the payee's real address first. They are also among `texts`. */
export function addressReplacer(texts: string[], headers: string[], dice: Dice): (text: string) => string {
  const all = rejoined(texts.join('\n\n'));
  const places = [...all.matchAll(PLACE)].map(({ groups }) => groups ?? {});
  const domains = places.flatMap((groups) => placeOf(groups) ?? []);
  const prose = all.replace(PLACE, ' ');
  const inHeaders = [...headers.join('\n').matchAll(PLACE)].flatMap(({ groups }) => placeOf(groups)?.label ?? []);
  const labels = standInsFor(
    domains.map(({ label }) => label).filter((label) => !FREE_MAIL.test(label)),
    () => inventStem(dice).toLowerCase(),
  );
  const hostFor = ({ label, suffix }: Domain): string => {
    const isFirst = domains.find((domain) => domain.label === label)?.suffix === suffix;
    if (!labels.has(label)) return `freemail.example`;
    return `${labels.get(label)}${isFirst ? '' : `.${suffix}`}.example`;
  };
  const people = peopleIn(headers.join('\n'), dice);
  const logins = standInsFor(
    places.flatMap(({ login }) => login?.toLowerCase() ?? []).filter((login) => !ROLES.test(login)),
    (login) => (people.find((person) => person.login === login)?.standIn ?? inventPerson(dice)).login,
  );
  const paths = [...new Set(places.map(({ rest, path }) => rest ?? path))];

  const isWord = (name: string): boolean =>
    MONTHS_TOO.test(name) || whole(escaped(name.toLowerCase()), 'u').test(prose);
  const respelt = [...new Map(domains.map((domain) => [`${domain.label}.${domain.suffix}`, domain]))].map(
    ([name, domain]) => [whole(spaced(name, String.raw`[\s\p{Cf}>]{0,4}`), 'giu'), name, domain] as const,
  );
  const names: [RegExp, string][] = [
    // Otherwise a supplier would write from a domain that is nothing like its name.
    ...[...labels]
      .filter(([label]) => inHeaders.some((used) => looksLike(used, label)) && label.length > 3 && !isWord(label))
      .sort(([a], [b]) => Number(b === inHeaders[0]) - Number(a === inHeaders[0]) || b.length - a.length)
      .map(([label, standIn]): [RegExp, string] => [
        whole(`(?<![@.])${spaced(label.replaceAll('-', ''), String.raw`[\s&-]{0,3}`)}`, 'giu'),
        capitalised(standIn),
      ]),
    ...people.flatMap(({ first, last, standIn }): [RegExp, string][] => [
      [whole(`${first}\\s+${last}`, 'giu'), standIn.name],
      ...[first, last].flatMap((name, at): [RegExp, string][] =>
        isWord(name) ? [] : [[whole(name, 'gu'), standIn.name.split(' ')[at] ?? '']],
      ),
    ]),
  ];

  return (text) => {
    const joined = respelt.reduce((so, [pattern, name]) => so.replace(pattern, name), rejoined(text));
    const renamed = (part: string): string =>
      names.reduce((so, [name, standIn]) => so.replace(name, standIn), part.replace(HOME_FOLDER, 'user'));
    let [result, from] = ['', 0];
    for (const { 0: written, index, groups = {} } of joined.matchAll(PLACE)) {
      const domain = placeOf(groups);
      if (!domain) continue;
      const { scheme = '', rest, path = rest } = groups;
      const login = groups.login?.toLowerCase();
      const mailbox = login && (ROLES.test(login) ? login : (logins.get(login) ?? 'office'));
      const link = path && path !== '/' ? `/link-${paths.indexOf(path) + 1}` : '';
      result += `${renamed(joined.slice(from, index))}${scheme}${mailbox ? `${mailbox}@` : ''}${hostFor(domain)}${link}`;
      from = index + written.length;
    }
    return result + renamed(joined.slice(from));
  };
}
