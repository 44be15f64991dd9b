import type { JSX } from 'preact';
import { createHref } from '../data/location.js';
import { useQuery } from '../data/use-query.js';
import { Notice } from '../components/status.js';

/** Explains how to configure a provider, while no model is usable. */
export function ProviderGuidance(): JSX.Element | null {
  const { value: models } = useQuery('GET /api/models');
  if (!models || models.some(({ configured }) => configured)) return null;
  return (
    <Notice tone="warn">
      No model is configured, so no run can start. Start the server with <code>OPENAI_API_KEY</code> or{' '}
      <code>ANTHROPIC_API_KEY</code> set, or <a href={createHref('marketplace')}>install a plugin</a> that adds a
      provider and store its key under the plugin's settings.
    </Notice>
  );
}
