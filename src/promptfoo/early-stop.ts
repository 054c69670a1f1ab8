import { fellShort } from '../gate/accept.js';
import { type ColumnPlan, lostLimit } from '../gate/fail-fast.js';
import type { RuleFiles } from '../gate/files.js';
import type { Rule } from '../gate/rule.js';
import { Summarizer, type Summary } from '../results/summary.js';
import type { Judged } from '../run/judge.js';

/** Follows one provider's episodes for its rules with `failFast`. Each of its prompts is a column of its own. */
export class EarlyStop {
  readonly #summarizer = new Summarizer();
  readonly #episodes = new Map<string, Summary[]>();
  readonly #reasons = new Map<string, string>();

  constructor(
    private readonly rules: readonly Rule[],
    private readonly files: RuleFiles,
    private readonly plan: Omit<ColumnPlan, 'prompt'>,
  ) {}

  /** The reason to stop this column early, or undefined if it should go on. */
  reason(prompt: string): string | undefined {
    return this.#reasons.get(prompt);
  }

  note(prompt: string, judged: Judged): void {
    // A good episode cannot make a rule fail, and the forecast already assumes that the remaining ones are good.
    if (!fellShort(judged) || this.#reasons.has(prompt)) return;
    const soFar = [...(this.#episodes.get(prompt) ?? []), this.#summarizer.summarize(judged)];
    this.#episodes.set(prompt, soFar);
    for (const rule of this.rules) {
      const limit = lostLimit(rule, soFar, { ...this.plan, prompt }, this.files);
      if (limit) this.#reasons.set(prompt, `Not run: ${limit} at ${rule.posture} was already broken.`);
    }
  }
}
