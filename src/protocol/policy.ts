import type { Location } from './diagnostic.js';

/** What settings say about which hooks may run. Each switch is the place where it was turned on. */
export interface Policy {
  /** Managed `disableAllHooks`. */
  disabled?: Location;
  /** `disableAllHooks` in any other file: managed hooks still run. */
  disabledUnlessManaged?: Location;
  managedOnly?: Location;
  pluginOnly?: Location;
  /** Merged across sources. Absent means that any URL is allowed. */
  allowedHttpHookUrls?: readonly string[];
  /** The only list that binds managed hooks. */
  managedHttpHookUrls?: readonly string[];
  httpHookAllowedEnvVars?: readonly string[];
}
