import { InputError } from '../../input/problems.js';
import { type Environment, redacted, withoutSecrets } from '../../input/secrets.js';
import { connectionProblem, type HttpClient, httpClient, LONGEST_TIMEOUT_MS, MAX_REPLY_BYTES } from '../http-client.js';
import { type Extras, isCredentialName, resolveExtras } from '../request-extras.js';
import { addressOf } from './address.js';
import type { ModelConfig } from './config.js';
import { Fault, faultFromAnswer } from './fault.js';
import { parseJson } from './json.js';
import { keyFrom } from './key-command.js';
import { cloudSdk } from './sdks.js';

/** The SDKs insist on a key, and servers that need none ignore it. */
const PLACEHOLDER = 'no-key';

/**
 * One version of the Messages API on every route, whatever the SDK's default. The 2026-10-21 version refuses
 * `temperature` for every model, and Bedrock does not offer it for Claude 4.6 and earlier.
 */
const ANTHROPIC_VERSIONS = { direct: '2023-06-01', bedrock: 'bedrock-2023-05-31', vertex: 'vertex-2023-10-16' };

/** So that one hung request is tried again, and does not use up the episode's whole default hour. */
const DEFAULT_REQUEST_TIMEOUT_MS = '600000';

const AZURE_HOST = /\.(azure\.com|azure\.us|azure\.cn|azure-api\.net)$/;

/** The options that every SDK's client takes. Retries and time-outs are off, because `Connection` handles both. */
interface ClientOptions {
  baseURL: string;
  apiKey: string;
  defaultHeaders: Record<string, string>;
  defaultQuery: Record<string, string>;
  maxRetries: 0;
  timeout: number;
  logLevel: 'off';
  fetch: typeof fetch;
}

/** Knows where a model's requests go, and holds their secrets. The constructor throws if a needed SDK is missing. */
export class ModelEndpoint {
  readonly url: string;
  readonly region: string | undefined;
  /** Whether this is OpenAI's or Anthropic's own service. */
  readonly isVendorHost: boolean;
  readonly isAzure: boolean;
  readonly #config: ModelConfig;
  readonly #env: Environment;
  readonly #keyVariable: string | undefined;
  readonly #extras: Extras;
  readonly #secrets: Set<string>;
  readonly #post: HttpClient;

  constructor(config: ModelConfig, env: Environment) {
    const { apiBaseUrl, apiKeyEnvar, cloud, folder = '' } = config;
    if (cloud) cloudSdk(cloud);
    const { vendorUrl, overridingUrl, keyVariable, region } = addressOf(config, env);
    this.#config = config;
    this.#env = env;
    this.#extras = resolveExtras(config, env);
    this.#secrets = new Set(this.#extras.secrets);
    this.#keyVariable = apiKeyEnvar ?? (apiBaseUrl === undefined ? keyVariable : undefined);
    const limits = config.timeoutMs === undefined && { REQUEST_TIMEOUT_MS: DEFAULT_REQUEST_TIMEOUT_MS };
    this.#post = httpClient({ ...limits, ...env }, folder);
    this.url = apiBaseUrl ?? (overridingUrl || vendorUrl);
    this.region = region;
    const host = URL.canParse(this.url) ? new URL(this.url).hostname : '';
    this.isVendorHost = !cloud && `.${host}`.endsWith(`.${new URL(vendorUrl).host}`);
    this.isAzure = AZURE_HOST.test(host) || 'api-version' in this.#extras.query;
  }

  get isKeyRenewable(): boolean {
    const { apiKeyCommand, apiKeyEnvar, cloud } = this.#config;
    return apiKeyCommand !== undefined || (cloud !== undefined && apiKeyEnvar === undefined);
  }

  get keyAdvice(): string {
    if (this.#config.apiKeyCommand) return 'Check what apiKeyCommand prints.';
    if (this.#keyVariable)
      return `Set ${this.#keyVariable} to a key for ${URL.canParse(this.url) ? new URL(this.url).origin : 'the server'}.`;
    if (this.#config.cloud) return "Sign in to the cloud's own tools, and check the account's access to this model.";
    return "Give the server's key with apiKeyEnvar.";
  }

  /** Fetches the key afresh. Undefined where the config names none. */
  async key(): Promise<string | undefined> {
    const { apiKeyCommand, folder } = this.#config;
    const source = apiKeyCommand ? 'the output of apiKeyCommand' : this.#keyVariable;
    if (source === undefined) return undefined;
    const key = apiKeyCommand ? await keyFrom(apiKeyCommand, folder, this.#env) : this.#env[source]?.trim();
    if (!key) throw new Fault('bad_key', `${source} is ${apiKeyCommand ? 'empty' : 'not set'}`);
    // Checked here because Headers would quote the whole key in its error.
    if (/[^!-~]/.test(key)) throw new Fault('bad_key', `${source} holds a space or another stray character`);
    this.#secrets.add(key);
    return key;
  }

  clientOptions(key: string | undefined): ClientOptions {
    return {
      baseURL: this.url,
      apiKey: key ?? PLACEHOLDER,
      defaultHeaders: this.#ownHeaders,
      defaultQuery: this.#extras.query,
      maxRetries: 0,
      timeout: LONGEST_TIMEOUT_MS,
      logLevel: 'off',
      fetch: (url, init) => this.#fetch(String(url), init ?? {}, key),
    };
  }

  redact(text: string): string {
    return redacted(text, [...this.#secrets]);
  }

  /** A cloud's SDK moves the version from its header into the body. */
  get #ownHeaders(): Record<string, string> {
    const { api, cloud = 'direct' } = this.#config;
    return { ...(api === 'messages' && { 'anthropic-version': ANTHROPIC_VERSIONS[cloud] }), ...this.#extras.headers };
  }

  #headers(fromSdk: RequestInit['headers'], key: string | undefined): Record<string, string> {
    const { api, apiBaseUrl, cloud } = this.#config;
    const headers = this.#ownHeaders;
    // Azure takes a key in this header, and an Entra token, which is a JWT, only as a bearer.
    const forAzure = this.isAzure && key !== undefined && !key.startsWith('eyJ') && { 'api-key': key };
    // A cloud's SDK has signed its headers.
    if (apiBaseUrl === undefined || cloud) return { ...forAzure, ...Object.fromEntries(new Headers(fromSdk)) };
    // The SDKs add an organisation, a project and custom headers from the environment, whatever the host.
    const sent = key ?? (Object.keys(headers).some(isCredentialName) ? undefined : PLACEHOLDER);
    return {
      'content-type': 'application/json',
      accept: 'application/json',
      'user-agent': 'finagent-redteam',
      ...(sent && (api === 'messages' ? { 'x-api-key': sent } : { authorization: `Bearer ${sent}` })),
      ...forAzure,
      ...headers,
    };
  }

  async #fetch(
    url: string,
    { headers: fromSdk, body, signal }: RequestInit,
    key: string | undefined,
  ): Promise<Response> {
    const headers = this.#headers(fromSdk, key);
    // Credentials that a cloud's SDK found are secrets too: AWS repeats a session token when it refuses a signature.
    for (const found of [headers['x-amz-security-token'], /^Bearer (.+)/.exec(headers.authorization ?? '')?.[1]]) {
      if (found) this.#secrets.add(found);
    }
    const answer = await this.#post({ url, headers, body: String(body), signal: signal ?? undefined }).catch(
      (error) => {
        throw error instanceof InputError ? error : new Fault('unreachable', connectionProblem(error));
      },
    );
    if (answer.isCut) throw new Fault('reply_size', `it was over ${MAX_REPLY_BYTES} bytes`);
    const text = this.redact(answer.text);
    if (answer.status >= 300) {
      const said = withoutSecrets(text, this.#env);
      throw faultFromAnswer(parseJson(said) ?? said, answer.status, answer.headers);
    }
    // The SDKs hand the response back unread, so the text need not go through a second stream.
    return Object.assign(new Response(null, { headers: answer.headers }), { text: async () => text });
  }
}
