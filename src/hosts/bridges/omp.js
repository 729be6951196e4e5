import {
  asObject,
  conclude,
  fileInput,
  judge,
  locate,
  parseObject,
  readSettings,
  run,
  settle,
  variable,
} from "./core.js";

/**
 * The parts of Oh My Pi's extension API that the bridge uses.
 *
 * @typedef {object} Context
 * @property {string} cwd
 * @property {boolean} hasUI
 * @property {{
 *   confirm(title: string, message: string): Promise<boolean>,
 *   notify(message: string, level: "warning"): void,
 * }} ui
 *
 * @typedef {{toolName: string, toolCallId?: string, input: Record<string, unknown>}} ToolCall
 *
 * @typedef {object} Api
 * @property {(name: "tool_call", handler: (event: ToolCall, context: Context) => unknown) => void} on
 * @property {{settings?: {getShellConfig(): {shell: string}}}} [pi]
 */

/** The host gives up on a handler after 30 seconds, without saying why. */
const MAX_TIMEOUT_MS = 25_000;

/**
 * A call runs in the built-in POSIX shell, unless it gets a local terminal and so the configured shell.
 * @param {Api} omp
 * @param {ToolCall} event
 * @param {Context} context
 */
function dialect(omp, { input }, context) {
  const hasTerminal = input.pty === true && input.async !== true && context.hasUI && variable("PI_NO_PTY") !== "1";
  const shell = (hasTerminal && omp.pi?.settings?.getShellConfig().shell) || "";
  if (/(^|[\\/])(pwsh|powershell)(\.exe)?$/i.test(shell)) return "ps";
  return /(^|[\\/])cmd(\.exe)?$/i.test(shell) ? "cmd" : "posix";
}

/**
 * No hook payload can name cmd.exe, so commands go to `dcg test`.
 * @param {import("./core.js").Settings} settings
 * @param {string} command
 * @param {string} shell
 * @param {string} cwd
 */
async function test(settings, command, shell, cwd) {
  const args = ["--robot", "test", "--stdin", "--agent", "omp", "--format", "json", "--dialect", shell];
  const output = await run(settings, args, command, cwd);
  const reply = parseObject(output.stdout) ?? {};
  const error = asObject(reply.error)?.message;
  // Status 1 is a block even if the report is lost.
  const said = reply.decision ?? (output.status === 1 && error === undefined ? "deny" : undefined);
  const warning = reply.mode === "warn" ? [`dcg warning: ${reply.reason} (${reply.rule_id})`] : [];
  const notices = [...warning, ...(Array.isArray(reply.notices) ? reply.notices : [])];
  return conclude(
    settings,
    { ...output, stderr: String(error ?? output.stderr) },
    said === "indeterminate" ? "ask" : said,
    {
      reason: reply.message ?? reply.reason,
      notice: notices.join("\n"),
      code: reply.allow_once_code,
    },
  );
}

/** @param {Api} omp */
export default function guard(omp) {
  const settings = readSettings("omp", MAX_TIMEOUT_MS);

  /** @type {(event: ToolCall, context: Context) => Promise<import("./core.js").Verdict> | undefined} */
  const verdictOn = (event, context) => {
    const { toolName: tool, toolCallId: callId, input } = event;
    if (tool === "bash" && typeof input.command === "string" && input.command.trim() !== "") {
      return test(settings, input.command, dialect(omp, event, context), locate(context.cwd, input.cwd));
    }
    if (!["write", "edit", "apply_patch"].includes(tool)) return undefined;
    return judge(settings, { tool, input: fileInput(context.cwd, input), cwd: context.cwd, callId });
  };

  omp.on("tool_call", async (event, context) => {
    const verdict = await verdictOn(event, context);
    if (!verdict) return undefined;
    const reason = await settle(verdict, {
      tell: (message) => context.ui.notify(message, "warning"),
      confirm: context.hasUI ? (question) => context.ui.confirm("Run this anyway?", question) : undefined,
    });
    return reason === undefined ? undefined : { block: true, reason };
  });
}
