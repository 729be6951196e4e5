//! One finding for each cause, what it says, and its fix.

use serde_json::json;

use crate::support::Sandbox;
use crate::{listed, report};

/// A file's name and text, the reason that its error gives, the line as the fix leaves it, and whether `--fix` makes it.
const FIXES: [(&str, &str, &str, &str, bool); 15] = [
    ("a.sh", "rm -rf \"$OUT\"/*", "If `$OUT` is not set, this deletes /*.", "rm -rf \"${OUT:?}\"/*", true),
    ("a.sh", "rm -rf ~/${1}", "If the argument `${1}` is missing, this deletes ~.", "rm -rf ~/${1:?}", true),
    (
        "a.sh",
        "out=$(pick)\nrm -rf $out/v*",
        "If the command on line 2 fails and leaves `$out` empty, this deletes /v*.",
        "rm -rf ${out:?}/v*",
        true,
    ),
    (
        "a.sh",
        "rm -rf \"$A/$B\"",
        "If `$A` is not set and `$B` is not set, this deletes /.",
        "rm -rf \"${A:?}/${B:?}\"",
        false,
    ),
    (
        "a.sh",
        "rm -rf \"$(pick)\"/*",
        "If the command behind `$(pick)` fails, this deletes /*.",
        "folder=$(pick) && rm -rf \"${folder:?}\"/*",
        false,
    ),
    (
        "a.sh",
        "folders() {\n  echo \"$(pick)/\"\n}\nrm -rf \"$(folders)\"*",
        "If the command behind `$(pick)` fails, this deletes /*.",
        "  folder=$(pick) && echo \"${folder:?}/\"",
        false,
    ),
    (
        "a.sh",
        "cd \"$1\"; rm -rf *",
        "If `cd \"$1\"` fails, this deletes everything in the folder that the script was in before.",
        "cd \"${1:?}\" || exit; rm -rf *",
        true,
    ),
    (
        "a.sh",
        "cd /opt/app\ngit reset --hard",
        "If `cd /opt/app` fails, this discards the changes in the folder that the script was in before.",
        "cd /opt/app || exit",
        true,
    ),
    (
        "a.sh",
        "rm -rf build/ *",
        "The space after `build/` makes two paths of one, so this deletes ./*.",
        "rm -rf build/*",
        false,
    ),
    (
        "a.sh",
        "a='/opt/My App'\nrm -rf $a/x",
        "`$a` holds a space and is not quoted, so this deletes /opt/My.",
        "rm -rf \"$a\"/x",
        false,
    ),
    (
        "Makefile",
        "a:\n\trm -rf $(OUT)/*",
        "If `$(OUT)` is not set, this deletes /*.",
        "\trm -rf $(or $(OUT),$(error OUT is empty))/*",
        true,
    ),
    ("Makefile", "a:\n\trm -rf $$OUT/*", "If `$$OUT` is not set, this deletes /*.", "\trm -rf $${OUT:?}/*", true),
    (
        "Taskfile.yml",
        "tasks:\n  a: rm -rf {{.OUT}}/*",
        "If `{{.OUT}}` is not set, this deletes /*.",
        "  a: rm -rf {{or .OUT (fail `a path is empty`)}}/*",
        true,
    ),
    (
        "justfile",
        "a out='':\n  rm -rf {{out}}/*",
        "If `{{out}}` is not set, this deletes /*.",
        "  rm -rf {{ if out == '' { error('a path is empty') } else { out } }}/*",
        true,
    ),
    // A brace would end the list's item.
    (
        "Taskfile.yml",
        "tasks:\n  a: [rm -rf $OUT/*]",
        "If `$OUT` is not set, this deletes /*.",
        "  a: [rm -rf ${OUT:?}/*]",
        false,
    ),
];

#[test]
fn an_accident_says_what_goes_wrong_and_a_safe_fix_ends_it() {
    let faults = FIXES.iter().filter_map(|&(name, text, reason, line, is_safe)| {
        let sandbox = Sandbox::new();
        let text = format!("{}\n{text}\n", if name == "a.sh" { "#!/bin/sh" } else { "#" });
        sandbox.write(name, &text);
        let finding = report(&sandbox, &[])["findings"][0].take();
        let added = finding["fix"]["diff"].as_str().unwrap_or_default().lines().find_map(|line| line.strip_prefix('+'));
        let is_clean = report(&sandbox, &["--fix"])["findings"] == json!([]);
        let is_changed = sandbox.read(name) != text && sandbox.read(name).lines().any(|own| own == line);
        let seen = (finding["reason"].as_str(), added, finding["fix"]["safe"].as_bool(), is_clean, is_changed);
        (seen != (Some(reason), Some(line), Some(is_safe), is_safe, is_safe)).then(|| format!("{text:?}: {seen:?}"))
    });
    assert_eq!(faults.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn a_fix_keeps_the_rest_of_the_file_as_it_was_saved() {
    let sandbox = Sandbox::new();
    let script = |value: &str| format!("\u{feff}#!/bin/sh\r\necho é; rm -rf \"{value}\"/*\r\nrm -rf \"{value}\"/.*");
    sandbox.write("a.sh", script("$OUT"));
    sandbox.sh("chmod +x a.sh");
    assert_eq!(sandbox.dcg(&["scan", "--fix"]).status, Some(0));
    assert_eq!(sandbox.read("a.sh"), script("${OUT:?}"));
    sandbox.sh("test -x a.sh");
}

#[test]
fn one_cause_is_one_finding() {
    let sandbox = Sandbox::new();
    let generated = |version: u8| format!("#!/bin/sh\nV={version}\nprepare\nrm -rf \"$STAGE\"/*\nbuild\n");
    (1..=3).for_each(|version| sandbox.write(format!("{version}/build.sh"), generated(version)));
    sandbox.write(
        "a.sh",
        "#!/bin/sh\ncd out\nrm -rf *\nrm -rf .git\nwipe() { rm -rf \"$1\"/*; }\nwipe \"$A\"\nwipe \"$B\"\n",
    );
    let found = report(&sandbox, &[]);
    assert_eq!(listed(&found, &["file", "line"]), ["1/build.sh 4", "a.sh 3", "a.sh 5"]);
    assert_eq!([0, 1].map(|index| &found["findings"][0]["also_at"][index]["file"]), ["2/build.sh", "3/build.sh"]);

    let result = sandbox.dcg(&["scan", "--format", "sarif"]).json()["runs"][0]["results"][0].take();
    let changes = result["fixes"][0]["artifactChanges"].as_array().unwrap();
    let region = json!({"startLine": 4, "startColumn": 9, "endLine": 4, "endColumn": 15});
    assert_eq!(
        changes[2]["replacements"],
        json!([{"deletedRegion": region, "insertedContent": {"text": "${STAGE:?}"}}])
    );
    assert_eq!(result["relatedLocations"].as_array().unwrap().len(), 2);

    // A report serves as a baseline for every place, and a new copy is still new.
    sandbox.write("baseline.json", found.to_string());
    sandbox.write("4/build.sh", generated(4));
    assert_eq!(listed(&report(&sandbox, &["--baseline", "baseline.json"]), &["file"]), ["4/build.sh"]);
}

#[test]
fn no_format_shows_a_secret_by_default() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.sh",
        "#!/bin/sh\nredis-cli -a one-secret flushall\nPGPASSWORD=two-secret psql -c 'DROP TABLE orders'\n",
    );
    sandbox.write(
        "b.sh",
        "#!/bin/sh\nexport TOKEN=three-secret; rm -rf \"$(curl -u me:four-secret example.com)\"/* \"$OUT\"/*\n",
    );
    sandbox.write("c.sh", "#!/bin/sh\nexport TOKEN=five-secret; rm -rf \"$OUT\"/*\n");
    let container = "    - command:\n        - redis-cli\n        - -a\n        - six-secret\n        - flushall\n";
    sandbox.write("pod.yaml", format!("apiVersion: v1\nkind: Pod\nspec:\n  containers:\n{container}"));
    assert_eq!(listed(&report(&sandbox, &[]), &["severity"]), ["error"; 5]);
    for format in ["pretty", "json", "markdown", "sarif"] {
        let shown = sandbox.dcg(&["scan", "--format", format]).stdout;
        assert!(!shown.contains("-secret"), "{shown}");
    }
    assert!(sandbox.dcg(&["scan", "--redact", "none"]).stdout.contains("one-secret"));
}

#[test]
fn a_file_that_empties_its_own_input_is_shown_a_second_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "sort names > names\n");
    let diff = "@@ -1 +1 @@\n-sort names > names\n+sort names > names.new && mv names.new names\n";
    assert_eq!(report(&sandbox, &[])["findings"][0]["fix"], json!({"diff": diff, "safe": false}));
}
