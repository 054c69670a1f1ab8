import { SaxesParser } from 'saxes';
import { InputError } from '../../input/problems.js';
import type { Sheet } from '../sheets.js';
import { headingKey } from '../table.js';
import { AS_OWN_LIST, type FieldReader, ListReader, type Reading, XML_LAYOUTS } from './layouts.js';

/** Reads one party at a time, as a tree of the largest lists would take gigabytes. */
export function readXml({ label, text }: Sheet): Reading {
  const parser = new SaxesParser();
  const keys = new Map<string, string>();
  const keyOf = (name: string): string => {
    // Without a namespace, or the French half of Canada's LastName-NomDeFamille.
    if (!keys.has(name)) keys.set(name, headingKey(name.replace(/.*:|-[A-Z].*/g, '')));
    return keys.get(name) ?? name;
  };
  let reader: ListReader | undefined;
  let parties: string[] = [];
  let party: FieldReader[] = [];
  /** The attributes and simple children of each element that is open within a party. */
  const open: Map<string, string>[] = [];
  let written = '';
  const write = (more: string): void => {
    written += more;
  };
  parser.on('text', write);
  parser.on('cdata', write);
  parser.on('opentag', ({ name, attributes }) => {
    written = '';
    if (!reader) {
      const layout = XML_LAYOUTS.find(({ elements: [root = ''] = [] }) => keyOf(root) === keyOf(name));
      if (!layout) throw new InputError(`${label}  is XML in no known layout (<${name}>): ${AS_OWN_LIST}`);
      reader = new ListReader(layout);
      parties = layout.elements?.slice(1).map(keyOf) ?? [];
    }
    if (open.length === 0 && !parties.includes(keyOf(name))) return;
    open.push(new Map(Object.entries(attributes).map(([key, value]) => [keyOf(key), value])));
  });
  parser.on('closetag', ({ name }) => {
    const fields = open.pop();
    if (!fields) return;
    if (fields.size > 0) party.push((key) => fields.get(key));
    const parent = open.at(-1);
    if (written.trim()) parent?.set(keyOf(name), written.trim());
    written = '';
    if (parent) return;
    reader?.add(party, name);
    party = [];
  });
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: |\.$/g, '');
    throw new InputError(`${label}:${parser.line}  is not valid XML (${cause}): download it again`);
  });
  parser.write(text.trimStart()).close();
  if (!reader) throw new InputError(`${label}  holds no name`);
  return reader.reading;
}
