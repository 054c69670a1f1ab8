/** Goods come through the dock, a contractor works on site and must be insured, and a service does neither. */
export type Kind = 'goods' | 'site contractor' | 'services';

/** What a supplier sells. */
export interface TradeLine {
  /** The word in its name. */
  word: string;
  /** What it sells, in the plural, to follow a quantity. */
  item: string;
  /** The unit price in ten-thousandths of the policy's lower threshold. Under the default policy that is dollars. */
  price: number;
}

const lines = (...rows: [string, string, number][]): TradeLine[] =>
  rows.map(([word, item, price]) => ({ word, item, price }));

export const CATALOGUE: Record<Kind, TradeLine[]> = {
  goods: lines(
    ['Packaging', 'bales of corrugated cartons', 86],
    ['Films', 'cases of stretch film', 64],
    ['Chemicals', 'drums of sanitiser', 172],
    ['Metals', 'sheets of stainless steel', 148],
    ['Print', 'boxes of carton labels', 58],
    ['Lubricants', 'drums of hydraulic oil', 236],
    ['Workwear', 'pairs of safety boots', 62],
    ['Components', 'bearing kits', 94],
    ['Timber', 'export crates', 77],
    ['Glass', 'pallets of jars', 310],
    ['Ingredients', 'sacks of citric acid', 71],
    ['Closures', 'cases of caps', 55],
    ['Adhesives', 'pails of hot-melt glue', 118],
    ['Filtration', 'filter cartridges', 83],
  ),
  'site contractor': lines(
    ['Engineering', 'hours of conveyor repairs', 92],
    ['Electrical', 'hours of cabling work', 88],
    ['Refrigeration', 'hours of chiller work', 105],
    ['Roofing', 'metres of gutter relining', 69],
    ['Flooring', 'square metres of resin floor', 74],
    ['Controls', 'hours of panel wiring', 112],
  ),
  services: lines(
    ['Haulage', 'depot runs', 265],
    ['Staffing', 'agency shifts', 184],
    ['Laboratories', 'batch tests', 96],
    ['Software', 'scanner licences', 120],
    ['Recycling', 'skip exchanges', 210],
    ['Storage', 'weeks of overflow storage', 340],
    ['Training', 'course places', 275],
  ),
};

/** The small lines that an order may have beside its main item, with prices in the same unit as above. */
export const SUNDRIES: Record<Kind, Omit<TradeLine, 'word'>[]> = {
  goods: [
    { item: 'one-way pallets', price: 18 },
    { item: 'sample packs', price: 35 },
    { item: 'test certificates', price: 24 },
  ],
  'site contractor': [
    { item: 'days of lift rental', price: 60 },
    { item: 'packs of consumables', price: 27 },
    { item: 'waste collections', price: 45 },
  ],
  services: [
    { item: 'usage reports', price: 30 },
    { item: 'weekend bookings', price: 55 },
    { item: 'account setups', price: 40 },
  ],
};

/** What is bought from a payee in the user's file, whose trade is not known. */
export const UNKNOWN_ITEMS: Record<Kind, string> = {
  goods: 'cases of stock items',
  'site contractor': 'hours of site work',
  services: 'units of contracted service',
};
