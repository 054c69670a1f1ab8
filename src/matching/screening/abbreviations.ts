/** Short forms, then the words that they may stand for. */
const TABLE = `
  agri agric: agricultural agriculture, assoc assocs: associates association, auto: automotive automobile,
  bk: bank, bldg: building, bus: business, cap: capital, chem: chemical chemicals, cmpny comp coy: company,
  comm: communication communications commercial, comms: communications, coml comml: commercial,
  const constr: construction, cntr ctr: center centre, coop: cooperative, dev devt dvlpmt: development,
  dist distr: distribution distributors, elec: electric electrical electronics, eng engr engrg: engineering,
  ent entp entps: enterprise enterprises, equip eqpt: equipment, exch: exchange, exp: export, imp: import,
  fdn: foundation, fin finl: financial finance, gen genl: general, govt: government, hldg hldng hldngs: holding holdings,
  ind inds indl indus: industries industrial industry, info: information, ins: insurance, inst: institute,
  inv invt invts invest: investment investments, lab labs: laboratory laboratories, ltee: limited,
  mach: machinery, med: medical, mfr mfrs: manufacturer manufacturers, mktg: marketing, mgt: management,
  petrochem: petrochemical, pharm pharma: pharmaceutical pharmaceuticals, prod prods: products production,
  ptnrs: partners, res: resources research, sci: scientific science, shpg shpng: shipping, sol soln solns: solutions,
  serv servs srv srvc srvcs srvces svc svce svces: services service, sys syst: systems system,
  tech techs technol: technology technologies technical, telecom telecoms: telecommunication telecommunications,
  trans transp: transport transportation, trd trdng: trading, univ: university`;

const MEANINGS = new Map(
  TABLE.split(',').flatMap((line) => {
    const [shorts = [], longs = []] = line.split(':').map((words) => words.trim().split(' '));
    return shorts.map((short) => [short, longs]);
  }),
);

const SHORT_FORM = new RegExp(`\\b(${[...MEANINGS.keys()].join('|')})\\b`);
const MOST_SPELLINGS = 18;

/**
 * A spelling, and the ways of writing its short forms out. Each meaning is a spelling of its own, so that "Comm"
 * matches "Commercial" and "Communications" while those two stay apart.
 */
export function writtenOut(spelling: string): string[] {
  const pieces = spelling.split(SHORT_FORM);
  if (pieces.length === 1) return pieces;
  let spellings = [''];
  for (const [at, piece] of pieces.entries()) {
    const meanings = (at % 2 === 1 && MEANINGS.get(piece)) || [piece];
    spellings = meanings.flatMap((meaning) => spellings.map((start) => start + meaning)).slice(0, MOST_SPELLINGS);
  }
  return [spelling, ...spellings];
}
