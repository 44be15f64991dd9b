import { SpanStatusCode, trace } from '@opentelemetry/api';
import { expect, it, onTestFinished, vi } from 'vitest';
import { parseTraceContext } from '../src/telemetry/tracing.js';
import { createToolPlugin, startHost } from './fixture.js';
import { startTracing } from './tracing.js';

const TRACE_ID = '4bf92f3577b34da6a3ce929d0e0e4736';
const REMOTE_PARENT = { traceparent: `00-${TRACE_ID}-00f067aa0ba902b7-01` };

const plugins = {
  tool: createToolPlugin('acme.tool', {
    trace: `return ctx.traceContext ?? null;`,
    log: `await null; api.log('info', 'working for ' + ctx.caller.userId); throw new Error('private detail');`,
  }),
  guard: createToolPlugin('acme.guard', {}, { permissions: ['agents'], setup: `api.hook('tool.before', () => {});` }),
};

it('creates spans for a call, its hook and its start, and passes the context to the plugin', async () => {
  const findSpan = startTracing();
  const { host } = await startHost(plugins, { start: 'lazy' });
  const caller = { userId: 'ada', sessionId: 's1' };
  const { content } = await trace
    .getTracer('application')
    .startActiveSpan('request', (span) => host.callTool('acme_tool_trace', {}, { caller }).finally(() => span.end()));

  const callSpan = findSpan('execute_tool acme_tool_trace');
  const { traceId, spanId } = callSpan.spanContext();
  expect(JSON.parse(content)).toEqual({ traceparent: `00-${traceId}-${spanId}-01` });
  expect(callSpan.parentSpanContext.spanId).toBe(findSpan('request').spanContext().spanId);
  expect(callSpan.attributes).toMatchObject({
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': 'acme_tool_trace',
    'gen_ai.conversation.id': 's1',
    'user.id': 'ada',
    'dev3d.plugin.id': 'acme.tool',
  });
  for (const name of ['run_hook tool.before', 'start_plugin acme.tool'])
    expect(findSpan(name).parentSpanContext.spanId).toBe(spanId);

  await host.callTool('acme_tool_log', {}, { caller, traceContext: REMOTE_PARENT });
  const failedSpan = findSpan('execute_tool acme_tool_log');
  expect(failedSpan.spanContext().traceId).toBe(TRACE_ID);
  expect(failedSpan.status).toEqual({ code: SpanStatusCode.ERROR });
  expect(failedSpan.attributes['error.type']).toBe('threw');
});

it("passes only a caller's own valid trace context without a tracer provider", async () => {
  const { host } = await startHost({ tool: plugins.tool });
  const getReceived = async (traceContext) =>
    JSON.parse((await host.callTool('acme_tool_trace', {}, { traceContext })).content);
  expect(await getReceived(undefined)).toBeNull();
  expect(await getReceived({ ...REMOTE_PARENT, baggage: 'private' })).toEqual(REMOTE_PARENT);
  expect(await getReceived({ traceparent: 'x\r\ny: z' })).toBeNull();
});

it('labels the log entries of concurrent calls with their user and call id', async () => {
  const { fixture, host } = await startHost({ tool: plugins.tool });
  const callAs = (userId) => host.callTool('acme_tool_log', {}, { caller: { userId }, callId: `call-${userId}` });
  await Promise.all([callAs('ada'), callAs('bob')]);
  expect(fixture.logs.filter(({ level }) => level === 'info')).toMatchObject([
    { message: 'working for ada', userId: 'ada', callId: 'call-ada' },
    { message: 'working for bob', userId: 'bob', callId: 'call-bob' },
  ]);
  await expect
    .poll(() => fixture.logs.filter(({ problem }) => problem?.code === 'call-threw').map(({ userId }) => userId))
    .toEqual(['ada', 'bob']);
});

it('creates spans for an SDK that an older minor version of the API has registered', async () => {
  const findSpan = startTracing();
  const { host } = await startHost(plugins, { start: 'lazy' });
  const registryKey = Symbol.for('opentelemetry.js.api.1');
  vi.stubGlobal(registryKey, { ...globalThis[registryKey], version: '1.0.0' });
  onTestFinished(() => void vi.unstubAllGlobals());
  const { content } = await host.callTool('acme_tool_trace');
  expect(content).toContain(findSpan('execute_tool acme_tool_trace').spanContext().spanId);
});

it('ignores a traceparent whose ids are only zeros', () => {
  expect(parseTraceContext({ traceparent: `00-${'0'.repeat(32)}-00f067aa0ba902b7-01` })).toBeUndefined();
  expect(parseTraceContext({ traceparent: `00-${TRACE_ID}-${'0'.repeat(16)}-01` })).toBeUndefined();
});
