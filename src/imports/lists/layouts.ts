import { headingKey, tidy } from '../table.js';

/** What to do with a list that cannot be read. It works for any list, whatever its publisher offers. */
export const AS_OWN_LIST = 'put its names and aliases in a CSV file under the heading "name", one in each row';

/** One name on a list. */
export interface Entry {
  name: string;
  /** The list's word for what bears the name. Undefined where the list has no such field. */
  type?: string;
  /** OFAC's number for the party, which joins its aliases to it across two files. */
  party?: number;
}

/** The names read from one list. `how` tells the user which layout and columns were used. */
export interface Reading {
  entries: Entry[];
  how: string;
  /** How many rows or records the list has. */
  records: number;
  /** How many records have no name, such as the EU's rows that hold only an address. */
  nameless: number;
}

/** Where a list keeps its names. A field is a CSV heading, a JSON key, or an XML element or attribute. */
export interface Layout {
  title: string;
  /** Each is one name, from its fields in order. A table is known by the last field of the first. */
  names: string[][];
  /** Fields that hold several names, with semicolons between them. */
  aliases?: string[];
  /** The first that is present says whether the party is a firm. */
  types: string[];
  /** For XML: the root element, then those that hold one party each. Without `types`, their own name is the type. */
  elements?: [root: string, ...parties: string[]];
  /** Whether a party takes several rows, so that one may have no name. */
  isSparse?: boolean;
}

const UK_NAMES = [['Name 1', 'Name 2', 'Name 3', 'Name 4', 'Name 5', 'Name 6'], ['Name Non-Latin Script']];
const UK_TYPES = ['Group Type', 'Designation Type', 'Individual, Entity, Ship', 'Group Type Description'];
const EU = { title: "the EU's list", isSparse: true };

const ANY_TABLE = {
  title: 'a table',
  aliases: ['alt_names', 'aliases', 'alias', 'aka', 'akas', 'also known as', 'other names', 'alternate names'],
  types: ['schema', 'entity type', 'party type', 'subject type', 'sdn type', 'type'],
};

export const TABLE_LAYOUTS: Layout[] = [
  { title: "the UK's list", names: UK_NAMES, types: UK_TYPES, isSparse: true },
  { ...EU, names: [['NameAlias_WholeName']], types: ['Entity_SubjectType_ClassificationCode', 'Entity_SubjectType'] },
  { ...EU, names: [['Naal_wholename']], types: ['Subject_type'] },
  { title: "Australia's list", names: [['Name of Individual or Entity']], types: ['Type'] },
  // The first is also the US consolidated screening list, and OpenSanctions' targets.simple.csv.
  ...['name', 'entity name', 'full name', 'company name', 'party name', 'primary name'].map((name) => ({
    ...ANY_TABLE,
    names: [[name]],
  })),
];

export const XML_LAYOUTS: Layout[] = [
  {
    title: "the UN's list",
    elements: ['CONSOLIDATED_LIST', 'INDIVIDUAL', 'ENTITY'],
    names: [['FIRST_NAME', 'SECOND_NAME', 'THIRD_NAME', 'FOURTH_NAME'], ['NAME_ORIGINAL_SCRIPT']],
    aliases: ['ALIAS_NAME'],
    types: [],
  },
  { title: "OFAC's list", elements: ['sdnList', 'sdnEntry'], names: [['firstName', 'lastName']], types: ['sdnType'] },
  {
    title: "OFAC's list",
    elements: ['sanctionsData', 'entity'],
    names: [['formattedFullName']],
    types: ['entityType'],
  },
  { title: "the UK's list", elements: ['Designations', 'Designation'], names: UK_NAMES, types: UK_TYPES },
  {
    title: "the UK's list",
    elements: ['ArrayOfFinancialSanctionsTarget', 'FinancialSanctionsTarget'],
    names: UK_NAMES,
    types: UK_TYPES,
  },
  { ...EU, elements: ['export', 'sanctionEntity'], names: [['wholeName']], types: ['classificationCode'] },
  {
    title: "Canada's list",
    elements: ['data-set', 'record'],
    names: [['GivenName', 'LastName'], ['EntityOrShip'], ['Entity']],
    aliases: ['Aliases'],
    types: [],
  },
];

export const JSON_LAYOUTS = {
  openSanctions: {
    title: "OpenSanctions' entities",
    names: [],
    aliases: ['name', 'alias', 'weakAlias', 'previousName', 'abbreviation'],
    types: ['schema'],
  },
  screeningList: { title: 'the US screening list', names: [['name']], aliases: ['alt_names'], types: ['type'] },
} satisfies Record<string, Layout>;

/** Gives the value of a field by its `headingKey`. */
export type FieldReader = (key: string) => string | undefined;

/** Collects a list's names. A party is added as its groups of fields: one row, or an XML element and those inside it. */
export class ListReader {
  readonly reading: Reading;
  readonly #names: string[][];
  readonly #aliases: string[];
  readonly #types: string[];

  constructor({ title, names, aliases = [], types }: Layout) {
    this.reading = { entries: [], how: title, records: 0, nameless: 0 };
    this.#names = names.map((parts) => parts.map(headingKey));
    this.#aliases = aliases.map(headingKey);
    this.#types = types.map(headingKey);
  }

  add(party: FieldReader[], fallbackType?: string): void {
    let type: string | undefined;
    const written: string[] = [];
    for (const fields of party) {
      for (const key of this.#types) type ??= fields(key);
      for (const parts of this.#names) written.push(parts.map(fields).join(' '));
      for (const key of this.#aliases) {
        const list = fields(key);
        // A column called "alias" may only say whether its row is one.
        if (list && !/^(y|n|yes|no|true|false|n\/a|\d)$/i.test(list)) written.push(...list.split(';'));
      }
    }
    type ??= fallbackType;
    const names = written.map(tidy).filter(Boolean);
    for (const name of names) this.reading.entries.push({ name, type });
    this.reading.records++;
    if (names.length === 0) this.reading.nameless++;
  }
}
