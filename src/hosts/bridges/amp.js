import { fileInput, judge, locate, readSettings, settle } from "./core.js";

/**
 * The parts of Amp's plugin API that the bridge uses.
 *
 * @typedef {{tool: string, input: Record<string, unknown>, toolUseID?: string, thread?: {id: string}}} ToolCall
 * @typedef {{action: "allow"} | {action: "reject-and-continue", message: string}} Result
 *
 * @typedef {object} Context
 * @property {{
 *   confirm(dialog: {title: string, message: string}): Promise<boolean>,
 *   notify(message: string): unknown,
 * }} ui
 *
 * @typedef {object} Api
 * @property {(name: "tool.call", handler: (event: ToolCall, context: Context) => Promise<Result>) => void} on
 * @property {{shellCommandFromToolCall(event: ToolCall): {command: string, dir?: string} | null}} helpers
 * @property {{workspaceRoot?: {toString(): string} | null}} [system]
 */

const FILE_TOOLS = ["create_file", "edit_file", "delete_file", "apply_patch"];

/**
 * @param {Api} amp
 * @param {ToolCall} event
 * @returns {import("./core.js").Call | undefined}
 */
function toCall(amp, event) {
  const root = locate(process.cwd(), amp.system?.workspaceRoot?.toString());
  const shell = amp.helpers.shellCommandFromToolCall(event);
  if (shell) return { tool: "Bash", input: { command: shell.command }, cwd: locate(root, shell.dir) };
  return FILE_TOOLS.includes(event.tool)
    ? { tool: event.tool, input: fileInput(root, event.input), cwd: root }
    : undefined;
}

/** @param {Api} amp */
export default function guard(amp) {
  const settings = readSettings("amp");
  amp.on("tool.call", async (event, context) => {
    const call = toCall(amp, event);
    if (!call) return { action: "allow" };
    const verdict = await judge(settings, { ...call, sessionId: event.thread?.id, callId: event.toolUseID });
    const message = await settle(verdict, {
      tell: (notice) => context.ui.notify(notice),
      // Without a user interface this throws, which counts as a no.
      confirm: (question) => context.ui.confirm({ title: "Run this anyway?", message: question }),
    });
    return message === undefined ? { action: "allow" } : { action: "reject-and-continue", message };
  });
}
