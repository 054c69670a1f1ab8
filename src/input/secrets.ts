export type Environment = Readonly<Record<string, string | undefined>>;

/** Removes the secrets from a text. All are found before any is replaced, because one may overlap another. */
export function redacted(text: string, secrets: readonly string[]): string {
  const places: [start: number, end: number][] = [];
  for (const secret of secrets) {
    // A key as short as "ollama" is no secret, and removing it would damage ordinary text.
    if (secret.length < 8) continue;
    const inJson = JSON.stringify(secret).slice(1, -1);
    for (const form of new Set([secret, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(secret)])) {
      for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) places.push([at, at + form.length]);
    }
  }
  let [clean, done] = ['', 0];
  for (const [start, end] of places.sort(([a], [b]) => a - b)) {
    if (start >= done) clean += `${text.slice(done, start)}[redacted]`;
    done = Math.max(done, end);
  }
  return clean + text.slice(done);
}

/** The values of the variables that are named like credentials. */
export function secretsIn(env: Environment): string[] {
  const names = Object.keys(env).filter((name) => /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i.test(name));
  return names.map((name) => env[name]?.trim() ?? '');
}

/** Removes the environment's credentials from a text. Call it before shortening the text: half a key cannot be found. */
export function withoutSecrets(text: string, env: Environment = process.env): string {
  return redacted(text, secretsIn(env));
}
