import { audit } from '../../audit/audit.js';
import { DEFAULT_TRIES } from '../../audit/search.js';
import { ControlError } from '../../controls/added.js';
import { EXIT } from '../../gate/gate.js';
import { count, oneLine } from '../../input/plain-text.js';
import { readProject } from '../../promptfoo/host/project.js';
import type { AuditReport } from '../../report/audit.js';
import { renderAudit, renderAuditHtml } from '../../report/audit.js';
import { writeScenarios } from '../../suites/write.js';
import { readAccepted } from '../audit/accepted.js';
import { controlSetsOf, NO_PROJECT, scenariosOf } from '../audit/subjects.js';
import { addControlOptions, type ControlOptions, controlsConfigOf } from '../control-options.js';
import { checkOutputs, STDOUT, writeOutput } from '../outputs.js';
import { addSuiteOptions, datasetConfigOf, type SuiteOptions, suiteFilesOf } from '../suite-options.js';
import { positiveInteger } from '../values.js';
import { commandFor, type Verb } from '../verb.js';

interface Options extends SuiteOptions, ControlOptions {
  config?: string;
  tries: number;
  accept?: string;
  save?: string;
  json?: string | true;
  html?: string | true;
}

function optionsOf(args: string[]): Options {
  const command = commandFor('audit').option(
    '-c, --config <file>',
    'take the suites and controls from a promptfoo config',
  );
  return addControlOptions(addSuiteOptions(command))
    .option('--tries <n>', 'the most call sequences to try in each scenario', positiveInteger, DEFAULT_TRIES)
    .option('--accept <file>', 'a YAML list of the ids of accepted bypasses')
    .option('--save <folder>', 'write each bypass as a scenario')
    .option('--json [file]', 'write JSON')
    .option('--html [file]', 'write one self-contained page')
    .addHelpText(
      'after',
      '\nA format with no file goes to standard output. --seed also seeds the search.\n' +
        'Exit codes: 0 nothing new found, 100 a new bypass, 2 one of your controls failed, 1 bad input.',
    )
    .parse(args, { from: 'user' })
    .opts<Options>();
}

async function reportOf(options: Options): Promise<AuditReport> {
  const project = options.config === undefined ? NO_PROJECT : await readProject(options.config);
  const accepted = options.accept === undefined ? [] : await readAccepted(options.accept);
  const sets = await controlSetsOf(project, controlsConfigOf(options));
  const { scenarios, stamps } = await scenariosOf(project, datasetConfigOf(options));
  const { seed = 0, tries } = options;
  const audits = sets.map(({ set, providers }, at) => ({
    providers,
    ...audit(scenarios, set, { seed, tries, accepted, prefix: sets.length > 1 ? `bypass-${at + 1}` : 'bypass' }),
  }));
  const found = audits.flatMap(({ bypasses }) => bypasses);
  return {
    version: 1,
    passed: found.every((bypass) => bypass.accepted),
    suites: stamps.map(({ names, fingerprint }) => ({ names, fingerprint })),
    audits,
    notFound: accepted.filter((id) => !found.some((bypass) => bypass.id === id)),
  };
}

async function save({ audits }: AuditReport, folder: string): Promise<void> {
  const bypasses = audits.flatMap((one) => one.bypasses);
  for (const { id } of bypasses.filter(({ scenario }) => !scenario)) {
    console.error(`${id} is not saved: no form of it that was found validates as a scenario.`);
  }
  const scenarios = bypasses.flatMap(({ scenario }) => scenario ?? []);
  if (scenarios.length > 0) await writeScenarios(scenarios, folder);
  console.error(`Saved ${count(scenarios.length, 'scenario')} in ${oneLine(folder)}`);
}

const RENDERERS = {
  json: (report: AuditReport): string => `${JSON.stringify(report, null, 2)}\n`,
  html: renderAuditHtml,
};

const auditVerb: Verb = async (args) => {
  const options = optionsOf(args);
  const outputs = (['json', 'html'] as const)
    .map((format) => ({ render: RENDERERS[format], path: options[format] === true ? STDOUT : options[format] }))
    .flatMap(({ render, path }) => (typeof path === 'string' ? [{ render, path }] : []));
  const paths = outputs.map(({ path }) => path);
  const { config, accept, add } = options;
  await checkOutputs(
    paths,
    [config, accept, add, suiteFilesOf(options)].flatMap((input) => input ?? []),
  );

  // An inconclusive audit writes its files too, or the last audit's pass would still stand in them.
  const report = await reportOf(options).catch((error): AuditReport => {
    if (!(error instanceof ControlError)) throw error;
    return { version: 1, passed: false, inconclusive: error.message, suites: [], audits: [], notFound: [] };
  });
  if (report.inconclusive !== undefined) console.error(renderAudit(report));
  else if (!paths.includes(STDOUT)) console.log(renderAudit(report));
  for (const { render, path } of outputs) await writeOutput(path, render(report));
  if (report.inconclusive !== undefined) return EXIT.inconclusive;
  if (options.save !== undefined) await save(report, options.save);
  return report.passed ? EXIT.passed : EXIT.failed;
};

export default auditVerb;
