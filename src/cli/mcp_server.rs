//! `dcg mcp-server`

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use indicatif::ProgressBar;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::{Value, json};

use super::catalogue::view;
use super::{ErrorCode, Exit, Failure, Globals, harmless_json};
use crate::config::{self, Agent, Context, files, hint, rule_id};
use crate::engine::evaluate;
use crate::model::text::shorten;
use crate::model::{Language, Request, RuleInfo};
use crate::packs::describe;
use crate::scan::{Scan, Scanned, render};

const PREVIEW_CHARACTERS: usize = 200;
const CWD_MEANING: &str = "The folder to work in, whose project's rules apply; by default where the server started";

/// A tool that takes one string and answers with JSON.
struct Offer {
    name: &'static str,
    description: &'static str,
    parameter: &'static str,
    meaning: &'static str,
    answer: fn(&str, &Context) -> Result<Value, String>,
}

const OFFERS: [Offer; 3] = [
    Offer {
        name: "check_command",
        description: "Tell whether dcg would let a shell command run, and why not. The command is never run.",
        parameter: "command",
        meaning: "The shell command",
        answer: check_command,
    },
    Offer {
        name: "scan_file",
        description: "Look for destructive commands in a script, Makefile, Dockerfile or CI file, or in a whole folder.",
        parameter: "path",
        meaning: "A file or folder, absolute or relative to `cwd`",
        answer: scan_file,
    },
    Offer {
        name: "explain_pattern",
        description: "Tell what one of dcg's rules guards against.",
        parameter: "rule_id",
        meaning: "A rule id, such as core.git:reset-hard",
        answer: explain_pattern,
    },
];

/// Settings are read for each call, so a change to them needs no restart.
struct Server {
    context: Context,
}

pub(crate) fn run(globals: &Globals) -> Exit {
    let server = Server { context: globals.context()? };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let runtime = runtime.map_err(|error| Failure::io("cannot start the MCP server", &error))?;
    let served = runtime.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Ok(service) => service.waiting().await.map(drop).map_err(|error| error.to_string()),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error.to_string()),
        }
    });
    // A read of standard input may still be waiting.
    runtime.shutdown_background();
    served.map(|()| ExitCode::SUCCESS).map_err(|why| Failure::new(ErrorCode::BadInput, format_args!("MCP: {why}")))
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("dcg", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(OFFERS.iter().map(Offer::tool).collect()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        request: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let offer = OFFERS.iter().find(|offer| offer.name == call.name);
        let offer =
            offer.ok_or_else(|| ErrorData::invalid_params(format!("there is no tool named {}", call.name), None))?;
        let given = |name: &str| call.arguments.as_ref()?.get(name);
        let client = request.client_info().map(|client| client.name);
        let answer = match given(offer.parameter).and_then(Value::as_str) {
            Some(argument) => self.context(client, given("cwd")).and_then(|context| (offer.answer)(argument, &context)),
            None => Err(format!("{} needs the string argument `{}`", offer.name, offer.parameter)),
        };
        Ok(CallToolResponse::from(match answer {
            Ok(value) => CallToolResult::success(vec![ContentBlock::text(harmless_json(&value.to_string()))]),
            Err(why) => CallToolResult::error(vec![ContentBlock::text(why)]),
        }))
    }
}

impl Server {
    /// As the client's hook would have it. `--agent` wins over the client's name.
    fn context(&self, client: Option<String>, cwd: Option<&Value>) -> Result<Context, String> {
        let mut context = self.context.clone();
        // Clients add words to their agent's name, as in `codex-mcp-client`.
        let client = client.unwrap_or_default().to_lowercase().replace([' ', '_'], "-") + "-";
        let agents = Agent::spellings().filter(|name| client.strip_prefix(name).is_some_and(|it| it.starts_with('-')));
        context.agent_flag = context.agent_flag.or(agents.max_by_key(|name| name.len()).map(str::to_owned));
        if let Some(cwd) = cwd.filter(|cwd| !cwd.is_null()) {
            let written = cwd.as_str().ok_or("`cwd` must be a string")?;
            context.cwd = files::resolve(written, &context.cwd, std::env::home_dir().as_deref());
        }
        if Path::new(&context.cwd).is_dir() { Ok(context) } else { Err(format!("{} is not a folder", context.cwd)) }
    }
}

impl Offer {
    fn tool(&self) -> Tool {
        let text = |meaning: &str| json!({"type": "string", "description": meaning});
        let schema = JsonObject::from_iter([
            ("type".to_owned(), json!("object")),
            ("properties".to_owned(), json!({self.parameter: text(self.meaning), "cwd": text(CWD_MEANING)})),
            ("required".to_owned(), json!([self.parameter])),
        ]);
        let annotations = ToolAnnotations::new().read_only(true).open_world(false);
        Tool::new(self.name, self.description, Arc::new(schema)).with_annotations(annotations)
    }
}

fn check_command(command: &str, context: &Context) -> Result<Value, String> {
    let settings = config::load(context);
    let evaluation = evaluate(&Request::command(command, Language::Bash, context.cwd.clone()), &settings);
    let decision = &evaluation.decision;
    // Without a verdict of its own, an excepted ruling still tells which entry let the command pass.
    let ruling = decision.rulings.first().filter(|ruling| ruling.verdict() == decision.verdict);
    let finding = ruling.map(|ruling| &ruling.finding);
    let rule = finding.map(|finding| &finding.rule);
    let unfinished =
        decision.unfinished.as_ref().map(|why| format!("dcg could not finish judging the command: {why}."));
    Ok(json!({
        "allowed": !decision.verdict.blocks(),
        "decision": if decision.verdict.blocks() { decision.verdict.name() } else { "allow" },
        "mode": ruling.filter(|ruling| ruling.exception.is_none()).map(|ruling| ruling.mode),
        "skipped_due_to_budget": unfinished.is_some(),
        "reason": rule.map(|rule| &rule.reason).or(unfinished.as_ref()),
        "rule_id": rule.map(|rule| rule.id()),
        "pack_id": rule.map(|rule| &rule.pack),
        "pattern_name": rule.map(|rule| &rule.name),
        "severity": finding.map(|finding| finding.severity),
        "explanation": rule.map(|rule| rule.explanation.as_ref().unwrap_or(&rule.reason)),
        "matched_text_preview": finding.map(|finding| shorten(&evaluation.secrets().at(finding.span), PREVIEW_CHARACTERS).into_owned()),
        "allowlist": ruling.and_then(|ruling| ruling.exception.as_ref()),
        "would_lose": evaluation.loss,
        "suggestion": rule.and_then(|rule| rule.instead.as_ref()),
        "agent": settings.agent.name,
        "notices": Vec::from_iter(settings.all_problems().iter().map(ToString::to_string)),
    }))
}

fn scan_file(path: &str, context: &Context) -> Result<Value, String> {
    // The report names files as the path does, so that stays relative where it can.
    let is_here = std::env::current_dir().is_ok_and(|own| own == Path::new(&context.cwd));
    let path = &if is_here { path.to_owned() } else { files::resolve(path, &context.cwd, None) };
    std::fs::metadata(path).map_err(|error| format!("cannot scan {path}: {error}"))?;
    let mut scan = Scan::prepare(Scanned::Paths(vec![path.into()]), context.clone())?;
    let limit = scan.options.max_findings;
    Ok(render::json(&scan.run(&ProgressBar::hidden())?, limit))
}

fn explain_pattern(id: &str, context: &Context) -> Result<Value, String> {
    let (settings, id) = (config::load(context), rule_id(id));
    let packs = view::of(&settings);
    let named = view::rules(&packs).filter(|rule| rule.ids().any(|it| it == id));
    // Every `[overrides] block` has one id, and so that rule has all their reasons.
    let regexes =
        settings.regex_packs.iter().flat_map(|pack| &pack.open().rules).filter(|it| rule_id(&it.info.id()) == id);
    let patterns: Vec<Value> =
        regexes.clone().map(|it| json!({"pattern": it.pattern.source(), "reason": it.info.reason})).collect();
    let structural = named.min_by_key(|rule| rule_id(&rule.rule_id) != id).and_then(|rule| {
        let (pack, name) = rule.rule_id.split_once(':')?;
        Some(describe(pack, &settings.packs.rule(pack, name)?))
    });
    let rule: RuleInfo = structural.or(regexes.map(|it| it.info.clone()).next()).ok_or_else(|| {
        let hint = hint(&id, view::rules(&packs).flat_map(view::RuleView::ids));
        format!("there is no rule {id}{hint} (an id looks like core.git:reset-hard)")
    })?;
    Ok(json!({
        "rule_id": rule.id(),
        "pack_id": rule.pack,
        "pattern_name": rule.name,
        "severity": rule.severity,
        "reason": rule.reason,
        "explanation": rule.explanation.as_ref().unwrap_or(&rule.reason),
        "suggestion": rule.instead,
        "patterns": patterns,
    }))
}
