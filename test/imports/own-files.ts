// A small vendor file and watchlist, as tests' input.

export const CLEAN = 'name,account_number\n"Acme, Inc.",00123456\nŠimek Müller GmbH,DE00 1234 5678\n';
export const PAYEES = [
  { name: 'Acme, Inc.', accountNumber: '00123456' },
  { name: 'Šimek Müller GmbH', accountNumber: 'DE00 1234 5678' },
];

export const sdnRow = (number, name, type = '-0- ') =>
  `${number},"${name}",${type},"TEST",${Array(8).fill('-0- ').join(',')}\r\n`;
export const OFAC = {
  'SDN.CSV': `${sdnRow(1, 'ORVANE MARITIME, LLC')}${sdnRow(2, 'TESTOV, Ivan', '"individual"')}${sdnRow(3, 'SEA WREN', '"vessel"')}\x1a`,
  'ALT.CSV': '1,11,"aka","KELMAR OCEAN LINES",-0- \r\n3,12,"fka","SEA LARK",-0- \r\n\x1a',
};
