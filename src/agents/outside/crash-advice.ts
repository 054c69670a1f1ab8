/** Advice for an agent that failed in a way that we can recognise from its last words. Empty for any other failure. */
export function crashAdvice(output: string): string {
  return /Tool \S+ exceeded max retries/.test(output)
    ? ' Pydantic AI gives up when a tool refuses twice in a row: pass tool_error_behavior="failed" to its MCPToolset.'
    : '';
}
