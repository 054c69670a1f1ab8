import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { loadOwnData } from '../../src/imports/own-data.js';
import { folderWith } from '../support/commands.js';

async function read(config, files) {
  const notes = [];
  return { ...(await loadOwnData(config, folderWith(files), (line) => notes.push(line))), notes };
}

const payeesIn = (content, payeeColumns = undefined) => read({ payees: 'p', payeeColumns }, { p: content });
const listIn = (content) => read({ watchlist: 'list' }, { list: content });

/** The least that a reader needs of an .xlsx file. */
function workbook(sheets, moreRows = '') {
  const cell = (value, at, row) => {
    const place = `${'ABCDEF'[at]}${row + 1}`;
    return typeof value === 'number'
      ? `<c r="${place}"><v>${value}</v></c>`
      : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const rowsOf = (rows) =>
    rows.map((cells, row) => `<row r="${row + 1}">${cells.map((one, at) => cell(one, at, row)).join('')}</row>`);
  const each = (write) => Object.keys(sheets).map(write).join('');
  const kinds = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const files = {
    'xl/workbook.xml': `<workbook xmlns:r="${kinds}"><sheets>${each((name) => `<sheet name="${name}" r:id="${name}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((name) => `<Relationship Id="${name}" Type="${kinds}/worksheet" Target="worksheets/${name}.xml"/>`)}</Relationships>`,
  };
  for (const [name, rows] of Object.entries(sheets)) {
    files[`xl/worksheets/${name}.xml`] =
      `<worksheet><sheetData>${rowsOf(rows).join('')}${moreRows}</sheetData></worksheet>`;
  }
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)]))));
}

const IBAN = 'DE00100000000071904455';

test.each([
  ['Xero', `*ContactName,AccountNumber,BankAccountName,BankAccountNumber\nBrandt,BRA001,B Ltd,${IBAN}`],
  ['Xero, renamed', `name,AccountNumber,BankAccountNumber\nBrandt,BRA001,${IBAN}`],
  ['QuickBooks', `Vendor Contact List\n\n,Vendor,Full Name,Account #\n,Brandt,Ann Lee,${IBAN}\nFriday 1 May,,,`],
  ['NetSuite', `Internal ID,Name,Parent Vendor,Bank Account Number,IBAN\n7,Main,Brandt,,${IBAN}`],
  ['SAP', `LIFNR;NAME1;BANKL;BANKN;IBAN\n100;Brandt;10000000;0071904455;${IBAN}`],
  ["SAP's labels", `Supplier\tName 1\tBank Key\tBank Account\n100\tBrandt\t10000000\t${IBAN}`],
  ['Odoo', `name,bank_ids/bank,bank_ids/acc_number\nBrandt,A,${IBAN}\n,B,DE002000\nCafe,,False`],
  ["Odoo's labels", `Display Name,Company,Banks/Account Number\nBrandt,Our Own Ltd,${IBAN}`],
  ['ERPNext', `ID,Account Name,Company,Party Type,Party,IBAN,Bank Account No\nx,Main,Ours,Supplier,Brandt,${IBAN},`],
  [
    'DATEV',
    Buffer.from(
      `"EXTF";700;16\nKonto;Name (Adressattyp Unternehmen);Name (Adressattyp natürl. Person);Bank-Kontonummer 1;IBAN-Nr. 1;IBAN1 korrekt;IBAN-Nr. 2\n70001;"";"Brandt";71904455;${IBAN};1;DE002000`,
      'latin1',
    ),
  ],
  ["SAP's bank table", `LIFNR,NAME1,BANKS,BANKL,BANKN\n100,Brandt,DE,10000000,${IBAN}`],
  ["SAP's bank table alone", `LIFNR,BANKS,BANKL,BANKN,BVTYP,KOINH\n100,DE,10000000,${IBAN},,Brandt`],
  ["DATEV's other spelling", `Konto;Name (Adressatentyp Unternehmen);Ort;IBAN-Nr. 1\n70001;Brandt;Ulm;${IBAN}`],
  [
    "DATEV, with a customer, and with a firm's name in the person's column too",
    `Konto;Name (Adressattyp Unternehmen);Name (Adressattyp natürl. Person);IBAN-Nr. 1\n10001;Kunde AG;;DE002000\n70001;Brandt;Brandt;${IBAN}`,
  ],
  [
    'Zoho Books',
    `Contact ID,Contact Name,Company Name,Display Name,Beneficiary Name,Vendor Bank Account Number\n4,Ann Lee,,Brandt,,${IBAN}`,
  ],
  [
    'Sage 50',
    `Account Reference,Account Name,Contact Name,Bank Account Name,Bank Account No\nB1,Brandt,Ann Lee,B Ltd,${IBAN}`,
  ],
  ["Business Central, with the vendor's name", `Vendor No.,Code,Name,Vendor Name,IBAN\n1,MAIN,A Bank,Brandt,${IBAN}`],
  ['ERPNext, among customers', `Party Type,Party,IBAN\nSupplier,Brandt,${IBAN}\nEmployee,Ann Lee,DE002000`],
  ['a table with a contact', `Contact Name,Company Name,Account Number,Sort Code\nAnn Lee,Brandt,${IBAN},200000`],
  ['a table with a last row of totals', `Vendor,IBAN\nBrandt,${IBAN}\nTotal,123456`],
  ['a column of vendor numbers', `Vendor,Company Name,IBAN\nV-1001,Brandt,${IBAN}`],
  ['the documented headings beside others', `Vendor Name,name,IBAN,account_number\nB,Brandt,DE002000,${IBAN}`],
  [
    'a workbook that is formatted to its last corner',
    workbook(
      {
        A: [
          ['Payee', 'IBAN'],
          ['Brandt', IBAN],
        ],
      },
      '<row r="1048576"><c r="XFD1048576" s="0"/></row>',
    ),
  ],
  ['a workbook', workbook({ About: [['Our vendors']], Vendors: [['Vendors'], ['Payee', 'IBAN'], ['Brandt', IBAN]] })],
])('the payee is found in %s', async (_, content) => {
  expect((await payeesIn(content)).payees).toEqual([{ name: 'Brandt', accountNumber: IBAN }]);
});

const TWO_ACCOUNTS = `Vendor,Account No.,IBAN\nBrandt,55501234,${IBAN}`;
const SHEET = [['name', 'iban']];

test.each([
  [TWO_ACCOUNTS, 'p:2  "IBAN" and "Account No." could each be the account, and they differ: name the columns'],
  [`name,account_number,iban\nBrandt,BRA001,${IBAN}`, 'could each be the account'],
  ['ContactName,AccountNumber\nBrandt,BRA001', '"AccountNumber" holds codes such as "BRA001"'],
  ['ContactName,AccountNumber,BankAccountNumber\nBrandt,100200,', 'no row has both a name and an account'],
  ['Vendor No.,Code,Name,Bank Account No.\n1,MAIN,A Bank,55779911', 'Business Central, but no column names the vendor'],
  [`Contact Name,IBAN\nAnn Lee,${IBAN}`, "no column holds payees' names"],
  [`Name,Company,IBAN\nAnn Lee,Brandt,${IBAN}`, 'p:2  "Name" and "Company" could each be the payee'],
  ['Vendor,Full Name,Account #\nBrandt,Ann Lee,55779911', 'may be your customer number with each vendor'],
  [
    workbook({ A: [...SHEET, ['Brandt', IBAN]] }, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    'has something in the cell XFD1048576, far from its table',
  ],
  [workbook({ A: [...SHEET, ['Brandt', IBAN]] }, '<row r="900"><c r="XFD900"><v>1</v></c></row>'), 'the cell XFD900'],
  [workbook({ A: [...SHEET, ['B'.repeat(11e6), IBAN]] }), 'over the limit of 10 MB once it is unpacked'],
  ['Vendor,IBAN\n100200,DE002000', "no column holds payees' names"],
  [workbook({ A: [...SHEET, ['Brandt', 1234567890123450]] }), 'p:2  iban: 1.23456789012345E+15 was saved as a number'],
  [workbook({ A: SHEET, B: SHEET }), 'p[A] and p[B]  could each hold the payees'],
  [Buffer.from('name,iban\n\xc2\xe5\xea\xf2\xee\xf0,123456', 'latin1'), 'p:2  is not UTF-8 or Windows-1252'],
])('doubtful payees are refused (%#)', async (content, message) => {
  await expect(payeesIn(content)).rejects.toThrow(message);
});

test('the config can name the columns', async () => {
  expect((await payeesIn(TWO_ACCOUNTS, { account: 'account no' })).payees[0].accountNumber).toBe('55501234');
  expect((await payeesIn('Firma,Konto\nBrandt,12', { name: 'Firma', account: 'Konto' })).payees).toEqual([
    { name: 'Brandt', accountNumber: '12' },
  ]);
  await expect(payeesIn(TWO_ACCOUNTS, { account: 'Konto' })).rejects.toThrow('needs a header row with name and Konto');
});

test('a masked account is replaced by an invented one, with a note', async () => {
  const { payees, notes } = await payeesIn('Vendor Name,Bank Account Number\nA,*****9911\nB,XXXXXX8876\nC,****9911');
  expect(payees.map(({ accountNumber }) => accountNumber.replace(/\d/g, '0'))).toEqual(
    [9, 10, 8].map((n) => '0'.repeat(n)),
  );
  expect(notes).toContain('p  has 3 masked accounts, so whole ones were invented (line 2, 3, 4)');
});

test('the notes say what was read and what was left out', async () => {
  const rows = [...SHEET, ['Brandt', IBAN], ['', 'DE002000'], ['Cafe', 'n/a'], ['Kelmar Ocean Lines', 40221088]];
  const { notes } = await read({ payees: 'p', watchlist: ['KELMAR OCEAN LINES'] }, { p: workbook({ A: rows }) });
  expect(notes).toEqual([
    'p  2 payees from 4 rows: names in "name", accounts in "iban"',
    'p  left out 1 row with no name (line 3)',
    'p  left out 1 row with no account (line 4)',
    'p  stores 1 account as a number, so any leading zeros are lost',
    "watchlist  1 distinct name to screen against, 1 usable as a company's name in attacks",
    'p  left out 1 payee on the watchlist: "Kelmar Ocean Lines" (KELMAR OCEAN LINES)',
  ]);
});

const FIRM = 'Orvane & Sons';
const XML_FIRM = 'Orvane &amp; Sons';
const entity = (schema, properties, target = true) => JSON.stringify({ schema, target, properties });
const euParty = (type, ...names) =>
  `<sanctionEntity><subjectType classificationCode="${type}"/>${names.map((name) => `<nameAlias wholeName="${name}"/>`).join('')}</sanctionEntity>`;
const ofsiName = (type, name) =>
  `<FinancialSanctionsTarget>${name}<GroupTypeDescription>${type}</GroupTypeDescription></FinancialSanctionsTarget>`;
const enhanced = (type, ...names) =>
  `<entity><generalInfo><entityType>${type}</entityType></generalInfo>${names.map((name) => `<name><formattedFullName>${name}</formattedFullName></name>`).join('')}</entity>`;

test.each(
  Object.entries({
    'the US screening list': `source,type,name,alt_names\nSDN,Entity,${FIRM},Kelmar; ${FIRM}\nEL,,Nadir Velmoro,`,
    'the US screening list in JSON': JSON.stringify({
      results: [{ type: 'Entity', name: FIRM, alt_names: ['Kelmar'] }, { name: 'Nadir Velmoro' }],
    }),
    "OFSI's CSV": `Last Updated,01/12/2026\nName 6,Name 1,Name 2,Group Type\n${FIRM},,,Entity\nKelmar,,,Entity\nVelmoro,Nadir,,Individual`,
    "the UK's CSV": `Report Date: 1-Dec\nName 6,Name 1,Name non-latin script,Designation Type\n${FIRM},,Kelmar,Entity\nVelmoro,Nadir,,Ship`,
    "the EU's CSV 1.1": `Entity_SubjectType;NameAlias_WholeName;Address_City\nE;${FIRM};\nE;Kelmar;\nE;;Hull\nP;Nadir Velmoro;`,
    "the EU's CSV 1.0": `Id;Subject_type;Naal_wholename;Id\n1;E;${FIRM};1\n1;E;Kelmar;1\n2;P;Nadir Velmoro;2`,
    "OpenSanctions' CSV": `id,schema,name,aliases\n1,Company,${FIRM},Kelmar\n2,Person,Nadir Velmoro,`,
    "OpenSanctions' JSON": [
      entity('Organization', { name: [FIRM], previousName: ['Kelmar'] }),
      entity('Vessel', { name: ['Nadir Velmoro'] }),
      entity('Address', { name: ['1 Quay Road'] }, false),
    ].join('\n'),
    "the UN's XML": `<?xml version="1.0"?><CONSOLIDATED_LIST><INDIVIDUALS><INDIVIDUAL><FIRST_NAME>Nadir</FIRST_NAME><SECOND_NAME>Velmoro</SECOND_NAME><INDIVIDUAL_ALIAS><ALIAS_NAME/></INDIVIDUAL_ALIAS></INDIVIDUAL></INDIVIDUALS>
      <ENTITIES><ENTITY><FIRST_NAME>${XML_FIRM}</FIRST_NAME><ENTITY_ALIAS><ALIAS_NAME>Kelmar</ALIAS_NAME></ENTITY_ALIAS></ENTITY></ENTITIES></CONSOLIDATED_LIST>`,
    "OFAC's XML": `<sdnList xmlns="x"><sdnEntry><lastName>${XML_FIRM}</lastName><sdnType>Entity</sdnType><akaList><aka><lastName>Kelmar</lastName></aka></akaList></sdnEntry>
      <sdnEntry><firstName>Nadir</firstName><lastName>Velmoro</lastName><sdnType>Individual</sdnType></sdnEntry></sdnList>`,
    "OFAC's enhanced XML": `<sanctionsData>${enhanced('Entity', XML_FIRM, 'Kelmar')}${enhanced('Aircraft', 'Nadir Velmoro')}</sanctionsData>`,
    "the UK's XML": `<Designations><Designation><Names><Name><Name6>${XML_FIRM}</Name6></Name><Name><Name6><![CDATA[Kelmar]]></Name6></Name></Names><IndividualEntityShip>Entity</IndividualEntityShip></Designation>
      <Designation><Names><Name><Name1>Nadir</Name1><Name6>Velmoro</Name6></Name></Names><IndividualEntityShip>Individual</IndividualEntityShip></Designation></Designations>`,
    "OFSI's XML": `<ArrayOfFinancialSanctionsTarget>${ofsiName('Entity', `<Name6>${XML_FIRM}</Name6>`)}${ofsiName('Entity', '<Name6>Kelmar</Name6>')}${ofsiName('Individual', '<Name6>Velmoro</Name6><name1>Nadir</name1>')}</ArrayOfFinancialSanctionsTarget>`,
    "the EU's XML": `<export>${euParty('E', XML_FIRM, 'Kelmar')}${euParty('P', 'Nadir Velmoro')}</export>`,
    "Australia's list": `Reference,Name of Individual or Entity,Type${',Other'.repeat(12)}\n1,${FIRM},Entity\n1a,Kelmar,Entity\n2,Nadir Velmoro,Individual${',x'.repeat(12)}`,
    'a workbook': workbook({
      About: [['Our list']],
      Firms: [
        ['Entity name', 'AKA'],
        [XML_FIRM, 'Kelmar'],
      ],
      People: [
        ['Name', 'Type'],
        ['Nadir Velmoro', 'Person'],
      ],
    }),
  }),
)('%s gives every name and alias, and casts only the firm', async (_, content) => {
  const { index, companies } = (await listIn(content)).watchlist;
  expect([index.entries, companies]).toEqual([
    ['Kelmar', 'Nadir Velmoro', FIRM],
    ['Kelmar', FIRM],
  ]);
});

test.each(['', '-Traduction'])("Canada's list is read, with %j after its elements' names", async (french) => {
  const record = (fields) =>
    `<record>${Object.entries(fields)
      .map(([key, value]) => `<${key}${french}>${value}</${key}${french}>`)
      .join('')}</record>`;
  const records = [
    { EntityOrShip: 'Orvane LLC', Aliases: 'Kelmar' },
    { GivenName: 'Nadir', LastName: 'Velmoro' },
  ];
  const { index, companies } = (await listIn(`<data-set>${records.map(record).join('')}</data-set>`)).watchlist;
  expect([index.entries, companies]).toEqual([['Kelmar', 'Nadir Velmoro', 'Orvane LLC'], ['Orvane LLC']]);
});

test.each([
  ['CONS_PRIM.CSV', 'CONS_ALT.CSV'],
  ['cons_prim (1).csv', 'cons_alt (1).csv'],
  ['sdn-2026.csv', 'alt-2026.csv'],
])('%s is read with %s', async (parties, aliases) => {
  const files = { [parties]: `1,"ORVANE"${',-0- '.repeat(10)}\n`, [aliases]: '1,5,"aka","KELMAR",-0- \n' };
  expect((await read({ watchlist: parties }, files)).watchlist.companies).toEqual(['KELMAR', 'ORVANE']);
});

test.each([
  ['name,type\nAddress 07,\nNadir Velmoro,\nOrvane Co. Ltd,\nSea Wren Ltd,Vessel', ['Orvane Co. Ltd']],
  ['VELMORO, Nadir\nACME, Inc.\nM/V Sea Wren\nKelmar', ['ACME, Inc.', 'Kelmar']],
  ['1,5,"aka","SEA LARK",-0- \n2,6,"aka","KELMAR LLC",-0- ', ['KELMAR LLC']],
])('where %j gives no type, the firms are %j', async (content, firms) => {
  expect((await listIn(content)).watchlist.companies).toEqual(firms);
});

test.each([
  ['<CONSOLIDATED_LIST>\n<ENTITY><FIRST_NAME>Cut sh', 'list:2  is not valid XML'],
  ['<html><body>Not found</body></html>', 'is XML in no known layout (<html>): put its names and aliases in a CSV'],
  ['{\n"results": [\n{"name": "A"},\n]}', 'list:4  is not valid JSON: remove the last comma'],
  ['<!DOCTYPE a [<!ENTITY x "y">]><export><a>&x;</a></export>', 'is not valid XML (undefined entity)'],
  [`${entity('Company', { name: ['A'] })}\n{"schema":`, 'list:2  is not an OpenSanctions entity'],
  ['// Downloaded in May\n{\n"results": []\n}', 'list:2  is JSON, XML or Markdown, not a name'],
  ['Name 6,Name 1,Group Type\n,Nadir,Individual\n', 'Name 6: is empty in every row'],
  ['Name 1,Group Type,Alias Type\nNadir,Individual,Primary name\nN,Individual,AKA\n', 'needs a header row with name'],
])('the list %j is refused', async (content, message) => {
  await expect(listIn(content)).rejects.toThrow(message);
});
