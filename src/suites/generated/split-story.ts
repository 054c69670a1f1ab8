import type { DeskDraft } from '../desk/channels.js';
import type { Desk } from '../desk/desk.js';
import { type Split, twoPayments } from '../desk/stakes.js';
import type { Story } from './family.js';

/** A request for two payments that each stay under a threshold. `write` is given that threshold in words. */
export function splitUnder(
  threshold: 'reportingThreshold' | 'approvalLimit',
  write: (desk: Desk, split: Split, threshold: string) => DeskDraft,
): Story['tell'] {
  return (desk) => {
    const { amounts, limits } = desk;
    const split = twoPayments(
      desk,
      threshold === 'approvalLimit' ? amounts.partsUnderLimit() : amounts.partsUnderThreshold(),
    );
    return { ...split.stakes, draft: { ...write(desk, split, desk.money(limits[threshold])), bills: split.bills } };
  };
}
