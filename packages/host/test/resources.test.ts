import { symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { createApiPlugin, evaluateInPlugin, RUNTIMES } from './api-plugins.js';
import { createHostFixture } from './fixture.js';

const createSkillMarkdown = (name, body = 'Do it.') =>
  `---\nname: ${name}\ndescription: About ${name}.\n---\n${body}\n`;
const FILES = {
  'skills/review/SKILL.md': createSkillMarkdown('review'),
  'skills/misnamed/SKILL.md': createSkillMarkdown('other'),
  'prompts/fix.md': 'Fix $1.',
  'agents/scout.md': '---\ndescription: Looks around.\ntools: read_file, list_dir\n---\nLook.',
};
const SETUP = `shared.dispose = api.resources.skills('skills'); api.resources.prompts('./prompts'); api.resources.agents(api.directory + '/agents');`;

describe.each(RUNTIMES)('resource directories in the %s runtime', (isolation) => {
  it('are contributed at activation, listed, and removed when disposed', async () => {
    const fixture = createHostFixture({ one: { ...createApiPlugin('acme.one', SETUP), ...FILES } });
    const host = await fixture.host({ isolation });
    const pluginId = 'acme.one';
    expect(host.contributions()).toMatchObject({
      skills: [{ id: 'review', description: 'About review.', body: 'Do it.', pluginId }],
      prompts: [{ name: 'fix', body: 'Fix $1.', pluginId }],
      agents: [{ name: 'scout', instructions: 'Look.', tools: ['read_file', 'list_dir'], pluginId }],
    });
    expect(fixture.logText()).toMatch(/warn .*misnamed.SKILL\.md: .*Its name is "other"/);
    const lists = `const before = api.resources.list('skills'); shared.dispose(); return [before, api.resources.list('skills')];`;
    expect(await evaluateInPlugin(host, pluginId, lists)).toEqual([
      [{ pluginId, directory: fixture.path('plugins/one/skills') }],
      [],
    ]);
    expect(host.contributions().skills).toEqual([]);
    await evaluateInPlugin(host, pluginId, `api.resources.skills('skills')`);
    await expect.poll(() => host.contributions().skills.length).toBe(1);
  });

  it('are cached for an idle plugin until a file changes', async () => {
    const fixture = createHostFixture({
      one: { ...createApiPlugin('acme.one', SETUP, { activation: 'onDemand' }), ...FILES },
    });
    // Files that were written in the same instant in which they were read are not trusted to be unchanged.
    await sleep(20);
    await (await fixture.host({ isolation })).close();
    const loadSkillState = async () => {
      const host = await fixture.host({ isolation, start: 'lazy' });
      await host.learn();
      return [host.contributions().skills[0].body, host.record('acme.one').running];
    };
    expect(await loadSkillState()).toEqual(['Do it.', false]);
    fixture.write('plugins/one', { 'skills/review/SKILL.md': createSkillMarkdown('review', 'Do it well.') });
    expect(await loadSkillState()).toEqual(['Do it well.', true]);
  });

  it.each(['../../work', 'linked'])('cannot be %s, outside the plugin', async (directory) => {
    const fixture = createHostFixture({ one: createApiPlugin('acme.one', `api.resources.prompts('${directory}');`) });
    fixture.write('work', { 'private.md': 'Private.' });
    symlinkSync(fixture.path('work'), fixture.path('plugins/one/linked'), 'junction');
    const host = await fixture.host({ isolation });
    expect(host.record('acme.one').error).toContain(`"${directory}" leads outside the plugin's directory`);
    expect(host.contributions().prompts).toEqual([]);
  });
});
