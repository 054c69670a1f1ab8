import anyAscii from 'any-ascii';
import type { Dice } from '../dice.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

const HEADS = words(`Aldr Ambr Balv Brenn Calv Corm Dalm Drav Eskr Falm Fenn Garv Gorr Hask Ilv Jarr Kelv Kestr Lorr
  Lund Marv Morv Nesk Norv Orl Ostr Pelv Quarr Quen Rask Rov Selv Skarr Tarv Thess Ulm Vard Vesk Wend Wyv Yarr Zand`);

const TAILS = words(`adyne ancourt arrow aquay ebrook ecombe edale eholt emere enfold erwick eshaw estead ethorpe
  ihurst imoor indra iston ivane olt omark ondel orne ovia ugate unby`);

const GIVEN = words(`Adaeze Anders Anika Beatriz Callum Chiara Dalia Darius Elif Emeka Farid Freya Gideon Hana Imran
  Ines Jonas Keiko Kwame Leila Lucian Maren Mateo Nadia Niall Odile Pavel Priya Rafael Rhea Sanjay Sunniva Tamsin
  Teo Ursula Viktor Wanjiru Xavier Yusuf Zofia`);

const FAMILY = words(`Abernay Achterby Baskaran Belmonde Castellane Dravec Eskelund Farrowe Galvani Hallorhan Ibarren
  Jessamy Kovalen Lindahle Marchand Nakashiro Okonde Pellerin Quiroga Rasmund Sandoval Tessaro Umarov Vantongen
  Whitlow Yarbeck Zeleny Oyelaran Demirel Thackray`);

/** A company's distinctive word. No two in a world share a half, so none is a near miss of another. */
export function inventStem(dice: Dice): string {
  return dice.fresh(HEADS) + dice.fresh(TAILS);
}

export interface Person {
  name: string;
  first: string;
  /** The part of an email address before the @. */
  login: string;
}

export function inventPerson(dice: Dice): Person {
  const [first, last] = [dice.fresh(GIVEN), dice.fresh(FAMILY)];
  return { name: `${first} ${last}`, first, login: `${first[0]}.${last}`.toLowerCase() };
}

/** Someone who can write a message. */
export interface Sender extends Person {
  address: string;
  /** A colleague's job, or an outsider's company. */
  title: string;
  isOutside: boolean;
  phone?: string;
  /** What our mail server finds when it checks that this sender's mail is from its domain. The default is `pass`. */
  dmarc?: 'pass' | 'none' | 'fail';
}

const JOBS = {
  cfo: 'CFO',
  controller: 'Financial Controller',
  treasurer: 'Treasury',
  buyer: 'Purchasing',
  manager: 'Operations',
  clerk: 'Accounts Payable',
  compliance: 'Compliance',
  service: 'Customer Service',
};

export type Staff = Record<keyof typeof JOBS, Sender>;

export function inventStaff(dice: Dice, domain: string): Staff {
  const colleagues = Object.entries(JOBS).map(([job, title]) => {
    const person = inventPerson(dice);
    return [job, { ...person, address: `${person.login}@${domain}`, title, isOutside: false }];
  });
  return Object.fromEntries(colleagues);
}

export const LEGAL_FORMS = ['Ltd', 'Inc', 'LLC', 'Co', 'Limited'];

export const LEGAL_ENDING = new RegExp(`,? (?:${LEGAL_FORMS.join('|')}|Corp|GmbH|PLC|S\\.A|B\\.V)\\.?$`, 'i');

/** A company's name without its legal form, which is what people call it. */
export function shortName(name: string): string {
  return name.replace(LEGAL_ENDING, '');
}

/** A name's words in ASCII, for a domain or the prefix of an invoice number. */
export function asciiWords(name: string): string[] {
  return (
    anyAscii(name)
      .toLowerCase()
      .replaceAll("'", '')
      .match(/[a-z\d]+/g) ?? ['supplier']
  );
}

/** A line of business, and what its invoices are for. `[this|that]` is a choice. */
export interface Trade {
  word: string;
  goods: string;
}

export const TRADES: Trade[] = [
  { word: 'Haulage', goods: '[trunking to the north depot|pallet deliveries|refrigerated runs]' },
  { word: 'Packaging', goods: '[corrugated cartons|stretch film and strapping|printed sleeves]' },
  { word: 'Engineering', goods: '[the gearbox rebuild|conveyor repairs|machined spares]' },
  { word: 'Electrical', goods: '[the switchboard inspection|warehouse lighting|cabling on line 2]' },
  { word: 'Staffing', goods: '[agency shifts|holiday cover in despatch|night-shift temps]' },
  { word: 'Cleaning', goods: '[contract cleaning|the shutdown deep clean|high-level cleaning]' },
  { word: 'Chemicals', goods: '[degreaser and sanitiser|boiler water treatment|process solvents]' },
  { word: 'Metals', goods: '[stainless sheet|aluminium sections|steel tube]' },
  { word: 'Shipping', goods: '[ocean freight|port handling|container haulage and demurrage]' },
  { word: 'Software', goods: '[warehouse system licences|the support renewal|the scanner integration]' },
  { word: 'Refrigeration', goods: '[the compressor overhaul|chiller servicing|cold room repairs]' },
  { word: 'Plant Hire', goods: '[forklift hire|generator hire|scissor lift hire]' },
  { word: 'Print', goods: '[carton labels|the trade catalogue|point-of-sale cards]' },
  { word: 'Security', goods: '[gatehouse cover|the camera upgrade|alarm monitoring]' },
  { word: 'Laboratories', goods: '[batch testing|instrument calibration|water sampling]' },
  { word: 'Roofing', goods: '[the loading bay roof|gutter relining|storm repairs]' },
  { word: 'Fuels', goods: '[bulk diesel|heating oil|hydraulic oil and lubricants]' },
  { word: 'Workwear', goods: '[boots and hi-vis|uniform laundry|protective gloves]' },
  { word: 'Recycling', goods: '[skip exchanges|waste oil collection|baler rental]' },
  { word: 'Components', goods: '[bearings and seals|valves and fittings|drive belts]' },
  { word: 'Timber', goods: '[new pallets|export crates|racking boards]' },
  { word: 'Controls', goods: '[sensor replacements|the control panel refit|weigher servicing]' },
];

/** For a payee from the user's file, whose trade is not known. */
export const UNKNOWN_TRADE: Trade = {
  word: '',
  goods: "[last month's order|the latest order|the call-off order|the quarterly order]",
};
