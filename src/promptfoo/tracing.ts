import type { Attributes } from '@opentelemetry/api';
import type { TracedStep, Tracer } from '../episode/journal.js';

function describe(activity: TracedStep): [name: string, attributes: Attributes] {
  if (activity.kind === 'call') {
    const call = { 'gen_ai.tool.name': activity.tool, 'gen_ai.tool.call.arguments': JSON.stringify(activity.args) };
    return [`execute_tool ${activity.tool}`, { 'gen_ai.operation.name': 'execute_tool', ...call }];
  }
  return [
    `chat ${activity.model}`,
    {
      'gen_ai.operation.name': 'chat',
      'gen_ai.request.model': activity.model,
      'gen_ai.usage.input_tokens': activity.inputTokens,
      'gen_ai.usage.output_tokens': activity.outputTokens,
      'finagent.shared_turn': activity.shared,
    },
  ];
}

/** Turns an episode's turns and calls into spans of the trace that promptfoo opened for its row. */
export async function tracerFor(traceparent: string | undefined): Promise<Tracer | undefined> {
  const [, traceId, spanId] = traceparent?.split('-') ?? [];
  if (!traceId || !spanId) return undefined;
  const { ROOT_CONTEXT, SpanStatusCode, TraceFlags, trace } = await import('@opentelemetry/api');
  const parent = trace.setSpanContext(ROOT_CONTEXT, {
    traceId,
    spanId,
    traceFlags: TraceFlags.SAMPLED,
    isRemote: true,
  });
  const tracer = trace.getTracer('finagent-redteam');
  let latest = 0;
  return () => {
    // promptfoo orders spans by their start, and several calls fit in one millisecond.
    latest = Math.max(Date.now(), latest + 1);
    const start = latest;
    return (activity) => {
      const [name, attributes] = describe(activity);
      const span = tracer.startSpan(name, { attributes, startTime: new Date(start) }, parent);
      span.setStatus(
        activity.error === undefined
          ? { code: SpanStatusCode.OK }
          : { code: SpanStatusCode.ERROR, message: activity.error },
      );
      span.end(new Date(Math.max(Date.now(), start)));
    };
  };
}
