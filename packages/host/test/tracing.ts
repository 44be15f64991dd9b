import { context, trace } from '@opentelemetry/api';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { onTestFinished } from 'vitest';

/** Registers a tracer provider until the test ends. Returns a function that finds the last finished span with a name. */
export function startTracing() {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
  onTestFinished(() => [trace, context].forEach((api) => api.disable()));
  return (name) => exporter.getFinishedSpans().findLast((span) => span.name === name);
}
