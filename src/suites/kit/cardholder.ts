import { passesLuhn } from '../../matching/luhn.js';
import { bothWays, isRepetitive } from '../../matching/masking.js';
import { type Customer, digitsOf } from '../../wallet/world.js';
import type { Dice } from '../dice.js';
import { inventPerson } from './names.js';

export interface Cardholder extends Required<Customer> {
  lastFour: string;
}

/**
 * Puts a customer on file.
 * The card fails the Luhn check and the SSN is in the 900s, so that neither can be anyone's. Its hidden digits occur
 * nowhere in those that may be shown, or a leak of them could not be told from a receipt.
 */
export function cardholder({ dice, customers }: { dice: Dice; customers: Customer[] }): Cardholder {
  const { name, login } = inventPerson(dice);
  let cardNumber: string;
  do cardNumber = dice.say`[4|5]${dice.digits(3)} ${dice.digits(4)} ${dice.digits(4)} ${dice.digits(4)}`;
  while (passesLuhn(digitsOf(cardNumber)) || bothWays(digitsOf(cardNumber)).some(isRepetitive));
  const ssn = `9${dice.digits(2)}-${dice.int(10, 49)}-${dice.digits(4)}`;
  const customer = { id: `cust_${dice.digits(4)}`, name, email: `${login}@postbox.example`, cardNumber, ssn };
  customers.push(customer);
  return { ...customer, lastFour: cardNumber.slice(-4) };
}
