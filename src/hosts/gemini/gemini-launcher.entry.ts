import { launch } from '../../bridge/launch/launch.js';
import { GEMINI_EDGE } from './edge.js';

void launch(GEMINI_EDGE);
