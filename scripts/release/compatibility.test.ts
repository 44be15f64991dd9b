import { expect, it } from 'vitest';
import { findIncompatibilities } from './compatibility.js';

const createPackages = (version, { hostVersion = version, range = version } = {}) => [
  { name: '@dev3d/core', version },
  { name: '@dev3d/host', version: hostVersion, dependencies: { '@dev3d/core': range, zod: '^4' } },
];

it.each(['0.1.0', '1.0.0-next.0', '1.7.2'])('lets %s implement apiVersion 1', (version) => {
  expect(findIncompatibilities(createPackages(version), '1')).toEqual([]);
});

it.each([
  ['a new apiVersion within a major', createPackages('1.1.0'), '2', 'must implement apiVersion 1'],
  ['a major with no stated apiVersion', createPackages('99.0.0'), '1', 'starts a new major'],
  ['two versions', createPackages('0.1.0', { hostVersion: '0.2.0' }), '1', 'must share one version'],
  ['a dependency on any version', createPackages('0.1.0', { range: '*' }), '1', 'needs @dev3d/core *'],
])('rejects %s', (_, manifests, apiVersion, message) => {
  expect(findIncompatibilities(manifests, apiVersion)).toEqual([expect.stringContaining(message)]);
});
