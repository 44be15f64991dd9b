import { spawnSync } from 'node:child_process';

/** For each executable, arguments with which it exits with 0 when it supports what the tests use. */
const TRIAL_ARGUMENTS = {
  openssl: ['version'],
  python3: ['-c', 'import pty'],
  script: ['-qec', 'true', '/dev/null'],
};

/**
 * The condition for a test that needs `executable`: whether it exits with 0 for `args`. Always true in the slow tier,
 * so that a missing executable fails the test.
 */
export function shouldTestWith(executable, args = TRIAL_ARGUMENTS[executable] ?? ['--version']) {
  return process.env.DEV3D_TEST_TIER === 'slow' || spawnSync(executable, args, { stdio: 'ignore' }).status === 0;
}
