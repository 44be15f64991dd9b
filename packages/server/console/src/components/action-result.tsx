import type { JSX } from 'preact';
import type { Action } from '../data/use-action.js';
import { Notice } from './status.js';

export function ActionResult({ action }: { action: Action }): JSX.Element {
  return action.error ? (
    <Notice tone="bad">{action.error}</Notice>
  ) : (
    <Notice tone="good">{action.successMessage}</Notice>
  );
}
