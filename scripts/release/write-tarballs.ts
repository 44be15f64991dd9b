// Packs the built packages for `npm run tarballs`.
import { basename, join, resolve } from 'node:path';
import { listPublishedPackages, sortWithDependencies } from './packages.js';
import { parseTarballArguments } from './tarball-arguments.js';
import { packTarballs } from './tarballs.js';

const checkout = resolve(import.meta.dirname, '../..');
const all = listPublishedPackages(checkout);
const { project, packages } = parseTarballArguments(all);
const tarballs = await packTarballs(checkout, sortWithDependencies(packages, all), join(project, 'vendor'));

console.log(`The tarballs are in ${join(project, 'vendor')}. Install them together, in ${project}:\n`);
console.log(`npm install ${tarballs.map(({ filename }) => `./vendor/${basename(filename)}`).join(' ')}`);
