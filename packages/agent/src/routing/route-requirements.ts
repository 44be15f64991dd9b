export interface RouteRequirements {
  tools?: boolean;
  vision?: boolean;
  contextTokens?: number;
}
