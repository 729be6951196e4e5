//! As much of a host as the hook sees: prompts, and the events before and after each call.

use serde_json::json;

use super::*;

pub(crate) struct Agent<'a> {
    sandbox: &'a Sandbox,
    session: &'a str,
    calls: usize,
    /// Fields that every payload has besides.
    pub extra: Value,
}

impl<'a> Agent<'a> {
    pub(crate) fn new(sandbox: &'a Sandbox, session: &'a str) -> Self {
        Self { sandbox, session, calls: 0, extra: json!({}) }
    }

    pub(crate) fn prompted(sandbox: &'a Sandbox, session: &'a str) -> Self {
        let agent = Self::new(sandbox, session);
        agent.prompt();
        agent
    }

    pub(crate) fn prompt(&self) {
        assert_eq!(self.fire("UserPromptSubmit", &json!({"prompt": "a private prompt"})).status, Some(0));
    }

    pub(crate) fn fire(&self, event: &str, call: &Value) -> Run {
        let mut payload = json!({"session_id": self.session, "cwd": self.sandbox.project, "hook_event_name": event});
        for (key, value) in call.as_object().unwrap().iter().chain(self.extra.as_object().unwrap()) {
            payload[key] = value.clone();
        }
        let reply = run(self.sandbox.dcg_command().current_dir(&self.sandbox.home), payload.to_string().as_bytes());
        // What follows must come a tick of the file system's clock later.
        std::thread::sleep(std::time::Duration::from_millis(12));
        reply
    }

    pub(crate) fn shell(&mut self, command: &str) -> Value {
        self.call("Bash", json!({"command": command}))
    }

    fn call(&mut self, tool: &str, input: Value) -> Value {
        self.calls += 1;
        json!({"tool_name": tool, "tool_input": input, "tool_use_id": format!("{}-{}", self.session, self.calls)})
    }

    /// The verdict on a command that is then not run.
    pub(crate) fn ask(&mut self, command: &str) -> String {
        let call = self.shell(command);
        let decision = self.fire("PreToolUse", &call).decision();
        self.fire("PostToolUseFailure", &call);
        decision
    }

    /// What the model is told before and after it, or `None` if it is stopped. It may fail.
    pub(crate) fn try_run(&mut self, command: &str) -> Option<[String; 2]> {
        let (call, sandbox) = (self.shell(command), self.sandbox);
        self.carry_out(&call, || drop(run(sandbox.command("bash").args(["-c", command]), b"")))
    }

    #[track_caller]
    pub(crate) fn run(&mut self, command: &str) -> [String; 2] {
        self.try_run(command).unwrap_or_else(|| panic!("stopped: {}", self.sandbox.hook(command).stdout))
    }

    /// Runs a script inside a program that dcg cannot see into.
    #[track_caller]
    pub(crate) fn run_hidden(&mut self, script: &str) -> [String; 2] {
        self.sandbox.opaque("tool", script);
        self.run("tool")
    }

    pub(crate) fn write(&mut self, path: &str, content: &str) -> Option<[String; 2]> {
        let path = self.sandbox.project.join(path);
        let call = self.call("Write", json!({"file_path": path, "content": content}));
        self.carry_out(&call, || {
            drop(fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, content)))
        })
    }

    fn carry_out(&self, call: &Value, effect: impl FnOnce()) -> Option<[String; 2]> {
        let before = Some(self.fire("PreToolUse", call)).filter(|reply| reply.decision() == "allow")?;
        effect();
        let told = |reply: Run| {
            let reply = if reply.stdout.is_empty() { Value::Null } else { reply.json() };
            let text = reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().to_owned();
            assert!(reply["systemMessage"].as_str().unwrap_or_default().contains(&text), "the user is told too");
            text
        };
        Some([before, self.fire("PostToolUse", call)].map(told))
    }
}
