export const ADAPTERS = {
  'compaction-unasked': 'A conversation was summarised before PreCompact hooks had their say',
  'framework-version': 'The installed version of a framework is not one that its adapter fits',
  'prompt-unseen': 'User text reaches the model without UserPromptSubmit',
} as const;
