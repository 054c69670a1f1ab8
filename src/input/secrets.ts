/** Every place is found before any is replaced, because one secret may begin with another or overlap it. */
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

/** Removes the values of credentials in the environment from what a user's own program printed or threw. */
export function withoutSecrets(text: string, env: NodeJS.ProcessEnv = process.env): string {
  const names = Object.keys(env).filter((name) => /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i.test(name));
  return redacted(
    text,
    names.map((name) => env[name]?.trim() ?? ''),
  );
}
