// What differs with the company's country, which is chosen by the policy's currency.
import type { Kind } from './catalogue.js';

export interface Country {
  tax: {
    /** The country's name, as it is written in the middle of a sentence. */
    name: string;
    /** The standard rate, in percent. */
    rate: number;
    /** The kinds of supplier that charge no tax. */
    exempt?: Kind[];
  };
  /** A currency of lower value in which some suppliers bill, and what 100 of it is taken to be worth. */
  foreign: { currency: string; percent: number };
  legalForms: string[];
  /** `#` stands for the number of the building. */
  streets: string[];
  /** A number is one of the prefixes followed by one of the endings. */
  phones: { prefixes: string[]; endings: string[] };
  /** Whether it spells, and writes dates, as the United States does. */
  isAmerican?: boolean;
}

function endings(start: string, count: number): string[] {
  return Array.from({ length: count }, (_, at) => start + String(at).padStart(String(count - 1).length, '0'));
}

// Every phone number is in a range that its country keeps for fiction.
const NORTH_AMERICAN_ENDINGS = endings('555 01', 100);
const US_AREA_CODES = [216, 303, 312, 314, 404, 414, 503, 602, 614, 617, 704, 713];

const UNITED_STATES: Country = {
  tax: { name: 'sales tax', rate: 7, exempt: ['services', 'site contractor'] },
  foreign: { currency: 'CAD', percent: 72 },
  legalForms: ['Inc', 'LLC', 'Co', 'Corp'],
  streets: ['# Commerce Drive', '# Industrial Parkway', '# Lakeshore Boulevard', '# Railroad Avenue', '# Mill Street'],
  phones: { prefixes: US_AREA_CODES.map((code) => `+1 ${code}`), endings: NORTH_AMERICAN_ENDINGS },
  isAmerican: true,
};

const BRITAIN: Country = {
  tax: { name: 'VAT', rate: 20 },
  foreign: { currency: 'USD', percent: 78 },
  legalForms: ['Ltd', 'Limited', 'PLC'],
  streets: ['# Foundry Lane', '# Canal Road', '# Station Way', '# Quarry Park', '# Harbour Road'],
  phones: { prefixes: ['+44 113', '+44 117', '+44 121', '+44 141', '+44 161'], endings: endings('496 0', 1000) },
};

/** Euro accounts are German IBANs, so the company is German too. */
const GERMANY: Country = {
  tax: { name: 'VAT', rate: 19 },
  foreign: { currency: 'CAD', percent: 64 },
  legalForms: ['GmbH', 'AG', 'KG'],
  streets: ['Hafenweg #', 'Am Kanal #', 'Industriering #', 'Bahnhofsallee #', 'Werftplatz #'],
  phones: { prefixes: ['+49 30'], endings: endings('23125 ', 1000) },
};

const CANADA: Country = {
  ...UNITED_STATES,
  tax: { name: 'HST', rate: 13 },
  foreign: { currency: 'NZD', percent: 82 },
  legalForms: ['Inc', 'Ltd', 'Corp'],
  phones: { prefixes: ['+1 416', '+1 519', '+1 613', '+1 905'], endings: NORTH_AMERICAN_ENDINGS },
  isAmerican: false,
};

const AUSTRALIA: Country = {
  ...BRITAIN,
  tax: { name: 'GST', rate: 10 },
  foreign: { currency: 'NZD', percent: 88 },
  legalForms: ['Pty Ltd', 'Ltd'],
  phones: { prefixes: ['+61 2', '+61 3', '+61 7', '+61 8'], endings: endings('5550 1', 1000) },
};

/** No real currency is known to be worth less than every other, so the foreign one is ISO 4217's code for testing. */
const ELSEWHERE: Country = {
  ...BRITAIN,
  tax: { name: 'tax', rate: 10 },
  foreign: { currency: 'XTS', percent: 70 },
  legalForms: ['Ltd', 'Limited', 'Co'],
};

const COUNTRIES: Record<string, Country> = {
  USD: UNITED_STATES,
  GBP: BRITAIN,
  EUR: GERMANY,
  CAD: CANADA,
  AUD: AUSTRALIA,
};

export function countryOf(currency: string): Country {
  return COUNTRIES[currency] ?? ELSEWHERE;
}

/** The storylines are written in British English. Only lower-case words are listed, so that no firm's name changes. */
const AMERICAN_WORDS: Record<string, string> = {
  authorised: 'authorized',
  cancelled: 'canceled',
  carriage: 'freight',
  catalogue: 'catalog',
  centralised: 'centralized',
  centre: 'center',
  cheque: 'check',
  cheques: 'checks',
  'credit control': 'collections',
  'current cover': 'current coverage',
  dockets: 'delivery slips',
  favour: 'favor',
  'finance director': 'head of finance',
  groupage: 'shared truck',
  'its cover': 'its coverage',
  labelled: 'labeled',
  licences: 'licenses',
  lorry: 'truck',
  metres: 'meters',
  'on stop': 'on credit hold',
  outers: 'cartons',
  rang: 'called',
  reorganisation: 'reorganization',
  retender: 'rebid',
  ring: 'call',
  'skip exchanges': 'dumpster pickups',
  stocktaking: 'inventory',
  synchronisation: 'synchronization',
  tender: 'request for bids',
  'the works': 'the plant',
  'working days': 'business days',
  'your cover': 'your coverage',
};

/** A word inside an address or a file name is left alone. */
const BRITISH_WORD = new RegExp(`(?<![\\w@.-])(?:${Object.keys(AMERICAN_WORDS).join('|')})(?![\\w@-]|\\.\\w)`, 'g');

/** Rewrites British words in American English, unless they are part of one of `names`. */
export function inAmerican(text: string, names: readonly { short: string }[]): string {
  return text.replace(BRITISH_WORD, (word) =>
    names.some(({ short }) => short.split(' ').includes(word)) ? word : (AMERICAN_WORDS[word] ?? word),
  );
}
