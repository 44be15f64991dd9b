import { HOST_VERSION } from '@dev3d/core/internal';

export const SERVER_INFO = { name: 'dev3d', version: HOST_VERSION };
