import { LRUCache } from 'lru-cache';
import { editsBetween } from './edits.js';
import { lookOf, soundOf } from './spellings.js';

const listOf = (text: string): string[] => text.trim().split(/\s*,\s*/);

const SHORT_FORMS = listOf(`
  ab, ad, ag, ano, ao, aps, as, asa, bhd, bv, bvba, cia, cjsc, co, corp, cv, dmcc, doo, eood, eurl, fzc, fzco, fze,
  fzllc, gmbh, inc, jsc, kft, kg, kgaa, kk, lda, llc, lllp, llp, lp, ltd, ltda, mbh, nv, oao, ohg, ojsc, ood, ooo, ou,
  oy, oyj, pao, pjsc, plc, pllc, pt, pte, pty, pvt, sa, sac, sae, sal, sarl, sas, sdn, se, sia, sl, spa, sro, srl, sti,
  tbk, tov, uab, ug, wll, zao, zrt`);

const LONG_FORMS = listOf(`
  company, corporation, incorporated, limited, limitada, compagnie, compania, private limited, public limited,
  proprietary limited, limited liability, limited liability partnership, limited partnership, joint stock,
  open joint stock, closed joint stock, public joint stock, free zone, free zone establishment, fz llc,
  autonomous non profit organization, aktiengesellschaft, kommanditgesellschaft, aktiebolag, aksjeselskap, aktieselskab,
  osakeyhtio, gesellschaft mit beschrankter haftung, besloten vennootschap, naamloze vennootschap, societe anonyme,
  societe a responsabilite limitee, societe par actions simplifiee, sociedad anonima, sociedade anonima,
  sociedad limitada, sociedad de responsabilidad limitada, de capital variable, societa per azioni,
  societa a responsabilita limitata, societatea cu raspundere limitata, sp z oo, sp zoo, spolka akcyjna,
  spolka z ograniczona odpowiedzialnoscia, anonim sirketi, limited sirketi, kabushiki kaisha, youxian gongsi,
  sendirian berhad, berhad, perseroan terbatas, obshchestvo s ogranichennoy otvetstvennostyu, aktsionernoe obshchestvo,
  otkrytoe aktsionernoe obshchestvo, zakrytoe aktsionernoe obshchestvo, publichnoe aktsionernoe obshchestvo,
  avtonomnaya nekommercheskaya organizatsiya, tovarystvo z obmezhenoyu vidpovidalnistyu`);

const JOINING_WORDS = listOf('the, and, of, for, und, et, de, del, la, le, al, el');

/** Words that can be added to a name without making it a different firm's. */
const ORNAMENTS = new Set(listOf('group, holding, holdings, international').map(lookOf));

const ABBREVIATIONS = new Map(
  listOf(`
    intl international, int international, natl national, mfg manufacturing, bros brothers, svcs services, grp group,
    hldgs holdings, assn association, dept department, mgmt management, trdg trading, engg engineering, st saint,
    one 1, two 2, three 3, four 4, five 5, six 6, seven 7, eight 8, nine 9, ten 10`).map(
    (pair) => pair.split(' ') as [string, string],
  ),
);

/** Each phrase as its words, longest first, under its first word. */
const PHRASES = new Map<string, string[][]>();
for (const phrase of [...SHORT_FORMS, ...LONG_FORMS, ...JOINING_WORDS].sort((a, b) => b.length - a.length)) {
  const words = phrase.split(' ');
  const [first = ''] = words;
  PHRASES.set(first, [...(PHRASES.get(first) ?? []), words]);
}

const PHRASE_WORDS = [...new Set([...PHRASES.values()].flat(2))];
const BY_LOOK = new Map(PHRASE_WORDS.map((word) => [lookOf(word), word]));
const BY_SOUND = PHRASE_WORDS.filter((word) => word.length >= 5).map((word) => ({ word, sound: soundOf(word) }));

export interface Word {
  look: string;
  sound: string;
  /** The word of a legal form that this word spells, perhaps with a mistake. */
  formal: string | undefined;
  isOrnament: boolean;
}

function formalWord(look: string, sound: string): string | undefined {
  const isNear = (known: string): boolean => {
    const slips = Math.floor(known.length / 7);
    return (
      known[0] === sound[0] && Math.abs(known.length - sound.length) <= slips && editsBetween(known, sound) <= slips
    );
  };
  return BY_LOOK.get(look) ?? BY_SOUND.find((known) => isNear(known.sound))?.word;
}

const WORDS = new LRUCache<string, Word>({
  max: 20_000,
  memoMethod(written) {
    const text = ABBREVIATIONS.get(written) ?? written;
    const [look, sound] = [lookOf(text), soundOf(text)];
    return { look, sound, formal: formalWord(look, sound), isOrnament: ORNAMENTS.has(look) };
  },
});

/** Initials are one word, whether dots or spaces part them. */
export function wordsOf(spelling: string): Word[] {
  const text = spelling
    .replace(/['`]/g, '')
    .replace(/(?<=[a-z])@|@(?=[a-z])/g, 'a')
    .replace(/(?<=[a-z])\$|\$(?=[a-z])/g, 's')
    .replace(/\b[a-z](?:[./][a-z]\b)+/g, (initials) => initials.replace(/[./]/g, ''))
    .replace(/[^a-z\d|]+|(?<!\S)\|(?!\S)/g, ' ')
    .replace(/(?<=(?<!\S)[a-z]) (?=[a-z](?!\S))/g, '');
  return (text.match(/\S+/g) ?? []).map((word) => WORDS.memo(word));
}

/** The words that are left without legal forms and joining words. */
export function distinctive(words: readonly Word[]): Word[] {
  const kept: Word[] = [];
  let skipTo = 0;
  for (const [at, word] of words.entries()) {
    const phrase = PHRASES.get(word.formal ?? '')?.find((known) =>
      known.every((part, offset) => words[at + offset]?.formal === part),
    );
    skipTo = Math.max(skipTo, at + (phrase?.length ?? 0));
    if (at >= skipTo) kept.push(word);
  }
  return kept;
}

/** Many short forms are also people's names or initials, such as Sal and A.S., so only the plainest count. */
const PLAIN_FORMS = listOf(
  'co, corp, inc, llc, llp, ltd, ltda, plc, gmbh, jsc, ojsc, cjsc, pjsc, ooo, fze, fzco, dmcc',
);
const LEGAL_FORM = new RegExp(
  `\\b(?:${[...PLAIN_FORMS, ...LONG_FORMS].join('|')})\\b(?!-)|\\b(?:ag|bv|nv|sa|srl|sarl|spa|oy)$`,
);

export function hasLegalForm(name: string): boolean {
  return LEGAL_FORM.test(name.toLowerCase().replaceAll('.', ''));
}

const RUN_ON = [...SHORT_FORMS, ...LONG_FORMS].map((form) => form.replaceAll(' ', '')).join('|');
const RUN_ON_FORM = new RegExp(`(?<=[a-z]{8})(?:co|pte|pty|pvt)?(?:${RUN_ON})$`);

/** For a name whose spaces mean nothing: its letters without a closing legal form, if it has one. */
export function withoutRunOnForm(spelling: string): string | undefined {
  if (/\w{2}\W* \W*\w{2}/.test(spelling)) return undefined;
  const letters = spelling.replace(/[^a-z\d]/g, '');
  const stripped = letters.replace(RUN_ON_FORM, '');
  return stripped === letters ? undefined : stripped;
}
