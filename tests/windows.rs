//! PowerShell and cmd beyond single verdicts: their words, their limits and the preset's members.
#![cfg(unix)]

mod support;

use dcg::model::{Language, Limits, Request, Trace};
use dcg::packs::builtin;
use dcg::world::Elsewhere;
use support::{Sandbox, run};

fn trace(code: &str, language: Language) -> Trace {
    // The clock would make the outcome depend on load.
    let limits = Limits { time: std::time::Duration::MAX, ..Limits::default() };
    let request = Request::command(code, language, "/project".to_owned());
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread.spawn(move || dcg::flow::trace(&request, &Elsewhere, &limits)).unwrap().join().expect(code)
}

/// The expected words are those that PowerShell 7.6 handed to `printf`.
#[test]
fn arguments_are_split_as_powershell_splits_them() {
    let expected = [
        (r#"a,b "q"r 'q'r a"b c"d"#, "a,b|q|r|q|r|ab cd"),
        (r#"$x/y.z "$x"/y ($x)/y $($x)/y a$($x)b $x-y"#, "X/y.z|X|/y|X|/y|X|/y|aXb|X-y"),
        (r#"a#b a>b a`tb --b=$x "" a,b=c"#, "a#b|a>b|a\tb|--b=X||a,b=c"),
        (r#"$list @list "$list" $list[0] $table.a"#, "p|q r|p|q r|p q r|p|A"),
        (r#"$table.a/z $table.a\z"#, r"A|/z|A|\z"),
    ];
    for (written, words) in expected {
        let code = format!("$x = 'X'; $table = @{{ a = 'A' }}; $list = 'p', 'q r'; marker {written}");
        let trace = trace(&code, Language::PowerShell);
        let argv: Vec<&str> = trace.segments.last().unwrap().argv[1..].iter().map(|word| word.text()).collect();
        assert_eq!(argv.join("|"), words, "{written}");
    }
}

#[test]
fn no_repeated_piece_hides_the_next_command() {
    let powershell = [
        "(",
        "{",
        "$(",
        "\"$(",
        "@{a=",
        "$a=",
        "$a+",
        "$a.b",
        "-not ",
        "[int]",
        "[",
        "a|",
        "a|%{b}|",
        "if(a){",
        "return ",
        "$a.b(",
        "1,",
        "$a=$a+$a;",
        "'{0}{0}'-f",
        "x $a[",
        "$a ? (",
        "switch(a){{",
    ];
    let cmd =
        ["(", "if a==a ", "for %a in (a b) do ", "for /f %a in ('", "%a", "a|", "set a=%a%%a%&", "cmd /c ", "^", "!"];
    for (language, pieces) in [(Language::PowerShell, &powershell[..]), (Language::Cmd, &cmd)] {
        for (piece, count) in pieces.iter().flat_map(|piece| [(piece, 40), (piece, 3000)]) {
            let code = format!("{} x\n\ngit reset --hard\n", piece.repeat(count));
            let trace = trace(&code, language);
            let reaches = |segment: &dcg::model::Segment| trace.text(segment.span).contains("git reset --hard");
            assert!(trace.unfinished.is_some() || trace.segments.iter().any(reaches), "{count} times {piece}");
        }
    }
}

#[test]
fn any_text_is_read_with_spans_inside_it() {
    let pieces = [
        " ",
        " ",
        "\n",
        "\r",
        ";",
        "|",
        "&",
        "&&",
        "(",
        ")",
        "{",
        "}",
        "[",
        "]",
        "@",
        "@{",
        "@(",
        "$",
        "$(",
        "${",
        "$a",
        "$env:b",
        "'",
        "\"",
        "@'\n",
        "\n'@",
        "@\"\n",
        "\n\"@",
        "`",
        "^",
        "%",
        "%%",
        "%~",
        "!",
        "=",
        "==",
        "+",
        ",",
        ".",
        "::",
        ":",
        "#",
        "<#",
        ">",
        "2>&1",
        "\\",
        "/",
        "é",
        "“",
        "–",
        "\u{E0100}",
        "\0",
        "a",
        "1",
        "-f ",
        "-Path",
        "--% ",
        "if ",
        "else ",
        "for ",
        "foreach ",
        " in ",
        " do ",
        "set ",
        "switch ",
        "function ",
        "param",
        "try",
        "ri ",
        "del ",
        "cd ",
        "cmd /c ",
        "pwsh -c ",
        "iex ",
        "echo",
        ".name",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let code: String = (0..random.usize(1..20)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        for language in [Language::PowerShell, Language::Cmd] {
            let inside = |segment: &dcg::model::Segment| code.get(segment.span.start..segment.span.end).is_some();
            assert!(trace(&code, language).segments.iter().all(inside), "{code:?}");
        }
    }
}

#[test]
fn a_denial_names_the_scripts_line_and_what_would_be_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("clean.ps1", "# Tidies up.\r\n$folder = 'src'\r\nRemove-Item $folder -Recurse\r\n");
    let mut payload = sandbox.payload(r".\clean.ps1");
    payload["tool_name"] = "PowerShell".into();
    let reply = run(&mut sandbox.dcg_command(), payload.to_string().as_bytes());
    assert_eq!(reply.decision(), "deny");
    assert!(reply.stdout.contains("clean.ps1:3") && reply.stdout.contains("1 file"), "{}", reply.stdout);
}

#[test]
fn the_preset_lists_existing_packs_one_by_one() {
    let preset = builtin::pack_header("careful_company_running_windows").unwrap();
    let mut categories: Vec<&str> = preset.enables.iter().map(|id| id.split('.').next().unwrap()).collect();
    categories.dedup();
    assert_eq!(categories, ["backup", "cloud", "database", "remote", "secrets", "storage", "windows"]);
    let missing: Vec<_> = preset.enables.iter().filter(|id| builtin::pack_header(id).is_none()).collect();
    assert!(missing.is_empty(), "{missing:?}");
    assert_eq!(builtin::pack_ids().filter(|id| id.starts_with("careful_company_running_windows.")).count(), 6);
}
