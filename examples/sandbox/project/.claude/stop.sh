# The transcript lies on the host. The executor is told of it, and lets it into the sandbox.
transcript=$(sed 's/.*"transcript_path":"\([^"]*\)".*/\1/')
grep -q 'Tidy up' "$transcript" && echo '{"systemMessage": "stop: the transcript has the prompt"}'
