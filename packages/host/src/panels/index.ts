export { createPanels, LIVE_PANEL_LIMITS, type Panels, type PanelsOptions } from './panels.js';
export { withoutUrl, type PanelReading, type PanelView, type PublicPanel } from './view.js';
