export { createStoreContract, type StoreContractOptions, type StoreContractTest } from './contract.js';
