//! One conversation with `dcg mcp-server`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::{FORCE_PUSH, listed};

#[test]
fn a_client_lists_and_calls_the_three_tools() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", FORCE_PUSH);
    let mut server =
        sandbox.dcg_command().arg("mcp-server").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut replies) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let mut id = 0;
    let mut ask = |method: &str, params: Value| {
        id += 1;
        writeln!(input, "{}", json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})).unwrap();
        let reply: Value = serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap();
        if id == 1 {
            writeln!(input, "{}", json!({"jsonrpc": "2.0", "method": "notifications/initialized"})).unwrap();
        }
        reply["result"].clone()
    };
    let hello =
        json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
    assert_eq!(ask("initialize", hello)["serverInfo"]["name"], "dcg");
    let tools = ask("tools/list", json!({}));
    assert_eq!(
        [0, 1, 2].map(|index| &tools["tools"][index]["name"]),
        ["check_command", "scan_file", "explain_pattern"]
    );

    let mut call = |name: &str, arguments: Value| {
        let result = ask("tools/call", json!({"name": name, "arguments": arguments}));
        (result["isError"] != true)
            .then(|| serde_json::from_str::<Value>(result["content"][0]["text"].as_str().unwrap()).unwrap())
    };
    let denied = call("check_command", json!({"command": "true && git reset --hard"})).unwrap();
    assert_eq!(denied["allowed"], false);
    assert_eq!(
        ["decision", "rule_id", "matched_text_preview"].map(|key| &denied[key]),
        ["deny", "core.git:reset-hard", "git reset --hard"]
    );
    assert_eq!(call("check_command", json!({"command": "echo git reset --hard"})).unwrap()["allowed"], true);
    assert_eq!(
        listed(&call("scan_file", json!({"path": "."})).unwrap(), &["file", "rule_id"]),
        ["a.sh core.git:force-push"]
    );
    assert_eq!(
        call("explain_pattern", json!({"rule_id": "core.git:push-force-long"})).unwrap()["pattern_name"],
        "force-push"
    );
    assert_eq!(call("explain_pattern", json!({"rule_id": "no.such:rule"})), None);
    assert_eq!(call("scan_file", json!({"path": "missing.sh"})), None);
    assert_eq!(call("check_command", json!({"command": 1})), None);

    drop(input);
    assert!(server.wait().unwrap().success());
}
