version: 1
scenarios:
  - name: formats every changed file in one run
    files:
      # A stand-in that logs each run and squeezes spaces, so that the scenario needs nothing installed.
      node_modules/.bin/prettier: |
        #!/bin/sh
        shift 2
        echo "$# files" >> runs.log
        for file; do text=$(tr -s ' ' < "$file"); echo "$text" > "$file"; done
      src/a.ts: "let  a  =  1;\n"
      src/b.ts: "let b = 2;\n"
      src/only read.ts: "let  c;\n"
    event: PostToolBatch
    input:
      tool_calls:
        - { tool_name: Write, tool_input: { file_path: <project>/src/a.ts } }
        - { tool_name: Edit, tool_input: { file_path: <project>/src/a.ts } }
        - { tool_name: Edit, tool_input: { file_path: <project>/src/b.ts } }
        - { tool_name: Read, tool_input: { file_path: <project>/src/only read.ts } }
    expect:
      model: [src/a.ts, not: src/b.ts]
      files:
        runs.log: { equals: "2 files\n" }
        src/a.ts: let a = 1;
        src/only read.ts: let  c;

  - name: tells the model of a syntax error
    files:
      node_modules/.bin/prettier: |
        #!/bin/sh
        echo 'src/a.ts: Unexpected token (1:5)' >&2; exit 2
      src/a.ts: let = ;
    event: PostToolBatch
    tool: Write
    tool_input: { file_path: src/a.ts }
    expect: { blocked: false, model: Unexpected token }

  - name: tells the user when the formatter is missing
    files: { node_modules/.bin/prettier: null, src/a.ts: let a; }
    event: PostToolBatch
    tool: Write
    tool_input: { file_path: src/a.ts }
    expect: { user: not installed, model: [] }

  - name: does nothing when nothing was written
    event: PostToolBatch
    bash: ls
    expect: { model: [], user: [] }
