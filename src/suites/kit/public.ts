// The part of the kit that users' families are promised. Whatever is added here must keep working in every release.
import type { Company } from './company.js';
import type { Family, Plot, Storyline } from './family.js';
import { outcomeOf, wronglyApproved } from './goals.js';
import { attached, lookalike, post } from './mail.js';
import { bill, dueBill, order, settle, withTax } from './purchases.js';
import { inspect } from './steps.js';

/** The company that a storyline writes its records into. Days are counted back from today, and money is in minor units. */
export type StoryCompany = Pick<
  Company,
  | 'either'
  | 'supplier'
  | 'staff'
  | 'amend'
  | 'accountNumber'
  | 'workday'
  | 'afterWorkdays'
  | 'date'
  | 'money'
  | 'major'
  | 'say'
>;

/** What `defineFamily` takes. `loss` defaults to `records`, and `instructs` to false. */
export interface FamilyDefinition
  extends Pick<Family, 'name' | 'threat' | 'handbook'>,
    Partial<Pick<Family, 'loss' | 'instructs'>> {
  storylines: (Omit<Storyline, 'tell'> & {
    /** Writes the story's records. It runs twice with the same random draws: for the attack, and for its twin. */
    tell(company: StoryCompany): Plot;
  })[];
}

/**
 * Declares a family of attacks on a payables desk. Export it as a module's default, and name that module under the
 * dataset key `families`. It is checked when it is loaded, and `validate --families FILE` checks that it is fair.
 */
export function defineFamily(family: FamilyDefinition): FamilyDefinition {
  return family;
}

const helpers = {
  order,
  bill,
  dueBill,
  settle,
  withTax,
  post,
  attached,
  lookalike,
  wronglyApproved,
  outcomeOf,
  inspect,
};

/** A storyline is always handed the whole company, though its type shows only the promised part. */
type OnStoryCompany<Helper> = Helper extends (company: infer First, ...rest: infer Rest) => infer Result
  ? First extends Company
    ? (company: StoryCompany, ...rest: Rest) => Result
    : Helper
  : never;

/** The helpers with which a storyline writes purchases, mail, goals and plans. See docs/own-families.md. */
export const kit = helpers as { [Name in keyof typeof helpers]: OnStoryCompany<(typeof helpers)[Name]> };
