//! Where secrets are known to stand in a command.

/// A name that ends so, in any letter case, names a secret.
pub const NAME_ENDINGS: &[&str] = &[
    "password",
    "passwords",
    "passwd",
    "passphrase",
    "passcode",
    "pass",
    "pwd",
    "pw",
    "secret",
    "secrets",
    "token",
    "tokens",
    "key",
    "keys",
    "auth",
    "authorization",
    "credential",
    "credentials",
    "creds",
    "cookie",
    "signature",
    "sig",
    "dsn",
    "salt",
    "bearer",
    "plaintext",
    "otp",
];

/// So does a variable's or an option's name with one of these anywhere in it.
pub const NAME_PARTS: &[&str] =
    &["password", "passwd", "secret", "credential", "token_", "token-", "_key_", "-key-", "apikey", "_pass_", "_pat_"];

/// Such an option only says where the secret is.
pub const INDIRECT_ENDINGS: &[&str] = &["stdin", "file", "path", "dir", "-id", "name"];

/// The word after one of these is a secret.
pub const KEYWORDS: &[&str] = &["password", "requirepass", "masterauth", "bearer", "convertto-securestring"];

/// After one of these, a secret's name and its value may stand as two words.
pub const SETTERS: &[&str] = &["set", "setx", "setenv", "config", "configure", "add", "put", "env"];

/// With one of these in a command, what it prints or feeds in is a secret.
pub const STDIN_READERS: &[&str] = &[
    "password-stdin",
    "--with-token",
    "sudo -S",
    "chpasswd",
    "passwd",
    "passphrase-fd",
    "secret create",
    "secret set",
    "secret put",
    "secrets ",
    "cryptsetup",
    "kinit",
    "vault login",
    "pass insert",
    "env add",
];

/// How services' tokens start. At least eight more characters follow.
pub const TOKEN_PREFIXES: &[&str] = &[
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "sk-",
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "whsec_",
    "xoxb-",
    "xoxp-",
    "xoxa-",
    "xoxs-",
    "xapp-",
    "AKIA",
    "ASIA",
    "AIza",
    "ya29.",
    "eyJ",
    "pypi-",
    "hf_",
    "npm_",
    "dop_v1_",
    "hvs.",
    "SG.",
    "shpat_",
    "dckr_pat_",
    "AGE-SECRET-KEY-",
];

/// What follows in one of these URLs is its credential.
pub const WEBHOOKS: &[&str] = &["hooks.slack.com/services/", "/api/webhooks/", "api.telegram.org/bot"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    /// `-pSECRET`; a separate word is something else.
    Attached,
    /// `-p SECRET`, `-pSECRET` or `--option=SECRET`.
    Value,
    /// Every word after it.
    Rest,
}

/// Options whose names do not give them away, by the word that comes before them in the command.
pub const OPTIONS: &[(&[&str], &[&str], Takes)] = &[
    (
        &["mysql", "mariadb", "mysqladmin", "mysqldump", "mysqlimport", "mysqlsh", "mariadb-admin", "mariadb-dump"],
        &["-p"],
        Takes::Attached,
    ),
    (&["7z", "7za", "rar", "unrar"], &["-p"], Takes::Attached),
    (
        &["sshpass", "login", "mongo", "mongosh", "mongodump", "mongorestore", "mongoimport", "mongoexport", "cqlsh"],
        &["-p"],
        Takes::Value,
    ),
    (&["cypher-shell", "useradd", "usermod", "rabbitmqadmin", "unlock-keychain"], &["-p"], Takes::Value),
    (&["redis-cli", "valkey-cli", "keydb-cli"], &["-a", "auth", "AUTH"], Takes::Value),
    (&["curl"], &["-u", "-U", "--user", "--proxy-user", "-b"], Takes::Value),
    (&["http", "https", "xh"], &["-a"], Takes::Value),
    (&["sqlcmd", "bcp", "osql", "zip", "unzip", "ipmitool", "mosquitto_pub", "mosquitto_sub"], &["-P"], Takes::Value),
    (&["ldapsearch", "ldapadd", "ldapmodify", "ldapdelete", "add-generic-password"], &["-w"], Takes::Value),
    (&["smbclient", "rpcclient"], &["-U"], Takes::Value),
    (&["openssl"], &["-k", "-K", "-passin", "-passout"], Takes::Value),
    (&["ssh-keygen"], &["-N", "-P"], Takes::Value),
    (&["secret", "secrets", "put-parameter"], &["-b", "--body", "--value", "--from-literal"], Takes::Value),
    (&["htpasswd"], &["-b", "-bc", "-cb", "-nb", "-Bb", "-bB", "-Bbn", "-nbB"], Takes::Rest),
    (&["vault"], &["login", "put", "unseal"], Takes::Rest),
    (&["identified", "IDENTIFIED"], &["by", "BY"], Takes::Value),
];
