//! What each file format is read as, before anything is judged.

use dcg::formats::make::Make;
use dcg::formats::runner::RunnerHost;
use dcg::formats::{Extraction, File, Project, by_content, by_name, by_shebang, extract};
use dcg::model::{Subject, Word, mark};

struct WithConfig;

impl Project for WithConfig {
    fn read(&self, path: &str) -> Option<String> {
        (path == "config.mk").then(|| "OUT = out\nother:\n\tother\n".to_owned())
    }
}

fn read(path: &str, text: &str) -> Extraction {
    extract(
        by_name(path).or_else(|| by_content(text)).unwrap(),
        &File { path, text, project: &WithConfig, given: &Default::default() },
    )
}

fn code(subject: &Subject) -> (&'static str, Word) {
    match subject {
        Subject::Code { code, language } => (language.name(), code.clone()),
        Subject::Argv(words) => ("argv", Word::joined(words, "|")),
        Subject::Effects { .. } => unreachable!("no format holds a file tool's call"),
    }
}

/// Each snippet as `language: code`. Every `mark` in the code must also map back to a `mark` in the file.
#[track_caller]
fn snippets(name: &str, text: &str) -> Vec<String> {
    let extraction = read(name, text);
    assert_eq!(extraction.fault, None);
    let show = |(language, code): (&str, Word)| {
        for (at, word) in code.text().match_indices("mark") {
            let span = code.span_of(at..at + word.len());
            assert_eq!(&text[span.start..span.end], "mark", "in {:?}", code.text());
        }
        format!("{language}: {}", mark::display(code.text().trim_end()))
    };
    extraction.snippets.iter().map(|snippet| show(code(&snippet.subject))).collect()
}

#[test]
fn names_and_shebangs_tell_the_format() {
    let known =
        ["a.SH", "x/Dockerfile.dev", "GNUmakefile", ".github/workflows/a.yaml", "compose.prod.yml", "a.gitlab-ci.yml"];
    assert_eq!(known.iter().find(|name| by_name(name).is_none()), None);
    let other = ["a.yml", "Dockerfile.dockerignore", "dockerfile.go", "package-lock.json", "composer.yml", "sh"];
    assert_eq!(other.iter().find(|name| by_name(name).is_some()), None);
    assert_eq!(by_shebang("#!/usr/bin/env -S LANG=C bash -e\n"), by_name("a.sh"));
    assert_eq!(by_shebang("#! /usr/bin/pwsh\n"), by_name("a.ps1"));
    assert_eq!(by_shebang("#!/usr/bin/python3\n"), None);
}

#[test]
fn every_style_of_yaml_scalar_maps_back() {
    let workflow = r#"
jobs:
  a:
    steps:
      - run: é mark
          mark
      - run: 'it''s mark'
      - run: "say \"é\u00e9\" \
          mark\nmark"
      - run: | # mark
          # mark
            mark ${{ github.ref }} mark

          mark
      - run: >-
          mark
          mark

          mark
"#;
    let expected = [
        "bash: é mark mark",
        "bash: it's mark",
        "bash: say \"éé\" mark\nmark",
        "bash: # mark\n  mark <unknown> mark\n\nmark",
        "bash: mark mark\nmark",
    ];
    assert_eq!(snippets(".github/workflows/a.yml", workflow), expected);
}

#[test]
fn a_workflow_step_inherits_its_shell_variables_and_folder() {
    let workflow = "
env: {A: top, B: top}
defaults: {run: {working-directory: app}}
jobs:
  windows:
    runs-on: windows-latest
    env: {B: '${{ x }}'}
    steps: [{run: one}, {run: two, shell: cmd}, {run: three, shell: 'python3 {0}'}, {uses: x, with: {run: no}}]
";
    assert_eq!(snippets(".github/workflows/a.yml", workflow), ["powershell: one", "cmd: two", "python: three"]);
    let surroundings = read(".github/workflows/a.yml", workflow).snippets.remove(0).surroundings;
    assert_eq!(
        surroundings.variables.values().map(|value| mark::display(value)).collect::<Vec<_>>(),
        ["top", "<unknown>"]
    );
    assert_eq!(surroundings.folder.as_deref(), Some("app"));
    assert_eq!(snippets("action.yml", "runs: {steps: [{run: mark, shell: bash}]}"), ["bash: mark"]);
}

#[test]
fn gitlab_resolves_anchors_references_and_extends() {
    let pipeline = "
.lines: &lines [mark 1]
.base: &base {after_script: [mark 2]}
.setup: {before_script: [mark 3], variables: {A: a}}
job:
  <<: *base
  extends: .setup
  variables: {B: {value: $A/b}}
  script: [*lines, !reference [.setup, before_script], 'mark $[[ inputs.x ]]']
";
    let expected = ["bash: mark 2", "bash: mark 3", "bash: mark 3\nmark 1\nmark 3\nmark <unknown>", "bash: mark 2"];
    assert_eq!(snippets(".gitlab-ci.yml", pipeline), expected);
    assert_eq!(read(".gitlab-ci.yml", pipeline).snippets[2].surroundings.variables["B"], "a/b");
}

#[test]
fn azure_and_circleci_fill_in_their_own_placeholders() {
    let azure = "
variables: [{name: out, value: dist}]
stages:
- jobs:
  - steps:
    - script: mark $(out) $(Build.Id) $(pwd)
    - ${{ if true }}:
      - pwsh: mark
    - {task: Bash@3, inputs: {script: mark}}
  - {pool: {vmImage: windows-2022}, steps: [script: mark]}
";
    let expected = ["bash: mark dist <unknown> $(pwd)", "powershell: mark", "bash: mark", "cmd: mark"];
    assert_eq!(snippets("azure-pipelines.yml", azure), expected);
    let circle = r"
commands: {c: {steps: [{when: {steps: [run: mark << parameters.x >>]}}]}}
jobs: {j: {steps: [checkout, run: {command: 'cat \<<EOF >> mark'}, run: {shell: pwsh, command: mark}]}}
";
    assert_eq!(
        snippets(".circleci/config.yml", circle),
        ["bash: mark <unknown>", "bash: cat <<EOF >> mark", "powershell: mark"]
    );
}

#[test]
fn compose_joins_entrypoint_and_command() {
    let compose = r#"
services:
  a: {command: 'mark $$X ${Y} ${Z:-z}'}
  b: {entrypoint: /bin/sh -c, command: ["mark it's"], healthcheck: {test: [CMD-SHELL, mark]}}
"#;
    assert_eq!(
        snippets("compose.yaml", compose),
        ["bash: mark $X <unknown> z", r"bash: /bin/sh -c 'mark it'\''s'", "bash: mark"]
    );
}

#[test]
fn a_dockerfile_has_three_forms_of_run() {
    let dockerfile = r#"FROM a AS base
ENV A="x y" B=b
WORKDIR /srv/$B
FROM base
RUN --mount=type=cache,target=/x mark \
  # mark
  && mark
run ["mark", "a\"mark"]
RUN <<EOF
#!/usr/bin/env python3
mark
EOF
RUN cat <<-'A' > f && mark $((1 <<x))
	FROM mark
	A
COPY <<EOF /f
RUN data
EOF
SHELL ["pwsh", "-c"]
ENTRYPOINT []
ONBUILD RUN mark
"#;
    let expected = [
        "bash: mark   && mark",
        "argv: mark|a\"mark",
        "python: #!/usr/bin/env python3\nmark",
        "bash: cat <<-'A' > f && mark $((1 <<x))\n\tFROM mark\n\tA",
        "powershell: mark",
    ];
    assert_eq!(snippets("Dockerfile", dockerfile), expected);
    let surroundings = read("Dockerfile", dockerfile).snippets.remove(0).surroundings;
    assert_eq!((surroundings.folder.as_deref(), &*surroundings.variables["A"]), (Some("/srv/b"), "x y"));
}

#[test]
fn terraform_provisioners_lose_their_escapes_and_indentation() {
    let terraform = r#"
resource "null_resource" "a" {
  command = "not a provisioner"
  provisioner "local-exec" {
    command = "mark \"${var.x["k"]}\" $${HOME} mark"
  }
  provisioner "local-exec" {
    interpreter = ["PowerShell", "-Command"]
    command = <<-EOT
      mark ${path.module}/a ${var.y} mark
        %{ if var.z }mark%{ endif }
    EOT
  }
  provisioner "remote-exec" {
    inline = ["mark", "mark ${var.x}"]
  }
}
"#;
    let expected = [
        "bash: mark \"<unknown>\" ${HOME} mark",
        "powershell: mark ./a <unknown> mark\n  mark",
        "bash: mark\nmark <unknown>",
    ];
    assert_eq!(snippets("main.tf", terraform), expected);
}

#[test]
fn package_scripts_map_back_through_escapes() {
    let package = r#"{"x": "no", "scripts": {"//": "no", "a": "\"\ud83d\ude00\" mark\\ mark", "b": 1}}"#;
    assert_eq!(snippets("package.json", package), ["bash: \"😀\" mark\\ mark"]);
}

#[test]
fn a_makefile_under_review_gives_every_recipe() {
    let makefile = "include config.mk\nV := $(shell version)\nifeq (a,b)\nx: y\n\t@-mark $(OUT) $@ $< $$mark \\\n\tmark\nendif\n%.o: ; mark $* $(V)\n";
    assert_eq!(
        snippets("Makefile", makefile),
        ["bash: mark out x y $mark \\\nmark", "bash: mark % <unknown>", "bash: version"]
    );
}

#[test]
fn a_broken_file_keeps_what_stands_before_the_fault() {
    let broken = [
        (".gitlab-ci.yml", "a: {script: one}\nb: [\n"),
        ("Dockerfile", "FROM a\nRUN one\nNONSENSE\n"),
        ("Makefile", "a:\n\tone\nifdef X\n"),
        ("main.tf", "resource \"a\" \"b\" {\n provisioner \"local-exec\" {\n command = \"one\"\n }\n}\n= {\n"),
    ];
    for (name, text) in broken {
        let extraction = read(name, text);
        assert!(extraction.fault.is_some(), "{name}");
        assert_eq!(code(&extraction.snippets[0].subject).1.text(), "one", "{name}");
    }
}

#[test]
fn files_that_expand_without_end_are_faults() {
    let aliases: String = (1..30).map(|n| format!(".a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    let variables: String = (1..30).map(|n| format!("A{n} = {}\n", format!("$(A{}) ", n - 1).repeat(9))).collect();
    let endless = [
        (".gitlab-ci.yml", format!(".a0: &a0 [x]\n{aliases}job: {{script: *a29}}\n")),
        (".gitlab-ci.yml", "a: {extends: a, script: [!reference [a, script]]}".to_owned()),
        ("azure-pipelines.yml", "a: &a [*a]".to_owned()),
        ("Makefile", format!("A0 = x\n{variables}all:\n\t$(A29)\n")),
    ];
    for (name, text) in endless {
        assert!(read(name, &text).fault.is_some_and(|fault| fault.contains("too far")), "{name}");
    }
}

struct OneFile(&'static str);

impl RunnerHost for OneFile {
    fn read(&mut self, path: &str) -> Option<Word> {
        (path == "Makefile").then(|| Word::whole(0, self.0))
    }

    fn environment(&mut self, _name: &str) -> Option<String> {
        None
    }

    fn shell(&mut self, code: &Word) -> String {
        format!("[{}]\n", code.text().trim())
    }
}

/// The commands for make's arguments, with `;` between them.
fn make(makefile: &'static str, arguments: &[&str]) -> String {
    let (overrides, goals): (Vec<&str>, Vec<&str>) = arguments.iter().partition(|argument| argument.contains('='));
    let mut host = OneFile(makefile);
    let mut make = Make::new(&mut host, "/project", &goals.join(" "));
    overrides.iter().for_each(|assignment| make.pin(assignment));
    assert!(make.read_file("Makefile"));
    let commands = make.commands(&goals);
    commands.iter().map(|command| mark::display(command.code.text())).collect::<Vec<_>>().join("; ")
}

#[test]
fn make_runs_prerequisites_first_and_each_target_once() {
    let makefile = ".PHONY: all\nall: a b | c\n\tall $<\na b: c\n\t$@\nc::\n\tc1\nc::\n\tc2\nloop: loop\n\tloop\n";
    assert_eq!(make(makefile, &[]), "c1; c2; a; b; all a");
    assert_eq!(make(makefile, &["b", "loop", "missing"]), "c1; c2; b; loop");
    assert_eq!(make("a:\n\ta\nb:\n\tb\n.DEFAULT_GOAL := b\n", &[]), "b");
}

#[test]
fn make_picks_pattern_rules() {
    let makefile = "%.o: %.c\n\tcc $< $(@D)\nclean-%:\n\tgo $*\nx y: %: clean-%\n%:\n\tany $@\n.PHONY: x y lib/a.c\n";
    assert_eq!(make(makefile, &["lib/a.o", "y", "other"]), "cc lib/a.c lib; go y; any other");
}

#[test]
fn make_variables_follow_their_flavours() {
    let makefile = "A = 1\nB := $(A)\nC = $(A)\nA = 2\nA ?= 3\nB += x\noverride D = d\nall: E = e\nall: sub\nsub:\n\t$(RM) $(B) $(C) $(D) $(E) $(F)\n";
    assert_eq!(make(makefile, &[]), "rm -f 1 x 2 d e <unknown>");
    assert_eq!(make(makefile, &["A=9", "D=9", "F=$(A)"]), "rm -f 9 x 9 d e 9");
    assert_eq!(make("A = a $(A)\nall:\n\t$(Q)rm $(A)\n", &[]), "rm a <unknown>");
}

#[test]
fn make_takes_both_branches_only_when_it_cannot_tell() {
    let makefile =
        "ifeq ($(MODE),full)\nDIR = all\nelse\nDIR = some\nendif\nall:\n\tgo $(DIR)\nifdef MORE\n\tmore\nendif\n";
    assert_eq!(make(makefile, &["MODE=full", "MORE="]), "go all");
    assert_eq!(make(makefile, &["MODE=x", "MORE=1"]), "go some; more");
    assert_eq!(make(makefile, &[]), "go all; go some; more");
}

#[test]
fn make_functions_build_commands_and_rules() {
    let makefile = "\
SRC = a/x.c b/y.c
define rule
clean-$(1):
\t@drop $(1)
\tdone
endef
$(foreach part,p q,$(eval $(call rule,$(part))))
all:
\tgo $(SRC:.c=.o) $(addprefix $(CURDIR)/,$(notdir $(filter a/%,$(SRC)))) $(shell date) $(if $(SRC),y,n) $(abspath ../z)
";
    assert_eq!(make(makefile, &["clean-q", "all"]), "drop q; done; go a/x.o b/y.o /project/x.c [date] y /z");
    assert_eq!(make(".ONESHELL:\nall:\n\t@cd a\n\t@go\n", &[]), "cd a\ngo");
}

#[test]
fn a_justfile_is_read_with_its_variables_and_both_arms_of_a_condition() {
    let justfile = r#"
set shell := ["bash", "-c"]
out := "a" / 'b' + """
  c"""
pick := if os() == "linux" { `mark` } else if out != "" {
  "d"
} else { "e" }

[private, arg('x', pattern='\d+')]
one x=(out + "!") +rest: two (two "a") && two # comment
    @mark {{out}} {{{{ {{ x }} \
        mark

    -mark {{pick}}
export:
	#!/usr/bin/env python3
	if a:
	    mark
[windows]
two:
    {{ env("A", "f") }}"#;
    let expected = [
        "bash: mark a/bc {{ a/bc! mark",
        "bash: mark <unknown>",
        "bash: mark d",
        "python: #!/usr/bin/env python3\nif a:\n    mark",
        "bash: f",
        "bash: mark",
    ];
    assert_eq!(snippets("Justfile", justfile), expected);
}

#[test]
fn a_taskfile_is_read_through_its_templates() {
    let taskfile = r#"
version: '3'
vars: {OUT: out, DEEP: '{{.OUT}}/{{.UNSET | default "a"}}', REV: {sh: mark}}
tasks:
  one:
    cmds:
      - mark {{.DEEP | shellQuote}} {{- if eq OS "windows"}}.exe{{end}} {{"{{"}}
      - {for: [a, b], cmd: 'mark {{.ITEM}}'}
      - defer: mark {{.REV}}
"#;
    let expected = ["mark 'out/a'.exe {{", "mark a", "mark b", "mark <unknown>", "mark 'out/a' {{"];
    let expected = expected.map(|code| format!("bash: set -e\n{code}"));
    assert_eq!(snippets("Taskfile.dist.yaml", taskfile), [&expected[..], &["bash: mark".to_owned()]].concat());
}

#[test]
fn mise_tasks_and_hooks() {
    let config = "[vars]\na = 'b'\n[hooks]\nenter = 'mark'\n[tasks.one]\nrun = [\"\\\"é\\\" mark {{vars.a}}\", '''\nmark ${#x}\n''']\n";
    let expected = ["\"é\" mark b", "mark ${#x}", "mark"].map(|code| format!("bash: set -e\n{code}"));
    assert_eq!(snippets(".config/mise/config.toml", config), expected);
}

#[test]
fn a_jenkinsfile_tells_steps_from_comments_and_strings() {
    let jenkinsfile = r##"#!groovy
@Library('shared') _
def out = "build" // sh 'no'
/* sh 'no' */
pipeline {
  environment { DEEP = "${out}/a" }
  stages { stage("it's") { steps {
    echo "sh 'no' ${sh(script: 'mark', returnStdout: true).trim()}"
    if (name ==~ /it's \/ {/ && 4 / 2 > 1) { sh "mark $DEEP ${params.X} \$HOME" }
    sh label: 'no',
       script: 'mark ' +
         out
    bat(/mark a\b/)
    sh """#!/usr/bin/python3
mark \
mark"""
  } } }
}"##;
    let expected = [
        "bash: set -e\nmark",
        "bash: set -e\nmark build/a <unknown> $HOME",
        "bash: set -e\nmark build",
        "cmd: mark a\\b",
        "python: #!/usr/bin/python3\nmark mark",
    ];
    assert_eq!(snippets("ci/Jenkinsfile.release", jenkinsfile), expected);
}

#[test]
fn ansible_tasks_in_every_form() {
    let playbook = r#"
- hosts: all
  vars: {root: /srv, app: "{{ root }}/app"}
  tasks:
    - shell: mark {{ app }} chdir=/tmp {% if a %}b{% else %}c{% endif %}
    - block:
        - ansible.builtin.command: {cmd: "mark a; b '*' *"}
      rescue:
        - command: {argv: [mark, "{{ item }}"]}
    - win_shell: mark
    - docker_container: {command: no}
"#;
    let expected = [
        "bash: mark /srv/app b",
        "bash: mark /srv/app c",
        r"bash: mark a\; b '*' \*",
        "bash: 'mark' '<unknown>'",
        "powershell: mark",
    ];
    assert_eq!(snippets("site.yml", playbook), expected);
}

#[test]
fn containers_of_manifests_and_of_helm_templates() {
    let manifest = "
apiVersion: batch/v1
kind: CronJob # nightly
spec:
  {{- if .Values.on }}
  jobTemplate:
    spec:
      containers:
        - image: {{ .Values.image }}:{{ .Values.tag }}
          env: [{name: A, value: b}]
          command: [sh, -c]
          args: ['mark $(A) $(date) {{ .Values.c }}']
          lifecycle: {preStop: {exec: {command: [mark]}}}
  {{- end }}
";
    assert_eq!(
        snippets("templates/job.yaml", manifest),
        ["bash: 'mark'", "bash: 'sh' '-c' 'mark b $(date) <unknown>'"]
    );
    assert_eq!(by_content("apiVersion: v1\nkind: ConfigMap\n"), None);
}

#[test]
fn lifecycle_commands_and_nx_targets() {
    let container = r#"{ // comment
      "postCreateCommand": {"a": "mark ${containerWorkspaceFolder} ${HOME}", "b": ["mark", "${localEnv:A}"]}, }"#;
    assert_eq!(snippets(".devcontainer.json", container), ["bash: mark . ${HOME}", "bash: 'mark' '<unknown>'"]);
    let project = r#"// comment
{"targets": {"a": {"options": {"commands": ["mark {projectRoot} ${B}"]}}}}"#;
    assert_eq!(snippets("apps/web/project.json", project), ["bash: mark apps/web ${B}"]);
}

#[test]
fn bats_tests_become_functions() {
    let tests = "load helper\n@test \"a { b\" {\n  run mark\n}\n@test 'c'\t{mark; }\n";
    let expected = "bash: set -e\n. helper\ntest_1() { \nmark\n}\ntest_4() { mark; }\n\nsetup_file\nsetup";
    assert_eq!(snippets("a.bats", tests), [expected]);
}
