import { formatCommand } from '@dev3d/core/internal';
import type { UpdateCheck } from '@dev3d/host';
import { toSingleLine } from '../terminal/text.js';

export function formatOutOfRange(outOfRange: UpdateCheck['outOfRange']): string[] {
  return outOfRange.map(({ id, range, latest }) =>
    toSingleLine(
      `${id} ${latest} is outside the range ${range}. To leave the range: ${formatCommand('upgrade', id, '--latest')}`,
    ),
  );
}
