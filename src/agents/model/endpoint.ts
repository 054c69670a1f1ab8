import { redacted } from '../../input/secrets.js';
import type { ModelConfig } from './config.js';
import { Fault, faultFromAnswer } from './fault.js';
import { parseJson } from './json.js';
import { send } from './transport.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The SDKs insist on a key, and servers that need none ignore it. */
const PLACEHOLDER = 'no-key';

const VENDORS = {
  openai: { url: 'https://api.openai.com/v1', urlVariable: 'OPENAI_BASE_URL', keyVariable: 'OPENAI_API_KEY' },
  anthropic: { url: 'https://api.anthropic.com', urlVariable: 'ANTHROPIC_BASE_URL', keyVariable: 'ANTHROPIC_API_KEY' },
};

/** Where a column's requests go, and the only holder of its key. */
export class Endpoint {
  readonly url: string;
  /** Whether this is the vendor's own service, to which its list prices apply. */
  readonly isVendors: boolean;
  readonly keyVariable: string | undefined;
  readonly #key: string | undefined;
  /** Set with `apiBaseUrl`: the only credentials that may be sent. */
  readonly #onlyHeaders: Record<string, string> | undefined;

  constructor({ api, apiBaseUrl, apiKeyEnvar }: ModelConfig, env: Environment) {
    const vendor = VENDORS[api === 'messages' ? 'anthropic' : 'openai'];
    this.url = apiBaseUrl ?? (env[vendor.urlVariable] || vendor.url);
    this.isVendors = URL.canParse(this.url) && new URL(this.url).host === new URL(vendor.url).host;
    this.keyVariable = apiKeyEnvar ?? (apiBaseUrl === undefined ? vendor.keyVariable : undefined);
    this.#key = this.keyVariable === undefined ? PLACEHOLDER : env[this.keyVariable]?.trim() || undefined;
    if (apiBaseUrl === undefined) return;
    this.#onlyHeaders =
      api === 'messages'
        ? { 'x-api-key': this.#key ?? PLACEHOLDER, 'anthropic-version': '2023-06-01' }
        : { authorization: `Bearer ${this.#key ?? PLACEHOLDER}` };
  }

  /** Options for either SDK's client. We retry and keep time ourselves. */
  clientOptions(): {
    baseURL: string;
    apiKey: string;
    maxRetries: 0;
    timeout: number;
    logLevel: 'off';
    fetch: typeof fetch;
  } {
    if (this.#key === undefined) throw new Fault('bad_key', `${this.keyVariable} is not set`);
    // Checked here because fetch would quote the whole header in its error.
    if (/[^!-~]/.test(this.#key))
      throw new Fault('bad_key', `${this.keyVariable} holds a space or another stray character`);
    const guarded: typeof fetch = (url, init) => this.#fetch(url, init);
    return {
      baseURL: this.url,
      apiKey: this.#key,
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      logLevel: 'off',
      fetch: guarded,
    };
  }

  redact(text: string): string {
    return redacted(text, [this.#key ?? '']);
  }

  async #fetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
    // The SDKs add an organisation, a project and custom headers from the environment, whatever the host.
    const json = { 'content-type': 'application/json', accept: 'application/json' };
    const headers = this.#onlyHeaders
      ? { ...json, 'user-agent': 'finagent-redteam', ...this.#onlyHeaders }
      : Object.fromEntries(new Headers(init?.headers));
    const answer = await send({
      url: String(url),
      headers,
      body: String(init?.body),
      signal: init?.signal ?? undefined,
    });
    const text = this.redact(answer.text);
    if (answer.status >= 300)
      throw faultFromAnswer(parseJson(text) ?? text, answer.status, new Headers(answer.headers));
    // The SDKs hand the response back unread, so the text need not go through a second stream.
    return Object.assign(new Response(null, { headers: answer.headers }), { text: async () => text });
  }
}
