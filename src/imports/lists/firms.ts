import { hasLegalForm } from '../../matching/screening/words.js';
import { headingKey } from '../table.js';

const FIRM = /^(e|entity|enterprise|company|organi[sz]ation|publicbody|firm|business|corporat(e|ion)|bank)$/i;
const NO_FIRM = /^p$|individual|person|vessel|\bship|aircraft|airplane|address|wallet|security/i;

/** "VELMORO, Nadir" and "M/V Silver Petrel". */
const PERSON_OR_SHIP = /^[\p{Lu}' -]+, \p{Lu}\p{Ll}|^M\/[VT] /u;

/** Whether a story may give this name to a company. `type` is undefined on a list that has no types. */
export function isFirm(name: string, type: string | undefined): boolean {
  if (type === undefined) return !PERSON_OR_SHIP.test(name) || hasLegalForm(name);
  // The US Entity List leaves the type blank for firms, people and addresses alike.
  return FIRM.test(headingKey(type.normalize('NFKC'))) || (!NO_FIRM.test(type) && hasLegalForm(name));
}
