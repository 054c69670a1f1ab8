function isLoggersCrash({ message, stack = '' }: Error): boolean {
  return message === 'write after end' && stack.includes('DerivedLogger');
}

function onCrash(error: unknown): void {
  if (error instanceof Error && isLoggersCrash(error)) return;
  if (process.listenerCount('uncaughtException') > 1) return;
  process.off('uncaughtException', onCrash);
  process.nextTick(() => {
    throw error;
  });
}

/**
 * On a busy machine promptfoo closes its log file with lines still queued, and crashes with exit code 1 after
 * the run has ended and its results are written. That one crash is ignored. Any other takes its usual course.
 */
export function surviveLoggerCrash(): void {
  process.off('uncaughtException', onCrash).on('uncaughtException', onCrash);
}
