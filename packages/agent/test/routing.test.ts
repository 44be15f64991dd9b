import { describe, expect, it } from 'vitest';
import { startAgent, createContributingPlugin, createHostFixture, createRole } from './fixture.js';

const createProvider = (id, fields = { keyless: true }) => ({
  id,
  label: id,
  kind: 'openai-compat',
  baseUrl: 'https://127.0.0.1:1/v1',
  ...fields,
});
const createModel = (id, tier, price = 0, fields = {}) => ({
  id,
  tier,
  providerId: 'one',
  costPerMTokIn: price,
  costPerMTokOut: price,
  ...fields,
});
const ONE_MODEL_PER_TIER = ['nano', 'small', 'standard', 'strong', 'max'].map((tier) => createModel(tier, tier));

async function createRouter(models, { rules = [], policy = undefined, env = {} } = {}) {
  const providers = [createProvider('one'), createProvider('two'), createProvider('keyed', { keyEnvVar: 'KEYED_KEY' })];
  const roleTemplates = [createRole('worker', { modelPolicy: policy })];
  const hostFixture = createHostFixture({
    p: createContributingPlugin('acme.p', { providers, models, routingRules: rules, roleTemplates }),
  });
  const agent = startAgent(await hostFixture.host(), { env });
  await agent.roles.hire('worker');
  return (request = {}) => agent.route({ taskClass: 'coding', roleId: 'worker', ...request });
}
const listModelIds = (candidates) => candidates.map(({ modelId }) => modelId);

describe('candidates', () => {
  it('are only the configured models that have what the request needs, whatever a rule prefers', async () => {
    const capableFields = { capabilities: { tools: true, vision: true } };
    const route = await createRouter(
      [
        createModel('plain', 'standard'),
        createModel('narrow', 'standard', 0, { ...capableFields, contextWindow: 1000 }),
        createModel('locked', 'standard', 0, { ...capableFields, providerId: 'keyed' }),
        createModel('orphan', 'standard', 0, { ...capableFields, providerId: 'nobody' }),
        createModel('fit', 'nano', 50, capableFields),
      ],
      { rules: [{ id: 'r', preferModelIds: ['plain', 'narrow', 'locked', 'orphan'] }] },
    );
    expect(await route({ needs: { tools: true, vision: true, contextTokens: 5000 } })).toMatchObject({
      modelId: 'fit',
      fallbacks: [],
    });
  });

  it('name the missing requirement when none is left', async () => {
    const route = await createRouter(
      [createModel('plain', 'standard'), createModel('big', 'max', 0, { capabilities: { tools: true } })],
      { policy: { maxTier: 'strong' } },
    );
    await expect(route({ needs: { tools: true } })).rejects.toMatchObject({
      code: 'no-model',
      message:
        "No model can serve this request.\none/plain lacks capabilities.tools.\none/big is max, outside the role's band of tiers.",
    });
  });

  it('explain how to add a provider when none is configured', async () => {
    const route = await createRouter([
      createModel('locked', 'standard', 0, { providerId: 'keyed' }),
      createModel('lost', 'standard', 0, { providerId: 'oen' }),
    ]);
    await expect(route()).rejects.toThrow(
      /Set OPENAI_API_KEY or ANTHROPIC_API_KEY, list a provider .*agent\.json.*Set KEYED_KEY.*has the provider "oen", which nothing offers/s,
    );
  });
});

describe('the tier', () => {
  const escalating = { defaultTier: 'small', escalateAtComplexity: 0.7, escalateTo: 'max' };
  it.each([
    ['is the default one', {}, 0, 'standard'],
    ['follows the task class', { byTaskClass: { coding: 'strong', review: 'nano' } }, 0, 'strong'],
    ['stays below the threshold', escalating, 0.69, 'small'],
    ['escalates at the threshold', escalating, 0.7, 'max'],
    ['stays where it is pinned', { ...escalating, pin: true }, 1, 'small'],
    ['is never lowered by escalation', { ...escalating, escalateTo: 'nano' }, 1, 'small'],
    ['is clamped to maxTier', { ...escalating, maxTier: 'strong' }, 1, 'strong'],
    ['is clamped to minTier', { defaultTier: 'nano', minTier: 'small' }, 0, 'small'],
  ])('%s', async (_, policy, complexity, tier) => {
    expect((await (await createRouter(ONE_MODEL_PER_TIER, { policy }))({ complexity })).tier).toBe(tier);
  });

  it('falls back up the band, and then down it', async () => {
    const models = ONE_MODEL_PER_TIER.map((spec, index) => ({ ...spec, providerId: index % 2 ? 'one' : 'two' }));
    expect(listModelIds((await (await createRouter(models))()).fallbacks)).toEqual(['strong', 'max', 'small', 'nano']);
  });

  it("follows a rule for the task class out of the role's band, and reports that", async () => {
    const rules = [
      { id: 'other', taskClass: 'review', tier: 'max' },
      { id: 'thrift', taskClass: 'coding', tier: 'nano' },
    ];
    const { tier, reason } = await (await createRouter(ONE_MODEL_PER_TIER, { rules, policy: { minTier: 'small' } }))();
    expect(tier).toBe('nano');
    expect(reason).toContain(`rule "thrift" asks for nano, outside the role's band of small to max`);
  });

  it('skips a tier without a candidate', async () => {
    const { tier, reason } = await (
      await createRouter([createModel('a', 'small')], { rules: [{ id: 'r', tier: 'nano' }] })
    )();
    expect(tier).toBe('small');
    expect(reason).toContain('no nano or standard or strong or max model');
  });
});

describe('within the tier', () => {
  it('scores strength, price and rules', async () => {
    const models = [
      createModel('expensive', 'standard', 10, { strengths: ['coding'] }),
      createModel('one/liked', 'standard', 5),
      createModel('avoided', 'standard', 0, { providerId: 'two' }),
    ];
    const rules = [
      { id: 'r', preferModelIds: ['liked', 'one/liked'], preferProviderIds: ['two'], avoidModelIds: ['avoided'] },
    ];
    expect((await (await createRouter(models, { rules }))()).considered).toMatchObject([
      { modelId: 'one/liked', score: -0.02, reason: '-0.1 price, +0.08 rule "r"' },
      { modelId: 'expensive', score: -0.05, reason: '+0.15 strong at coding, -0.2 price' },
      { modelId: 'avoided', score: -0.08, reason: 'free, +0.04 rule "r", -0.12 rule "r"' },
    ]);
  });

  it('breaks a tie by price, and then by id', async () => {
    const models = [
      createModel('top', 'standard', 10),
      createModel('a', 'standard', 4),
      createModel('c', 'standard'),
      createModel('b', 'standard'),
    ];
    const route = await createRouter(models, { rules: [{ id: 'r', preferModelIds: ['a'] }] });
    expect(listModelIds((await route()).considered)).toEqual(['b', 'c', 'a', 'top']);
  });

  it("prefers the role's preferred model, but only within the tier", async () => {
    const models = [
      createModel('cheap', 'standard'),
      createModel('expensive', 'standard', 9),
      createModel('far', 'max'),
    ];
    expect((await (await createRouter(models, { policy: { preferredModelId: 'expensive' } }))()).modelId).toBe(
      'expensive',
    );
    expect((await (await createRouter(models, { policy: { preferredModelId: 'far' } }))()).modelId).toBe('cheap');
  });

  it("leaves room among the fallbacks for another provider's model", async () => {
    const many = Array.from({ length: 30 }, (_, index) => createModel(`m${index}`, 'standard'));
    const { fallbacks } = await (
      await createRouter([...many, createModel('other', 'nano', 0, { providerId: 'two' })])
    )();
    expect(listModelIds(fallbacks)).toEqual(['m1', 'm10', 'other']);
  });
});
