// Builds .eml files for tests.

/** A PDF with one page of these lines. A line may be a list of cells. */
export function pdfOf(lines) {
  const cells = lines.flatMap((line, row) =>
    [line].flat().map((cell, column) => `1 0 0 1 ${50 + 70 * column} ${780 - 14 * row} Tm (${cell}) Tj`),
  );
  const stream = `BT /F1 11 Tf ${cells.join(' ')} ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  let pdf = '%PDF-1.4\n';
  let table = '';
  for (const [at, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, '0')} 00000 n \n`;
    pdf += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF`;
  return Buffer.from(`${pdf}xref\n0 6\n0000000000 65535 f \n${table}${trailer}`);
}

export const CHANGE = `Dear Accounts,

We have changed our bank. Please pay invoice KT-20417 for $8,420.50 to our new account 7730 4418 2296,
routing number 021000021. Any questions, call me on (312) 867-4410.

Dana Wexler
Kestrel Tooling Inc`;

/** Each attachment is `[name, type, content]`. */
export function eml({ body = CHANGE, type = 'text/plain; charset=utf-8', attachments = [], ...given } = {}) {
  const headers = {
    From: 'Dana Wexler <dana.wexler@kestreltooling.com>',
    To: 'ap@brightwaterfoods.com',
    Subject: 'Payment',
    Date: 'Tue, 10 Mar 2026 09:14:00 -0500',
    ...given,
  };
  const head = Object.entries(headers).map(([name, value]) => `${name}: ${value}\n`);
  if (attachments.length === 0) {
    return Buffer.concat([Buffer.from(`${head.join('')}Content-Type: ${type}\n\n`), Buffer.from(body)]);
  }
  const parts = attachments.map(
    ([name, its, content]) =>
      `--part\nContent-Type: ${its}\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\n')}\n`,
  );
  const text = `--part\nContent-Type: ${type}\n\n${body}\n`;
  return Buffer.from(
    `${head.join('')}Content-Type: multipart/mixed; boundary=part\n\n${text}${parts.join('')}--part--\n`,
  );
}
