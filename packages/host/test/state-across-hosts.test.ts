import { describeStateAcrossHosts } from './state-across-hosts.js';

// Without `store`, each host opens its own connection to the home's database.
describeStateAcrossHosts(() => () => ({}));
