import { SAVED_TRACE_ID } from '../src/trace/view/messages.js';
import { Live } from './live.js';
import { TracePanel } from './trace-panel.js';

const saved = document.getElementById(SAVED_TRACE_ID)?.textContent;
const panel = new TracePanel();
document.body.append(panel.root, panel.details);

if (saved) {
  panel.show(JSON.parse(saved));
} else {
  const live = new Live(panel);
  document.body.prepend(live.list.root);
  void live.start();
}
