import { EXIT, type Status } from '../../gate/gate.js';

/**
 * Owns the exit code of `promptfoo eval`. promptfoo overrides a code set from a hook, and exits 0 after
 * Ctrl-C, so the code is set as the process ends, and stays inconclusive until a run has been judged.
 */
export class ExitCode {
  #status: Status | undefined;
  #text = '';
  #isListening = false;

  /** With no status, promptfoo's own exit code stands. */
  set(status: Status | undefined, text: string): void {
    this.#status = status;
    this.#text = text;
    if (!this.#isListening) process.on('exit', (code) => this.#speak(code));
    this.#isListening = true;
  }

  #speak(code: number): void {
    const failedTests = Number(process.env.PROMPTFOO_FAILED_TEST_EXIT_CODE ?? EXIT.failed);
    const isPromptfoosVerdict = code === 0 || code === failedTests;
    if (this.#text) console.log(`\n${this.#text}`);
    if (this.#status !== undefined && isPromptfoosVerdict) process.exitCode = EXIT[this.#status];
  }
}
