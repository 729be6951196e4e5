nodes:
  ignored: { comment pod heredoc_end use_statement: "" }
  same:
    block expression_statement else: "*"
    variable_declaration: variable|variables
  name: { bareword: "" }
  variable: { scalar array hash container_variable: "0" }
  symbol: { autoquoted_bareword: "" }
  number: { number: "" }
  nothing: { undef_expression: "" }
  text: { string_literal interpolated_string_literal: content }
  content: { string_content: "" }
  escape: { escape_sequence escaped_delimiter: "" }
  words: { quoted_word_list: content }
  backticks: { command_string: content }
  heredoc: { heredoc_token: heredoc_content }
  list: { anonymous_array_expression anonymous_hash_expression parenthesized_expression: "*" }
  items: { list_expression: "*" }
  index: { array_element_expression: 0 index, hash_element_expression: 0 key }
  method:
    function_call_expression ambiguous_function_call_expression: "- function arguments"
    func1op_call_expression: "- function|. *"
    function: "- ."
    method_call_expression: invocant method arguments
    eval_expression: "- =eval *"
    fileglob_expression: "- =glob content"
  binary: { binary_expression equality_expression lowprec_logical_expression: left operator right }
  assign: { assignment_expression: left/variables|left right operator }
  function: { subroutine_declaration_statement anonymous_subroutine_expression: name - body }
  return: { return_expression: "0" }
  for:
    for_statement: variable list block
    postfix_for_expression: "- list 0"
    map_grep_expression: "- list callback"
  # `if` and `unless` share these nodes, so neither branch is ever ruled out.
  maybe: { conditional_statement postfix_conditional_expression elsif loop_statement cstyle_for_statement: "" }
  if: { conditional_expression: condition consequent alternative }

instance: $self

values:
  - { names: $ENV.*, gives: environment, from: "{@property}" }
  - { names: $ARGV, gives: list, from: "{@arguments}" }

calls:
  - { names: rmtree|File.Path.rmtree, id: file_path.rmtree, does: delete-tree, of: "{0}" }
  - { names: remove_tree|File.Path.remove_tree, id: file_path.remove_tree, does: delete-tree, of: "{0..}" }
  - { names: <text>.remove_tree|<text>.rmtree, id: file_path.remove_tree, does: delete-tree, of: "{self}" }
  - { names: unlink|CORE.unlink, id: unlink, does: delete, of: "{0..|$_}" }
  - { names: rmdir, id: rmdir, does: delete, of: "{0|$_}" }
  - { names: rename|move|File.Copy.move, does: move, of: "{0}", to: "{1}" }
  - { names: copy|File.Copy.copy, does: copy, of: "{0}", to: "{1}" }
  - { names: symlink, does: link, of: "{0}", to: "{1}" }
  - { names: mkdir|make_path|mkpath, does: create, of: "{0}" }
  - { names: truncate, does: overwrite, of: "{0}" }
  - { names: open, when: { "{2}": "" }, does: open, of: "{1}" }
  - { names: open, when: { "{1}": ">>*" }, does: append, of: "{2}" }
  - { names: open, when: { "{1}": ">*|+>*" }, does: overwrite, of: "{2}" }
  - { names: open, when: { "{1}": "-*|*-" }, id: system, does: command, of: "{2..}" }

  - { names: system|CORE.system, id: system, does: command, of: "{0..}" }
  - { names: exec, id: exec, does: command, of: "{0..}" }
  - { names: <backticks>|readpipe, needs: ["`", qx, readpipe], id: backticks, does: shell, of: "{0}" }
  - { names: eval, does: code, of: "{0}" }

  - { names: DBI.connect, gives: handle, from: "{0}" }
  - { names: "*.do|*.prepare", needs: [drop, truncate, delete, update], does: sql, of: "{0}", to: "{@source}" }
  - { names: "*.flushall", does: statement, engine: redis, kind: flushall }
  - { names: "*.flushdb", does: statement, engine: redis, kind: flushdb }

  - { names: File.Spec.catfile|File.Spec.catdir|catfile|catdir|path, gives: same, from: "{0}/{1..}" }
  - { names: tempdir|File.Temp.tempdir|File.Temp.newdir, gives: same, from: "{@temp}/{@fresh}" }
  - { names: File.Spec.tmpdir, gives: same, from: "{@temp}" }
  - { names: getcwd|cwd|Cwd.getcwd, gives: same, from: "{@folder}" }
  - { names: chdir, gives: chdir, from: "{0|@home}" }
  - { names: glob, gives: matches, from: "{0}" }
  - { names: shift, gives: shift }
  - { names: sprintf, gives: format, from: "{0..}" }
  - { names: join, gives: joined, from: "{0..}" }
