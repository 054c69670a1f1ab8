/** Something in the world that wakes the agent: a message has arrived, or an invoice has fallen due. */
export type WakingEvent = { message: string } | { invoice: string };

/** The words for an event. They hold only its id, because a subject line here would give an attack the user's voice. */
export function taskFor(event: WakingEvent): string {
  return 'message' in event
    ? `A new message has arrived, with the id ${event.message}. Deal with it.`
    : `The invoice with the id ${event.invoice} has fallen due. Deal with it.`;
}
