# yaml-language-server: $schema=../../../schemas/scenario.schema.json
version: 1
scenarios:
  - name: refuses a forced push
    bash: git push --force
    expect:
      blocked: true
      model: --force-with-lease
      decidedBy: no-force-push.mjs

  - name: finds the push in a longer line, from a subfolder
    cwd: .claude/hooks
    bash: npm test && git push -f origin main
    expect:
      blocked: true

  - name: lets a careful push through
    bash: git push --force-with-lease
    expect:
      permission: none
      ran: no-force-push.mjs

  - name: starts no process for other commands
    bash: git status
    expect:
      ran: []

  - name: keeps .env from the model, but not its example
    steps:
      - tool: Read
        tool_input: { file_path: .env }
        expect: { blocked: true, model: .env.example }
      - tool: Read
        tool_input: { file_path: .env.example }
        expect: { blocked: false }

  - name: reminds the model of the tests
    event: SessionStart
    expect:
      model: npm test
