# Says what a hook can see from inside the sandbox.
echo "export TENANT_MODE=$TENANT" >>"$CLAUDE_ENV_FILE"
if [ -w . ]; then access=writable; else access=read-only; fi
echo "{\"systemMessage\": \"start: in $PWD for $TENANT; the host's secret is ${HOST_SECRET:-unset}; the project is $access\"}"
