export const PLUGIN_NAME = /^[A-Za-z0-9][\w.-]{0,63}$/;
export const PLUGIN_NAME_RULE = 'up to 64 letters, digits, "-", "_" and ".", such as "code-review"';

/** Converts the name of a directory or skill to an id that matches `PLUGIN_NAME`. */
export function toPluginName(name: string): string {
  const slug = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^\w.]+/g, '-');
  return slug.replace(/^[-_.]+|-$/g, '').slice(0, 64) || 'plugin';
}
