# The last dialect serves every engine that has none.
dialects:
  - engine: postgresql
    drivers: "postgres*|pgsql:*|dbi:pg:*|psycopg*|asyncpg.*|pg8000.*|pg.*|pg_*|pgx*"
    line_comments: ["--"]
    nested_comments: true
    dollar_quotes: true
    transactional: true
    commands:
      '\i \ir \include \include_relative': include
      '\!': shell
      '\o \out': output
      '\g \gx \gset \watch': send
      '\gexec': send-results
  - engine: mysql
    drivers: "mysql*|mariadb*|dbi:mysql:*|pymysql.*|aiomysql.*"
    line_comments: ["--", "#"]
    running_comments: true
    backslash_escapes: true
    commands:
      'source \.': include
      'system \!': shell
      '\g': send
      'delimiter \d': delimiter
  - engine: sqlite
    drivers: "*sqlite*|*.db|:memory:"
    line_comments: ["--"]
    bracket_names: true
    transactional: true
    commands:
      .read: include
      .shell .system: shell
      .open: open
      .restore: restore
      .output .once .save .backup: output
  - engine: bigquery
    drivers: "*bigquery*"
    line_comments: ["--", "#"]
    backslash_escapes: true
    triple_quotes: true
  - engine: clickhouse
    drivers: "*clickhouse*"
    line_comments: ["--", "#"]
    nested_comments: true
    backslash_escapes: true
    dollar_quotes: true
  - engine: snowflake
    drivers: "*snowflake*"
    line_comments: ["--", "//"]
    backslash_escapes: true
    dollar_quotes: true
    commands:
      "!source !load": include
      "!system": shell
  - engine: influxdb
    drivers: "*influx*"
    line_comments: ["--"]
    backslash_escapes: true
  - engine: sql
    drivers: "*"
    line_comments: ["--"]
    dollar_quotes: true
    bracket_names: true
    commands:
      ":r .read": include
      "!! :!! .shell .system": shell
      .open: open
      go: send
