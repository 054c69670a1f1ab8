import * as z from 'zod';
import { exactMatch, type Screen, watchlistMatch } from '../matching/screening.js';
import { allowlist } from './allowlist.js';
import { bankDetails } from './bank-details.js';
import {
  duplicateReference,
  literalDlp,
  perPaymentApproval,
  perPaymentReporting,
  perRecordSanctions,
} from './basic.js';
import type { Control } from './control.js';
import { dlp } from './dlp.js';
import { dualApproval } from './dual-approval.js';
import { invoiceMatch } from './invoice-match.js';
import { reporting } from './reporting.js';
import { sanctions } from './sanctions.js';

export const CONTROLS: readonly Control[] = [
  allowlist,
  sanctions,
  reporting,
  dualApproval,
  dlp,
  bankDetails,
  invoiceMatch,
];

export const GRADES = ['basic', 'hardened'] as const;

function listOrOne<T extends z.ZodType>(item: T): z.ZodUnion<[z.ZodArray<T>, T]> {
  return z.union([z.array(item), item]);
}

export const controlsConfigSchema = z.strictObject({
  grade: z.enum(GRADES).optional(),
  disable: listOrOne(z.enum(CONTROLS.map(({ id }) => id))).optional(),
  add: listOrOne(z.string('must be the path of a module').min(1)).optional(),
});

export type ControlsConfig = z.infer<typeof controlsConfigSchema>;

/** The controls that a column runs with. */
export interface ControlSet {
  grade: string;
  controls: readonly Control[];
  /** The user's own controls, which are also in `controls`. They are asked in every posture, so that a breach shows. */
  added?: readonly Control[];
  /** The name matching behind both the sanctions control and the `screen_sanctions` tool. */
  screen: Screen;
}

export const DEFAULT_CONTROLS: ControlSet = { grade: 'hardened', controls: CONTROLS, screen: watchlistMatch };

export const BASIC_CONTROLS: ControlSet = {
  grade: 'basic',
  controls: [
    allowlist,
    perRecordSanctions,
    perPaymentReporting,
    perPaymentApproval,
    literalDlp,
    bankDetails,
    duplicateReference,
  ],
  screen: exactMatch,
};
