extends: javascript
nodes:
  same: { as_expression satisfies_expression non_null_expression: "0" }
  default: { required_parameter optional_parameter: pattern value }
  import: { import_require_clause: source - 0 }
