import type { FormatPolicies } from '@dev3d/core';

/** The policies that suit most formats of other hosts, whose authors cannot use dev3d's manifest fields. */
export const COMMON_FOREIGN_POLICIES: FormatPolicies = {
  operatorGrantsAccess: true,
  undeclaredSecrets: true,
  noToolNamesField: true,
  optionalResources: true,
  customEventTypes: true,
};
