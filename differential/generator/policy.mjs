// The settings that decide which hooks may run, each set at any level, also where it should count for nothing.

const RULES = {
  'all off': { disableAllHooks: true },
  'all on': { disableAllHooks: false },
  'managed only': { allowManagedHooksOnly: true },
  'not managed only': { allowManagedHooksOnly: false },
  'plugins only': { strictPluginOnlyCustomization: true },
  'hooks from plugins only': { strictPluginOnlyCustomization: ['hooks'] },
  'skills and agents from plugins only': { strictPluginOnlyCustomization: ['skills', 'agents'] },
};

const HTTP_RULES = {
  'no URL': { allowedHttpHookUrls: [] },
  'any path': { allowedHttpHookUrls: ['{{HTTP}}/*'] },
  'one URL': { allowedHttpHookUrls: ['{{HTTP}}/hook1'] },
  'any port': { allowedHttpHookUrls: ['http://127.0.0.1:*'] },
  'no variable': { httpHookAllowedEnvVars: [] },
  'one variable': { httpHookAllowedEnvVars: ['MINE'] },
};

export function choosePolicy(choose, setup, event) {
  const { root, main } = setup.layout;
  const apply = (name, chance, rules) => {
    const rule = choose.maybe(name, chance, rules);
    if (!rule) return;
    const scope = choose.weighted(`${name}.level`, {
      managed: 8,
      'drop-in': 2,
      'later drop-in': 1,
      user: 3,
      project: 3,
      local: 2,
      flag: 2,
      'root local': root !== undefined && 3,
      'main local': main !== undefined && 3,
    });
    Object.assign(setup.settings(scope), rule);
  };
  const rules = {
    ...RULES,
    ...(event.needsSkill && { 'plugins only': false, 'skills and agents from plugins only': false }),
  };
  apply('policy1', 0.17, rules);
  apply('policy2', 0.07, rules);
  if (Object.keys(setup.http).length === 0) return;
  apply('httpPolicy1', 0.3, HTTP_RULES);
  apply('httpPolicy2', 0.15, HTTP_RULES);
}
