import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createHostFixture } from '../fixture.js';

export const RELEASED_HOME = JSON.parse(readFileSync(join(import.meta.dirname, 'home.json'), 'utf8'));
export const RELEASED_CREDENTIALS = ['released-secret', 'catalog-credential'];

/** Each document of the released home, as `[collection, key, value]`. */
export const RELEASED_DOCUMENTS = Object.entries(RELEASED_HOME.files)
  .filter(([path]) => path.startsWith('store/'))
  .map(([path, text]) => {
    const [, collection, key] = path.replace(/\.json$/, '').split('/');
    return [decodeURIComponent(collection), decodeURIComponent(key), JSON.parse(text).value];
  });

export function createReleasedFixture() {
  const fixture = createHostFixture();
  fixture.write('home', RELEASED_HOME.files);
  return fixture;
}

/** Returns the paths, relative to `directory`, of the files that contain one of `texts`. */
export function findFilesContaining(directory, texts) {
  return readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => texts.some((text) => readFileSync(path).includes(text)))
    .map((path) => relative(directory, path));
}
