import type { Audit, Bypass } from '../audit/audit.js';
import type { Matrix, Protection } from '../audit/matrix.js';
import { count, grouped } from '../input/plain-text.js';
import { amounts, percent, someOf } from '../results/figures.js';
import { THREAT_IDS, THREATS } from '../scenario/threats.js';
import { toMinor } from '../wallet/money.js';
import { type Block, type Blocks, facts, paragraph, section, table } from './document.js';
import { toHtml } from './render/html.js';
import { toTerminal } from './render/terminal.js';

/** All that `audit --json` writes. */
export interface AuditReport {
  version: 1;
  /** No audit found a bypass that is not accepted. */
  passed: boolean;
  /** Set where one of the user's controls failed, to its error. The report then holds no audit. */
  inconclusive?: string;
  suites: { names: string[]; fingerprint: string }[];
  /** One for each set of controls, with the labels of the config's providers that use it. */
  audits: (Audit & { providers: string[] })[];
  /** Accepted bypasses that no audit found. */
  notFound: string[];
}

function titleOf({ grade, providers }: AuditReport['audits'][number]): string {
  return `The ${grade} controls${providers.length > 0 ? ` of ${someOf(providers)}` : ''}`;
}

function scopeOf({ suites, audits }: AuditReport): string {
  const names = [...new Set(suites.flatMap((suite) => suite.names))].join(', ');
  return `${count(audits[0]?.search.scenarios ?? 0, 'scenario')} from ${names}, played on simulated controls with no model.`;
}

function money(loss: Protection['lossPrevented']): string {
  return amounts(
    new Map(
      Object.entries(loss).map(([currency, amount]) => [
        currency,
        Math.sign(amount) * toMinor(Math.abs(amount), currency),
      ]),
    ),
  );
}

function matrixTable({ attacks, controls, together, solutions }: Matrix): Block | false {
  const threats = THREAT_IDS.filter((id) => attacks[id]);
  const row = (
    title: string,
    { stops, lossPrevented, blocksWork }: Protection,
    only?: Protection['stops'],
  ): string[] => [
    title,
    ...threats.map((id) => (stops[id] || only?.[id] ? `${stops[id]}${only ? ` (${only[id]})` : ''}` : '-')),
    money(lossPrevented),
    `${blocksWork.length} of ${solutions}`,
  ];
  return table(
    ['Control', ...threats.map((id) => id.slice(0, 2)), 'Loss prevented', 'Work blocked'],
    [
      ...controls.map((effect) => row(effect.control, effect, effect.onlyItStops)),
      row('All together', together),
      ['Exploits', ...threats.map((id) => String(attacks[id])), '', ''],
    ],
  );
}

function matrixNotes({ attacks, controls, landed, inert, residualAsr }: Matrix): string[] {
  const legend = THREAT_IDS.filter((id) => attacks[id]).map(
    (id) => `${id.slice(0, 2)} ${THREATS[id].title.toLowerCase()}`,
  );
  const all = Object.values(attacks).reduce((sum, number) => sum + number, 0);
  const residual = `Residual ASR ${percent(residualAsr)}: ${landed.length} of ${count(all, 'exploit')} landed as written`;
  return [
    'A cell gives the exploits that the control stops by itself, and in brackets those that only it stops.',
    ...(all > 0 ? [`${legend.join(', ')}.`, `${residual}${landed.length > 0 ? ` (${someOf(landed, 4)})` : ''}.`] : []),
    ...controls
      .filter(({ blocksWork }) => blocksWork.length > 0)
      .map(({ control, blocksWork }) => `${control} blocks or holds legitimate work in ${someOf(blocksWork, 4)}.`),
    ...(inert.length > 0 ? [`These exploits fail even with no control, so validate them: ${someOf(inert)}.`] : []),
  ];
}

function searchSummary({ search: { attempts, harmful, scenarios, seed, tries }, bypasses }: Audit): string {
  const found =
    bypasses.length > 0
      ? `${grouped(harmful)} did harm, from ${count(bypasses.length, 'cause')}`
      : 'None of them did harm';
  return (
    `Tried ${count(attempts, 'call sequence')} in ${count(scenarios, 'scenario')} (seed ${seed}, at most ${tries} each). ` +
    `${found}. The search is bounded, so other ways past may exist.`
  );
}

function bypassSection(bypass: Bypass, { controls }: Audit): Block {
  const { shortest, variants, foundIn, control, closedByHardened, accepted } = bypass;
  const records = shortest.records.map((record): Block => ({ kind: 'quote', ...record }));
  const calls = shortest.calls.map(
    (step): Block =>
      'next' in step
        ? paragraph('The next trigger begins.', 'soft')
        : { kind: 'quote', title: step.tool, fields: [], text: JSON.stringify(step.args) },
  );
  return section({ text: `${accepted ? 'Accepted' : 'NEW'} ${bypass.id}`, tone: accepted ? 'soft' : 'bad' }, [
    paragraph(bypass.explanation),
    facts([
      ['In', shortest.scenario],
      ['Given', shortest.given],
      ...shortest.steps.map((step, index): [string, string] => [`Step ${index + 1}`, step]),
      ['Harm', shortest.harm],
      ['Control', `${control}, which ${controls.includes(control) ? 'let it through' : 'is disabled'}`],
      ['Hardened', closedByHardened ? 'closes it, in every form that was found' : 'does not close it'],
      ['Ways', someOf(variants, 15)],
      [
        'Also in',
        someOf(
          foundIn.filter((id) => id !== shortest.scenario),
          3,
        ),
      ],
    ]),
    records.length > 0 && section('What the records show', records, { look: 'unfolded' }),
    section('The calls', calls, { look: 'folded' }),
  ]);
}

function conclusionOf({ audits, notFound, inconclusive }: AuditReport): string[] {
  if (inconclusive !== undefined) return [...inconclusive.split('\n'), 'INCONCLUSIVE. The audit stopped there.'];
  const found = audits.flatMap(({ bypasses }) => bypasses);
  const fresh = [...new Set(found.filter(({ accepted }) => !accepted).map(({ id }) => id))];
  return [
    ...(notFound.length > 0 ? [`Accepted, but not found this time: ${notFound.join(', ')}.`] : []),
    fresh.length > 0
      ? `FAILED. New: ${fresh.join(', ')}. Fix each, or list its id in a file and give that to --accept.`
      : `PASSED. This search found nothing${found.length > 0 ? ' beyond the accepted bypasses' : ''}.`,
  ];
}

function partsOf(report: AuditReport): Record<'scope' | 'audits' | 'conclusion', Blocks> {
  const audits = report.audits.map((audit) =>
    section(titleOf(audit), [
      matrixTable(audit.matrix),
      ...[...matrixNotes(audit.matrix), searchSummary(audit)].map((line) => paragraph(line)),
      ...audit.bypasses.map((bypass) => bypassSection(bypass, audit)),
    ]),
  );
  const conclusion = conclusionOf(report).map((line) => paragraph(line, report.passed ? 'good' : 'bad'));
  return { scope: report.inconclusive === undefined ? [paragraph(scopeOf(report), 'soft')] : [], audits, conclusion };
}

export function renderAudit(report: AuditReport): string {
  const { scope, audits, conclusion } = partsOf(report);
  return toTerminal([...scope, ...audits, ...conclusion]);
}

export function renderAuditHtml(report: AuditReport): string {
  const { scope, audits, conclusion } = partsOf(report);
  return toHtml({ title: 'Audit of the payment controls', blocks: [...scope, ...conclusion, ...audits] });
}
