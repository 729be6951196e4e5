# What a review takes for granted about a script's surroundings. `*` is any text and letter case is ignored.

# Variables that the shell, the login or a CI runner always sets. Only names in capitals count.
always-set:
  ["0", "#", "?", "$", "!", "-", _, HOME, PWD, OLDPWD, PATH, SHELL, USER, LOGNAME, UID, EUID, PPID, RANDOM, SECONDS, LINENO,
   HOSTNAME, OSTYPE, MACHTYPE, HOSTTYPE, "BASH*", FUNCNAME, OPTARG, OPTIND, ZSH_VERSION, ZSH_ARGZERO, "BATS_*",
   GITHUB_WORKSPACE, GITHUB_ACTION_PATH, GITHUB_SHA, GITHUB_RUN_ID, "RUNNER_*", CI_PROJECT_DIR, CI_BUILDS_DIR, CI_JOB_ID,
   CIRCLE_WORKING_DIRECTORY, BUILD_SOURCESDIRECTORY, BUILD_ARTIFACTSTAGINGDIRECTORY, AGENT_TEMPDIRECTORY, WORKSPACE]
always-set-on-windows:
  [PSScriptRoot, HOME, PWD, "GITHUB_*", "RUNNER_*", "CI_*", "BUILD_*DIRECTORY", WORKSPACE, _, PSCommandPath, USERPROFILE, APPDATA, LOCALAPPDATA, "ProgramFiles*", ProgramData, SystemRoot,
   SystemDrive, windir, CD]
# Programs that print something whatever happens.
always-print: [date, uname, whoami, id, hostname, pwd, dirname, basename, nproc, uuidgen, wc, arch, getconf, mktemp, seq]
# Programs that fail when an operand is the empty string.
fail-on-empty: [mkdir, touch, cp, mv, ln, ls, stat, mount, chmod, chown, install, realpath]
# Functions that look at their arguments, where their definition is out of sight.
validators: ["check_*", "*_check", "validate*", "*_valid", "assert*", "require_*", "verify_*"]
# Functions that end the script, where their definition is out of sight.
end-the-script: [die, "*_die", "die_*", fatal, "*_fatal", "fatal_*", abort, bail, panic, fail, error, usage, "*_exit", "exit_*"]
# Files, as a script writes their names, to which it adds text for people.
logs: ["*log", "*log}", "*log\"", "*log}\"", "*logfile*", "*log_file*", "*STEP_SUMMARY*"]
