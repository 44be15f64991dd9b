import type { SandboxReport } from '@dev3d/core';
import type { JSX } from 'preact';
import { DescriptionList, List } from '../components/layout.js';
import { Badge } from '../components/status.js';

export function Enforcement({ report }: { report: SandboxReport }): JSX.Element {
  return (
    <>
      <DescriptionList
        entries={[
          ['Files', <Badge label={report.files} />],
          ['Network', <Badge label={report.network} />],
          ['Processes', <Badge label={report.processes} />],
          ['Layers', report.layers.join(', ') || 'none'],
        ]}
      />
      {report.notes.length > 0 && <List items={report.notes} />}
    </>
  );
}
