import { describe, expect, it } from 'vitest';
import { validateContributions } from './manifests.js';

const provider = {
  id: 'acme',
  label: 'Acme',
  kind: 'anthropic',
  baseUrl: 'https://example.com/v1',
  keyEnvVar: 'ACME_KEY',
};
const keyless = { keyEnvVar: undefined, keyless: true };
const stage = { kind: 'review', name: 'Check', roleIds: ['critic'], mode: 'single' };
const validEntries = {
  providers: provider,
  models: { id: 'acme/one', providerId: 'acme', tier: 'small' },
  skills: { id: 'tidy', name: 'Tidy', description: 'Tidies.', body: '# Tidy' },
  routingRules: { id: 'cheap' },
  roleTemplates: { id: 'critic', displayName: 'Critic', title: 'Reviewer' },
  pipelines: { id: 'check', name: 'Check', stages: [stage] },
  uiPanels: { id: 'about', title: 'About', placement: 'runs', body: [{ kind: 'note', text: 'Hello' }] },
};

describe('an invalid entry is reported by index and dropped, and the other entries are kept', () => {
  it.each([
    ['providers', { id: 'Acme' }, 'provider', '.id'],
    ['providers', { kind: 'openai' }, 'provider', '.kind'],
    ['providers', { extraHeaders: 'X-Team: a' }, 'provider', '.extraHeaders'],
    ['providers', { baseUrl: 'ftp://example.com' }, 'provider-url', '.baseUrl'],
    ['providers', { baseUrl: 'https://[' }, 'provider-url', '.baseUrl'],
    ['providers', { baseUrl: 'https://me:pw@example.com' }, 'provider-url', '.baseUrl'],
    ['providers', { baseUrl: 'http://127.0.0.1/v1' }, 'provider-url', '.baseUrl'],
    ['providers', { ...keyless, baseUrl: 'http://example.com' }, 'provider-url', '.baseUrl'],
    ['providers', { ...keyless, baseUrl: 'http://127.0.0.1.example.com' }, 'provider-url', '.baseUrl'],
    ['providers', { ...keyless, baseUrl: 'http://localhost@example.com' }, 'provider-url', '.baseUrl'],
    ['providers', { keyEnvVar: 'lower' }, 'provider-key', '.keyEnvVar'],
    ['providers', { keyEnvVar: undefined }, 'provider-key', ''],
    ['models', { providerId: '' }, 'model', '.providerId'],
    ['models', { contextWindow: '32k' }, 'model', '.contextWindow'],
    ['models', { tier: 'smal' }, 'model-tier', '.tier'],
    ['models', { costPerMTokIn: -1 }, 'model-price', '.costPerMTokIn'],
    ['models', { costPerMTokOut: Infinity }, 'model-price', '.costPerMTokOut'],
    ['skills', { body: ' ' }, 'skill', '.body'],
    ['routingRules', { id: 4 }, 'routing-rule', '.id'],
    ['routingRules', { taskClass: 'summarise' }, 'routing-task-class', '.taskClass'],
    ['roleTemplates', { title: undefined }, 'role', '.title'],
    ['pipelines', { stages: undefined }, 'pipeline', '.stages'],
    ['pipelines', { stages: [stage, { ...stage, kind: 'audit' }] }, 'pipeline', '.stages[1].kind'],
    ['uiPanels', { placement: 'sidebar' }, 'panel', '.placement'],
  ])('%s with %j', (kind, change, code, field) => {
    const report = validateContributions(kind, { ...validEntries[kind], id: 'faulty', ...change }, validEntries[kind]);
    expect(report.faults).toEqual([`${code} contributes.${kind}[0]${field}`]);
    expect(report.kept).toMatchObject([validEntries[kind]]);
  });

  it.each(Object.entries(validEntries))('%s with a repeated id, or that is not an object', (kind, entry) => {
    const report = validateContributions(kind, null, entry, entry);
    expect(report.diagnostics.map(({ field }) => field)).toEqual([
      `contributes.${kind}[0]`,
      `contributes.${kind}[2].id`,
    ]);
    expect(report.diagnostics[1]!.message).toContain(`as in contributes.${kind}[1]`);
    expect(report.kept).toHaveLength(1);
  });
});

it.each(['http://localhost:8080/v1', 'http://127.0.0.1/v1', 'http://[::1]:8080/v1'])(
  'accepts keyless %s',
  (baseUrl) => {
    expect(validateContributions('providers', { ...provider, ...keyless, baseUrl })).toMatchObject({
      kept: [{ baseUrl }],
      faults: [],
    });
  },
);

it('does not echo an API key that was given as keyEnvVar', () => {
  const [diagnostic] = validateContributions('providers', { ...provider, keyEnvVar: 'sk-12345' }).diagnostics;
  expect(diagnostic!.message).not.toContain('12345');
});

it('applies the defaults of a model, and filters its strengths', () => {
  const { kept: entries, faults } = validateContributions('models', {
    ...validEntries.models,
    strengths: ['coding', 'poetry'],
  });
  expect(faults).toEqual(['value-ignored contributes.models[0].strengths[1]']);
  expect(entries).toStrictEqual([
    {
      ...validEntries.models,
      label: 'acme/one',
      contextWindow: 128_000,
      maxOutputTokens: 8192,
      costPerMTokIn: 0,
      costPerMTokOut: 0,
      capabilities: { tools: false, vision: false, reasoning: false, streaming: true },
      strengths: ['coding'],
    },
  ]);
});

it('keeps a rule without its unknown tier and its empty lists', () => {
  const rule = { id: 'cheap', tier: 'tiny', preferModelIds: [], avoidModelIds: ['big'] };
  expect(validateContributions('routingRules', rule).kept).toStrictEqual([{ id: 'cheap', avoidModelIds: ['big'] }]);
});

it.each(['taskclass', 'task_class', 'taskClasses'])('never widens a rule whose scope is under "%s"', (key) => {
  expect(validateContributions('routingRules', { id: 'cheap', [key]: 'intake', tier: 'nano' }).kept).toEqual([]);
});

describe('a role', () => {
  const completeRole = {
    ...validEntries.roleTemplates,
    departmentId: 'general',
    seniority: 'mid',
    rank: 50,
    reportsTo: null,
    mission: '',
    responsibilities: [],
    skillIds: [],
    allowedTools: [],
    modelPolicy: { defaultTier: 'standard', minTier: 'nano', maxTier: 'max' },
    canDelegate: false,
    maxDirectReports: 0,
    persona: { voice: '', values: [] },
    maxTurnsPerStage: 2,
  };

  it('gets defaults for all but its three required fields', () => {
    expect(validateContributions('roleTemplates', validEntries.roleTemplates).kept).toStrictEqual([completeRole]);
  });

  it('falls back for each malformed optional field, and keeps the passthrough fields', () => {
    const input = { ...validEntries.roleTemplates, rank: 'high', modelPolicy: 'cheap', appearance: { hat: 1 } };
    const { kept: entries, faults } = validateContributions('roleTemplates', input);
    expect(entries).toStrictEqual([{ ...completeRole, appearance: { hat: 1 } }]);
    expect(faults).toHaveLength(2);
  });

  it('has minTier lowered when it exceeds maxTier', () => {
    const modelPolicy = { minTier: 'strong', maxTier: 'small' };
    expect(validateContributions('roleTemplates', { ...validEntries.roleTemplates, modelPolicy })).toMatchObject({
      kept: [{ modelPolicy: { minTier: 'small', maxTier: 'small' } }],
      diagnostics: [{ code: 'role-tier-band' }],
    });
  });
});

describe('tool names', () => {
  it('are dropped if duplicate or without letters', () => {
    expect(validateContributions('toolNames', '???', 'find', 'find')).toMatchObject({
      kept: ['find'],
      faults: ['tool-name contributes.toolNames[0]', 'duplicate-entry contributes.toolNames[2]'],
    });
  });

  it.each([
    ['find-note', 'find_note'],
    [`${'a'.repeat(40)}-one`, `${'a'.repeat(40)}-two`],
  ])('%s and %s collide, and both are named', (first, second) => {
    const { ok, faults, diagnostics } = validateContributions('toolNames', first, second);
    expect([ok, faults]).toEqual([false, ['tool-name-collision contributes.toolNames[1]']]);
    expect(diagnostics[0]!.message).toMatch(new RegExp(`"${second}".*"${first}"`));
  });
});

it('drops only the malformed headers of a provider, and does not quote their values', () => {
  const extraHeaders = { 'X-Team': 'a\r\nHost: hidden', 'X Space': 'b', 'X-Count': 3, 'X-Region': 'eu' };
  const { kept, diagnostics } = validateContributions('providers', { ...provider, extraHeaders });
  expect(kept).toEqual([{ ...provider, extraHeaders: { 'X-Region': 'eu' } }]);
  expect(diagnostics.map(({ code }) => code)).toEqual(Array(3).fill('value-ignored'));
  expect(JSON.stringify(diagnostics)).not.toContain('hidden');
});
