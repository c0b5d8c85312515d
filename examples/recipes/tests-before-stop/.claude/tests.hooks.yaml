version: 1
scenarios:
  - name: holds the stop until the tests pass
    files:
      # These tests fail the first time, and pass the second.
      package.json: |
        { "scripts": { "test": "test -f fixed || { touch fixed; echo 2 is not 3 >&2; exit 1; }" } }
    env: &quiet { npm_config_update_notifier: "false" }
    steps:
      - &edit { event: PostToolUse, tool: Edit }
      - { event: Stop, expect: { blocked: true, model: [npm test fails, 2 is not 3], decidedBy: tests pass } }
      - { event: Stop, expect: { blocked: false, user: [] } }

  - name: gives up after three tries, edits or not, and tells the user
    files:
      package.json: '{ "scripts": { "test": "exit 1" } }'
    env: *quiet
    steps:
      - *edit
      - &held { event: Stop, expect: { blocked: true } }
      - *edit
      - *held
      - *held
      - { event: Stop, expect: { blocked: false, user: still fails after 3 tries } }

  - name: runs no tests when nothing was edited
    files:
      package.json: '{ "scripts": { "test": "touch ran; exit 1" } }'
    event: Stop
    expect:
      blocked: false
      files: { ran: null }
