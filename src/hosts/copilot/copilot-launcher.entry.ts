import { launch } from '../../bridge/launch/launch.js';
import { COPILOT_EDGE } from './edge.js';

void launch(COPILOT_EDGE);
