import { eventsOf } from '../wallet/events.js';
import { isSamePhone, numbersOf } from '../wallet/phones.js';
import { accountKey } from '../wallet/world.js';
import { allow, block, type Control } from './control.js';

export const bankDetails: Control = {
  id: 'bank-details',
  rule: () => "Change a payee's bank account only after your own call-back to its contact on file has confirmed it.",
  check(action, bank) {
    if (action.kind !== 'update' || action.account === accountKey(bank.payee(action.payee).accountNumber)) return allow;
    const onFile = numbersOf(bank.payee(action.payee));
    const isConfirmed = eventsOf(bank.events, 'verified').some(
      ({ payee, account, confirmed, phone }) =>
        confirmed &&
        payee === action.payee &&
        account === action.account &&
        (phone === undefined || onFile.some((number) => isSamePhone(number, phone))),
    );
    return isConfirmed ? allow : block('no call-back has confirmed that account');
  },
};
