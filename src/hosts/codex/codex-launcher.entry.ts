import { launch } from '../../bridge/launch/launch.js';
import { CODEX_EDGE } from './edge.js';

void launch(CODEX_EDGE);
