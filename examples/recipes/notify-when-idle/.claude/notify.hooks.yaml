version: 1
scenarios:
  - name: notifies when the agent waits for input
    env: &plain { TERM: xterm-256color, TERM_PROGRAM: "" }
    event: Notification
    input: { notification_type: idle_prompt, message: Waiting for you }
    expect:
      terminalSequence: { matches: '^\x1b]777;notify;Agent in .+;Waiting for you\x07\x07$' }

  - name: speaks the language of the terminal
    env: { TERM: xterm-kitty }
    event: Notification
    input: { notification_type: permission_prompt, message: May I run npm? }
    expect:
      terminalSequence: ["\e]99;;", May I run npm?]

  - name: keeps a message from ending the sequence early
    env: *plain
    event: Notification
    input: { message: "one;two\athree" }
    expect:
      terminalSequence: one two three

  - name: stays quiet for other notifications
    event: Notification
    input: { notification_type: auth_success }
    expect: { terminalSequence: [], ran: [] }
