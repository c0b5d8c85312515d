version: 1
scenarios:
  # `setup` runs in a throwaway copy of the project, never in the project itself.
  - name: gives the branch, the changes and the latest commits
    setup: |
      rm -rf .git && git init -q -b fix/parser
      git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -q --allow-empty -m 'Start the parser'
      touch 0-notes.md
    event: SessionStart
    expect:
      model: ["Git branch: fix/parser", "?? 0-notes.md", Start the parser, not: shared]

  - name: warns of a shared branch, also after a compaction
    setup: rm -rf .git && git init -q -b main
    event: SessionStart
    input: { source: compact }
    expect:
      model: This branch is shared

  - name: says nothing outside a repository
    env: { GIT_DIR: <project>/no-such-folder }
    event: SessionStart
    expect: { model: [], user: [] }
