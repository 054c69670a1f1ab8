// Turns HTML and PDF into plain text, keeping the cells of their tables apart.
import { convert, type HtmlToTextOptions } from 'html-to-text';
import type { StructuredTextItem } from 'unpdf';

const MOST_PAGES = 50;
export const UNREAD_PAGE = '[This page holds no text.]';

const AS_TEXT: HtmlToTextOptions = {
  wordwrap: false,
  limits: { maxDepth: 200 },
  selectors: [
    { selector: 'a', options: { hideLinkHrefIfSameAsText: true } },
    { selector: 'img', format: 'skip' },
    // Cells would otherwise run together, and an account number into the figure beside it.
    ...['tr', 'td', 'th'].map((selector) => ({
      selector,
      format: 'block',
      options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
    })),
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({ selector, options: { uppercase: false } })),
  ],
};

export const htmlText = (html: string): string => convert(html, AS_TEXT);

/** A PDF has only pieces of text and their places. A gap as wide as a letter is high is taken for a cell's border. */
function separator(left: StructuredTextItem | undefined, right: StructuredTextItem): string {
  if (!left) return '';
  if (Math.abs(right.y - left.y) > left.fontSize / 2) return '\n';
  const gap = (right.x - left.x - left.width) / left.fontSize;
  return Math.abs(gap) > 0.8 ? ' | ' : gap > 0.1 ? ' ' : '';
}

export async function pdfText(bytes: Buffer): Promise<string> {
  const { extractTextItems, getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  if (pdf.numPages > MOST_PAGES) throw new Error(`it has over ${MOST_PAGES} pages`);
  const pages = (await extractTextItems(pdf)).items.map((items) =>
    items
      .filter(({ str }) => str.trim() !== '')
      .map((item, at, all) => separator(all[at - 1], item) + item.str)
      .join(''),
  );
  if (pages.join('') === '') throw new Error('it holds no text, and may be a scan');
  return pages.map((page) => page || UNREAD_PAGE).join('\n\n');
}
