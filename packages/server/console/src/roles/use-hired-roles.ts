import { useQuery } from '../data/use-query.js';

/** The hired roles, as ids with labels. */
export function useHiredRoles(): [id: string, label: string][] {
  const { value = [] } = useQuery('GET /api/roles', { on: ['employee.', 'roles.'] });
  return value
    .filter(({ hiredAt }) => hiredAt !== null)
    .map(({ id, displayName, title }) => [id, `${displayName}, ${title}`]);
}
