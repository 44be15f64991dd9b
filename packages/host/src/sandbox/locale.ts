import { isAbsolute } from 'node:path';

const LOCALE_VARIABLE = /^(?:TZ|TZDIR|LANG|LANGUAGE|LC_[A-Z]+)$/;

/** The host's time zone and locale variables. Node reads the locale once, as it starts. */
export function getLocaleVariables(): NodeJS.ProcessEnv {
  const names = Object.keys(process.env).filter((name) => LOCALE_VARIABLE.test(name));
  return Object.fromEntries(names.map((name) => [name, process.env[name]]));
}

/** The time zone database, and the zone file where `TZ` contains a path. */
export function getTimeZonePaths(): string[] {
  const { TZ = '', TZDIR = '' } = process.env;
  return ['/usr/share/zoneinfo', '/etc/timezone', TZDIR, TZ.replace(/^:/, '')].filter((path) => isAbsolute(path));
}
