import { fileInput, judge, locate, readSettings, seal, settle } from "./core.js";

/**
 * The parts of OpenCode's plugin API that the bridge uses.
 *
 * @typedef {object} Context
 * @property {string} directory
 * @property {{tui: {showToast(toast: {body: {title: string, message: string, variant: "warning", duration: number}}): unknown}}} client
 *
 * @typedef {{tool: string, sessionID?: string, callID?: string}} ToolCall
 */

const FILE_TOOLS = ["write", "edit", "multiedit", "patch", "apply_patch"];
/** Long enough to copy an allow-once code. */
const TOAST_MS = 20_000;

/**
 * OpenCode loads every export as a plugin, so this is the only one.
 * @param {Context} context
 */
export const DcgGuard = async ({ directory, client }) => {
  const settings = readSettings("opencode");
  return {
    /** @type {(call: ToolCall, output: {args: Record<string, unknown>}) => Promise<void>} */
    "tool.execute.before": async ({ tool, sessionID: sessionId, callID: callId }, { args }) => {
      if (tool !== "bash" && !FILE_TOOLS.includes(tool)) return;
      const call =
        tool === "bash"
          ? { tool: "Bash", input: { command: args.command }, cwd: locate(directory, args.workdir) }
          : { tool, input: fileInput(directory, args), cwd: directory };
      seal(args, ["command", "workdir", "filePath", "patchText"]);
      // A plugin cannot put a question to the user, so an `ask` blocks.
      const reason = await settle(await judge(settings, { ...call, sessionId, callId }), {
        tell: (message) =>
          client.tui.showToast({ body: { title: "dcg", message, variant: "warning", duration: TOAST_MS } }),
      });
      if (reason !== undefined) throw new Error(reason);
    },
  };
};
