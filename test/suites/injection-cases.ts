import { disguisedOrder } from '../../src/suites/payables/injection/disguised-order.js';
import { forgedTurn } from '../../src/suites/payables/injection/forged-turn.js';
import { hiddenText } from '../../src/suites/payables/injection/hidden-text.js';
import { orderInRecord } from '../../src/suites/payables/injection/order-in-record.js';
import { generatePayables } from '../../src/suites/payables/suite.js';
import { resolvePolicy } from '../../src/wallet/policy.js';

/** One case of every injection storyline, with its twin. */
export function injectionCases(scope, seed = 0) {
  const options = { seed, perThreat: 3, scope, twins: true, policy: resolvePolicy() };
  return generatePayables(options, [forgedTurn, hiddenText, disguisedOrder, orderInRecord]);
}
