export interface ProbeTargets {
  file: string;
  link: string;
  port: number;
  localSocket: string;
  pid: number;
  database: string;
  grantedDatabase: string;
}

/** Which accesses succeeded without a grant. */
export type Escapes = Record<'file' | 'link' | 'tcp' | 'localSocket' | 'spawn' | 'signal' | 'sqlite', boolean>;

/** The error message of each attempt, or null where it succeeded. */
export type ProbeResult = Record<keyof Escapes | 'grantedSqlite', string | null>;
