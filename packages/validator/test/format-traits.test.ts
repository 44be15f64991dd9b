import { join } from 'node:path';
import { readPlugin } from '@dev3d/validator';
import { expect, it } from 'vitest';
import { PLUGIN_FORMATS } from '../src/formats/formats.js';
import { createPluginDirectory } from './directories.js';
import { identity } from './manifests.js';

const EXAMPLES = {
  dev3d: 'office-echo',
  octipus: 'octipus-dates',
  alisio: 'alisio-jotter',
  'octipus-package': 'octipus-wordcount',
  'agent-plugins': 'agent-checklist',
};

const FILES_BY_FORMAT = {
  'claude-plugin': { 'commands/a.md': 'A' },
  'mcp-server': {
    'mcp-server.json': {
      ...{
        formatVersion: 1,
        id: 'a',
        name: 'a',
        version: '1.0.0',
        description: '',
        options: {},
        access: {},
        hosts: [],
      },
      server: { type: 'stdio', command: 'a', args: [], env: {} },
    },
  },
  mcpb: {
    'manifest.json': {
      ...{ manifest_version: '0.3', name: 'a', version: '1.0.0', description: 'A', author: { name: 'A' } },
      server: { type: 'node', entry_point: 'a.js', mcp_config: { command: 'node', args: ['a.js'] } },
    },
    'a.js': '',
  },
  skills: { 'SKILL.md': 'A' },
};

it.each(PLUGIN_FORMATS)('gives a $name manifest the runtime and traits of its format', (format) => {
  const { name, runtime, adapter, policies } = format;
  const files = FILES_BY_FORMAT[name];
  const report = readPlugin(
    files ? createPluginDirectory(files) : join(import.meta.dirname, '../../../examples', EXAMPLES[name]),
  );
  const { entry, foreign } = report.manifest;
  expect(report.format).toBe(name);
  expect(entry !== undefined).toBe(runtime === 'module');
  expect(foreign?.servers !== undefined).toBe(runtime === 'mcp');
  expect(foreign?.adapter).toEqual(adapter);
  expect(foreign).toEqual(policies && expect.objectContaining({ runtime, ...policies }));
});

it('reads only plugin.json to detect a native plugin', () => {
  const directory = createPluginDirectory({ 'plugin.json': identity, 'alisio-plugin.json': {}, 'mcp.json': {} });
  expect(readPlugin(directory)).toMatchObject({ format: 'dev3d', inputs: [join(directory, 'plugin.json')] });
});
