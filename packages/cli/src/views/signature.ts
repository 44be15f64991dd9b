import type { Verification } from '@dev3d/bundle';
import { styled, type Span, type Style } from '../terminal/text.js';

export const KEY_HELP =
  'a trusted public key, or its file; repeatable (default: your own, and the signers that you trust)';

const STYLES: Record<Verification['status'], Style> = {
  trusted: 'green',
  'unknown-signer': 'yellow',
  unsigned: 'yellow',
  invalid: 'red',
};

export const formatSignature = ({ status, message }: Verification): Span[] => [
  styled(STYLES[status], status),
  `  ${message}`,
];
